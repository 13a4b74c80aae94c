{ The facts about characters, from the Unicode Character Database. }

const
  { The category of each character of Latin-1, where 'A' stands for the first category. }
  Latin1Categories: array[0..255] of Char =
    'ZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZWRRRTRRRNORSRMRRIIIIIIIIIIRRSSSR' +
    'RAAAAAAAAAAAAAAAAAAAAAAAAAANROULUBBBBBBBBBBBBBBBBBBBBBBBBBBNSOSZ' +
    'ZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZWRTTTTVRUVEPS[VUVSKKUBRRUKEQKKKR' +
    'AAAAAAAAAAAAAAAAAAAAAAASAAAAAAABBBBBBBBBBBBBBBBBBBBBBBBSBBBBBBBB';

  { Runs of capitals, each with the distance to its small letter. At distance 1 the two cases take turns. }
  Capitals: array[0..17] of record
    First, Last, Distance: LongInt;
  end = (
    (First: $41; Last: $5A; Distance: 32), (First: $C0; Last: $D6; Distance: 32), (First: $D8; Last: $DE; Distance: 32),
    (First: $100; Last: $12E; Distance: 1), (First: $132; Last: $136; Distance: 1),
    (First: $139; Last: $147; Distance: 1), (First: $14A; Last: $176; Distance: 1),
    (First: $178; Last: $178; Distance: $FF - $178), (First: $179; Last: $17D; Distance: 1),
    (First: $386; Last: $386; Distance: 38), (First: $388; Last: $38A; Distance: 37),
    (First: $38C; Last: $38C; Distance: 64), (First: $38E; Last: $38F; Distance: 63),
    (First: $391; Last: $3AB; Distance: 32), (First: $400; Last: $40F; Distance: 80),
    (First: $410; Last: $42F; Distance: 32), (First: $460; Last: $480; Distance: 1),
    (First: $48A; Last: $4BE; Distance: 1));

  { Each block lasts until the next one. }
  Blocks: array[0..17] of record
    First: Word;
    Category: TUnicodeCategory;
  end = (
    (First: $100; Category: ucOtherLetter), (First: $300; Category: ucNonSpacingMark),
    (First: $370; Category: ucOtherLetter), (First: $2000; Category: ucSpaceSeparator),
    (First: $200B; Category: ucFormat), (First: $2010; Category: ucDashPunctuation),
    (First: $2016; Category: ucOtherPunctuation), (First: $2070; Category: ucOtherNumber),
    (First: $20A0; Category: ucCurrencySymbol), (First: $2100; Category: ucOtherSymbol),
    (First: $2200; Category: ucMathSymbol), (First: $2300; Category: ucOtherSymbol),
    (First: $3000; Category: ucSpaceSeparator), (First: $3001; Category: ucOtherPunctuation),
    (First: $3041; Category: ucOtherLetter), (First: $D800; Category: ucSurrogate),
    (First: $E000; Category: ucPrivateUse), (First: $F900; Category: ucOtherLetter));

{ Changes a letter of that case only. }
function OtherCase(C: UnicodeChar; From: TUnicodeCategory): UnicodeChar;
var
  Run, Capital: LongInt;
begin
  for Run := 0 to High(Capitals) do
    with Capitals[Run] do
    begin
      Capital := Ord(C) - Distance * Ord(From = ucLowercaseLetter);
      if (Capital >= First) and (Capital <= Last) and not ((Distance = 1) and Odd(Capital - First)) then
        Exit(UnicodeChar(Capital + Distance * Ord(From = ucUppercaseLetter)));
    end;
  Result := C;
end;

function OtherCase(const Text: UnicodeString; From: TUnicodeCategory): UnicodeString;
var
  Index: SizeInt;
begin
  Result := Text;
  for Index := 1 to Length(Result) do
    Result[Index] := OtherCase(Result[Index], From);
end;

function CategoryOf(Code: Word): TUnicodeCategory;
var
  Block: LongInt;
  LetterCase: TUnicodeCategory;
begin
  if Code <= High(Latin1Categories) then
    Exit(TUnicodeCategory(Ord(Latin1Categories[Code]) - Ord('A')));
  for LetterCase := ucUppercaseLetter to ucLowercaseLetter do
    if OtherCase(UnicodeChar(Code), LetterCase) <> UnicodeChar(Code) then
      Exit(LetterCase);
  Block := High(Blocks);
  while Blocks[Block].First > Code do
    Dec(Block);
  Result := Blocks[Block].Category;
end;
