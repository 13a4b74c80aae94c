{ Val: numbers and members of enumerations from text. Code is 0, or the place of the first wrong character from 1. }

{ Gives the index after any blanks and a sign. }
function SkipSign(Chars: PChar; Count: Int64; out IsNegative: Boolean): Int64; inline;
begin
  Result := 0;
  while (Result < Count) and ((Chars[Result] = ' ') or (Chars[Result] = #9)) do
    Inc(Result);
  IsNegative := (Result < Count) and (Chars[Result] = '-');
  if IsNegative or ((Result < Count) and (Chars[Result] = '+')) then
    Inc(Result);
end;

{ Moves Index past a prefix that names a base, if there is one. }
function ScanBase(Chars: PChar; Count: Int64; var Index: Int64): Int64; inline;
begin
  Result := 10;
  if (Index + 1 < Count) and (Chars[Index] = '0') and (UpCase(Chars[Index + 1]) = 'X') then
    Inc(Index);
  if Index < Count then
    case Chars[Index] of
      '$', 'x', 'X': Result := 16;
      '&': Result := 8;
      '%': Result := 2;
    end;
  Inc(Index, Ord(Result <> 10));
end;

{ More than 15 for a character that is no digit. }
function DigitValue(C: Char): Int64; inline;
begin
  if IsDigit(C) then
    Result := Ord(C) - Ord('0')
  else
    Result := (Ord(C) or 32 - Ord('a')) and 255 + 10;
end;

{ Any base but ten may fill all 64 bits. Its number is negative if it has just the bits of a variable of Size bytes,
  and the top one is set. Size is 0 for an unsigned variable. }
function ScanInteger(Chars: PChar; Count, Size: Int64; out Code: Int64): Int64;
var
  Index, Base, Digit: Int64;
  Value, Limit: QWord;
  IsNegative: Boolean;
begin
  Index := SkipSign(Chars, Count, IsNegative);
  Base := ScanBase(Chars, Count, Index);
  Code := Index + 1;
  if (Index = Count) or (Chars[Index] = #0) or (IsNegative and (Size = 0)) then
    Exit(0);
  Limit := High(QWord);
  if (Base = 10) and (Size <> 0) then
    Limit := QWord(High(Int64)) + QWord(Ord(IsNegative));
  Value := 0;
  while (Index < Count) and (Chars[Index] <> #0) do
  begin
    Digit := DigitValue(Chars[Index]);
    Inc(Index);
    if (Digit >= Base) or ((Value shr 58 <> 0) and (Value > (Limit - QWord(Digit)) div QWord(Base))) then
    begin
      Code := Index;
      Exit(0);
    end;
    Value := Value * QWord(Base) + QWord(Digit);
  end;
  Code := 0;
  Result := Int64(Value);
  if IsNegative then
    Result := -Result
  else if (Base <> 10) and (Size > 0) and (Size < 8) and (Result shr (8 * Size - 1) = 1) then
    Dec(Result, Int64(1) shl (8 * Size));
end;

function kpa_val_integer(Chars: PChar; Count, Size: Int64; out Code: Int64): Int64;
begin
  Result := ScanInteger(Chars, Count, Size, Code);
end;

function kpa_val_unsigned(Chars: PChar; Count: Int64; out Code: Int64): QWord;
begin
  Result := QWord(ScanInteger(Chars, Count, 0, Code));
end;

type
  { A real as written: the digits from Start up to Stop, without any point among them, times 10^Exponent. }
  TNumeral = record
    Start, Stop: PChar;
    Exponent: Int64;
    { The digits as a number, or at least FullDigits if there are too many for that. }
    Digits: Int64;
    IsNegative: Boolean;
  end;

const
  FullDigits = 100000000000000000;

{ Adds the digits at Place to Value, which stops growing at FullDigits, and gives their end. }
function ScanDigits(Place, Stop: PChar; var Value: Int64): PChar; inline;
begin
  Result := Place;
  while (Result < Stop) and IsDigit(Result^) do
  begin
    if Value < FullDigits then
      Value := Value * 10 + Ord(Result^) - Ord('0');
    Inc(Result);
  end;
end;

{ Gives Val's code. }
function ScanNumeral(Chars: PChar; Count: Int64; out Numeral: TNumeral): Int64; inline;
const
  { Far outside the range of reals, whatever the digits. }
  HugeExponent = 1000000000000;
var
  Place, Stop, Mark: PChar;
  Digits, Exponent: Int64;
  IsNegative: Boolean;
begin
  Stop := Chars + Count;
  Numeral.Start := Chars + SkipSign(Chars, Count, Numeral.IsNegative);
  Numeral.Exponent := 0;
  Digits := 0;
  Place := ScanDigits(Numeral.Start, Stop, Digits);
  if (Place < Stop) and (Place^ = '.') then
  begin
    Mark := Place + 1;
    Place := ScanDigits(Mark, Stop, Digits);
    Numeral.Exponent := Mark - Place;
  end;
  Numeral.Digits := Digits;
  Numeral.Stop := Place;
  if Place = Numeral.Start then
    Exit(Place - Chars + 1);
  if (Place < Stop) and ((Place^ = 'e') or (Place^ = 'E')) then
  begin
    Inc(Place);
    IsNegative := (Place < Stop) and (Place^ = '-');
    Mark := Place + Ord(IsNegative or ((Place < Stop) and (Place^ = '+')));
    Exponent := 0;
    Place := ScanDigits(Mark, Stop, Exponent);
    if Place = Mark then
      Exit(Place - Chars + 1);
    Inc(Numeral.Exponent, Smaller(Exponent, HugeExponent) * (1 - 2 * Ord(IsNegative)));
  end;
  Result := 0;
  if Place < Stop then
    Result := Place - Chars + 1;
end;

{ Sets N to the significant digits, and gives how many it kept. Numeral.Exponent makes up for the others. }
function NumeralToLongInteger(var Numeral: TNumeral; out N: TLongInteger): Int64; cold;
var
  Place: PChar;
begin
  StartLongInteger(N, 0);
  Result := 0;
  Place := Numeral.Start;
  while Place < Numeral.Stop do
  begin
    if (Place^ <> '.') and (Result < MaxExactDigits) then
    begin
      MultiplyAdd(N, 10, Ord(Place^) - Ord('0'));
      Inc(Result, Ord(N.Count > 0));
    end
    else if Place^ <> '.' then
    begin
      Inc(Numeral.Exponent);
      N.IsInexact := N.IsInexact or (Place^ <> '0');
    end;
    Inc(Place);
  end;
end;

{ The magnitude for the word Inf or Nan, in any letter case; otherwise 0. }
function NamedReal(Chars: PChar; Count: Int64): Double; cold;
begin
  Result := 0;
  if IsSameName(Chars, Count, 'Inf', 3) then
    Result := BitsToReal(InfinityBits);
  if IsSameName(Chars, Count, 'Nan', 3) then
    Result := BitsToReal(NanBits);
end;

function kpa_val_real(Chars: PChar; Count: Int64; out Code: Int64): Double;
var
  Numeral: TNumeral;
  N: TLongInteger;
  Power: Double;
begin
  Code := ScanNumeral(Chars, Count, Numeral);
  if Code <> 0 then
  begin
    Result := NamedReal(Numeral.Start, Chars + Count - Numeral.Start);
    if IsFinite(Result) then
      Exit;
    Code := 0;
  end
  else if (Numeral.Digits shr (FractionBits + 1) = 0) and (Abs(Numeral.Exponent) <= High(PowersOfTen)) then
  begin
    { Both operands are exact, so the one operation rounds correctly (Clinger). }
    Result := Numeral.Digits;
    Power := PowersOfTen[Abs(Numeral.Exponent)];
    if Numeral.Exponent < 0 then
      Result := Result / Power
    else
      Result := Result * Power;
  end
  else
  begin
    Count := NumeralToLongInteger(Numeral, N);
    Result := LongIntegerToReal(N, Count, Numeral.Exponent);
  end;
  if Numeral.IsNegative then
    Result := -Result;
end;

{ A fifth decimal is rounded, a tie to the even neighbour. }
function kpa_val_currency(Chars: PChar; Count: Int64; out Code: Int64): Int64;
var
  Numeral: TNumeral;
  N, Doubled: TLongInteger;
  Digits, Tens: Int64;
begin
  Code := ScanNumeral(Chars, Count, Numeral);
  if Code <> 0 then
    Exit(0);
  Digits := NumeralToLongInteger(Numeral, N);
  Tens := Numeral.Exponent + CurrencyDecimals;
  if (Digits = 0) or (Digits + Tens < 0) then
    Exit(0);
  Result := -1;
  if Digits + Tens <= 19 then
  begin
    Doubled := N;
    Result := Scale(N, Tens, Tens);
    if Odd(Scale(Doubled, Tens, Tens + 1)) and (Doubled.IsInexact or Odd(Result)) then
      Inc(Result);
  end;
  if Result < 0 then
  begin
    Code := Count;
    Exit(0);
  end;
  if Numeral.IsNegative then
    Result := -Result;
end;

function kpa_val_enumeration(Chars: PChar; Count: Int64; Info: PTypeDescription; out Code: Int64): Int64;
var
  Start, Index, Matched: Int64;
  Name: PShortString;
begin
  Start := 0;
  while (Start < Count) and (Chars[Start] = ' ') do
    Inc(Start);
  Code := 0;
  for Index := 0 to Info^.MemberCount - 1 do
  begin
    Name := Info^.Members[Index].Name;
    Matched := 0;
    while (Matched < Smaller(Length(Name^), Count - Start))
      and (UpCase(Name^[Matched + 1]) = UpCase(Chars[Start + Matched])) do
      Inc(Matched);
    if (Matched = Length(Name^)) and (Start + Matched = Count) then
    begin
      Code := 0;
      Exit(Info^.Members[Index].Value);
    end;
    Code := Larger(Code, Start + Matched + 1);
  end;
  Result := 0;
end;
