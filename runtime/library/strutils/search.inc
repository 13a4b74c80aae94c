{ Finding and comparing. }
function ContainsStr(const Text, Part: string): Boolean;
begin
  Result := Pos(Part, Text) > 0;
end;

function ContainsText(const Text, Part: string): Boolean;
begin
  Result := Pos(UpperCase(Part), UpperCase(Text)) > 0;
end;

function StartsStr(const Part, Text: string): Boolean;
begin
  Result := Text.StartsWith(Part);
end;

function StartsText(const Part, Text: string): Boolean;
begin
  Result := Text.StartsWith(Part, True);
end;

function EndsStr(const Part, Text: string): Boolean;
begin
  Result := Text.EndsWith(Part);
end;

function EndsText(const Part, Text: string): Boolean;
begin
  Result := Text.EndsWith(Part, True);
end;

function IndexStr(const Text: string; const Values: array of string): Integer;
var
  Index: Integer;
begin
  for Index := 0 to High(Values) do
    if Values[Index] = Text then
      Exit(Index);
  Result := -1;
end;

function IndexText(const Text: string; const Values: array of string): Integer;
var
  Index: Integer;
begin
  for Index := 0 to High(Values) do
    if SameText(Values[Index], Text) then
      Exit(Index);
  Result := -1;
end;

function MatchStr(const Text: string; const Values: array of string): Boolean;
begin
  Result := IndexStr(Text, Values) >= 0;
end;

function MatchText(const Text: string; const Values: array of string): Boolean;
begin
  Result := IndexText(Text, Values) >= 0;
end;

function AnsiContainsStr(const Text, Part: string): Boolean;
begin
  Result := ContainsStr(Text, Part);
end;

function AnsiContainsText(const Text, Part: string): Boolean;
begin
  Result := ContainsText(Text, Part);
end;

function AnsiStartsStr(const Part, Text: string): Boolean;
begin
  Result := StartsStr(Part, Text);
end;

function AnsiStartsText(const Part, Text: string): Boolean;
begin
  Result := StartsText(Part, Text);
end;

function AnsiEndsStr(const Part, Text: string): Boolean;
begin
  Result := EndsStr(Part, Text);
end;

function AnsiEndsText(const Part, Text: string): Boolean;
begin
  Result := EndsText(Part, Text);
end;

function AnsiIndexStr(const Text: string; const Values: array of string): Integer;
begin
  Result := IndexStr(Text, Values);
end;

function AnsiIndexText(const Text: string; const Values: array of string): Integer;
begin
  Result := IndexText(Text, Values);
end;

function AnsiMatchStr(const Text: string; const Values: array of string): Boolean;
begin
  Result := MatchStr(Text, Values);
end;

function AnsiMatchText(const Text: string; const Values: array of string): Boolean;
begin
  Result := MatchText(Text, Values);
end;

function PosEx(const Part, Text: string; Offset: SizeInt): SizeInt;
begin
  Result := Pos(Part, Text, Offset);
end;

function RPos(const Part, Text: string): SizeInt;
begin
  Result := Text.LastIndexOf(Part) + 1;
end;

function RPosEx(const Part, Text: string; Offset: SizeInt): SizeInt;
begin
  if Offset > Length(Text) then
    Exit(0);
  Result := Text.LastIndexOf(Part, Offset - 1) + 1;
end;

function NPos(const Part, Text: string; N: Integer): SizeInt;
begin
  Result := 0;
  while N > 0 do
  begin
    Result := Pos(Part, Text, Result + 1);
    if Result = 0 then
      Exit;
    Dec(N);
  end;
end;

function CharSetOf(const Chars: string): TSysCharSet;
var
  Member: Char;
begin
  Result := [];
  for Member in Chars do
    Include(Result, Member);
end;

function PosSetEx(const Chars: TSysCharSet; const Text: string; Offset: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  if Offset >= 1 then
    for Index := Offset to Length(Text) do
      if Text[Index] in Chars then
        Exit(Index);
  Result := 0;
end;

function PosSetEx(const Chars, Text: string; Offset: SizeInt): SizeInt;
begin
  Result := PosSetEx(CharSetOf(Chars), Text, Offset);
end;

function PosSet(const Chars: TSysCharSet; const Text: string): SizeInt;
begin
  Result := PosSetEx(Chars, Text, 1);
end;

function PosSet(const Chars, Text: string): SizeInt;
begin
  Result := PosSetEx(Chars, Text, 1);
end;

function FindMatchesBoyerMooreCaseSensitive(const Text, Part: string; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
var
  Count, Found: SizeInt;
begin
  Matches := nil;
  Count := 0;
  Found := Pos(Part, Text);
  while (Found > 0) and (MatchAll or (Count = 0)) do
  begin
    if Count = Length(Matches) then
      SetLength(Matches, 2 * Count + 4);
    Matches[Count] := Found;
    Inc(Count);
    Found := Pos(Part, Text, Found + Length(Part));
  end;
  SetLength(Matches, Count);
  Result := Count > 0;
end;

function FindMatchesBoyerMooreCaseInSensitive(const Text, Part: string; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
begin
  Result := FindMatchesBoyerMooreCaseSensitive(LowerCase(Text), LowerCase(Part), Matches, MatchAll);
end;

function IsWild(Text, Pattern: string; IgnoreCase: Boolean): Boolean;
begin
  if IgnoreCase then
    Result := MatchesWildcard(UpperCase(Text), UpperCase(Pattern))
  else
    Result := MatchesWildcard(Text, Pattern);
end;

function IsEmptyStr(const Text: string; const EmptyChars: TSysCharSet): Boolean;
begin
  Result := TrimLeftSet(Text, EmptyChars) = '';
end;

{ Takes the run of digits at Index, without its leading zeros. }
function TakeNumber(const Text: string; var Index: SizeInt): string;
var
  Start: SizeInt;
begin
  Start := Index;
  while (Index <= Length(Text)) and (Text[Index] in DigitChars) do
    Inc(Index);
  Result := TrimLeftSet(Copy(Text, Start, Index - Start), ['0']);
end;

function NaturalCompareText(const Left, Right: string): Integer;
var
  LeftAt, RightAt: SizeInt;
  LeftNumber, RightNumber: string;
begin
  LeftAt := 1;
  RightAt := 1;
  Result := 0;
  while (Result = 0) and (LeftAt <= Length(Left)) and (RightAt <= Length(Right)) do
    if (Left[LeftAt] in DigitChars) and (Right[RightAt] in DigitChars) then
    begin
      LeftNumber := TakeNumber(Left, LeftAt);
      RightNumber := TakeNumber(Right, RightAt);
      Result := Length(LeftNumber) - Length(RightNumber);
      if Result = 0 then
        Result := CompareStr(LeftNumber, RightNumber);
    end
    else
    begin
      Result := Ord(UpCase(Left[LeftAt])) - Ord(UpCase(Right[RightAt]));
      Inc(LeftAt);
      Inc(RightAt);
    end;
  if Result = 0 then
    Result := Length(Left) - Length(Right);
  Result := Ord(Result > 0) - Ord(Result < 0);
end;

function Soundex(const Text: string; CodeLength: TSoundexLength): string;
const
  { '0' is a vowel, which parts equal codes; '-' is H or W, which does not. }
  Codes: array['A'..'Z'] of Char = '0123012-02245501262301-202';
var
  Index: SizeInt;
  Code, Previous: Char;
begin
  if Text = '' then
    Exit('');
  Result := UpCase(Text[1]);
  Previous := '0';
  for Index := 1 to Length(Text) do
    if UpCase(Text[Index]) in ['A'..'Z'] then
    begin
      Code := Codes[UpCase(Text[Index])];
      if (Index > 1) and (Code > '0') and (Code <> Previous) then
        Result := Result + Code;
      if Code <> '-' then
        Previous := Code;
    end;
  Result := Copy(AddCharR('0', Result, CodeLength), 1, CodeLength);
end;

function SoundexCompare(const Left, Right: string; CodeLength: TSoundexLength): Integer;
begin
  Result := AnsiCompareStr(Soundex(Left, CodeLength), Soundex(Right, CodeLength));
end;

function SoundexSimilar(const Left, Right: string; CodeLength: TSoundexLength): Boolean;
begin
  Result := SoundexCompare(Left, Right, CodeLength) = 0;
end;

function ResemblesText(const Left, Right: string): Boolean;
begin
  Result := SoundexSimilar(Left, Right);
end;

function AnsiResemblesText(const Left, Right: string): Boolean;
begin
  Result := SoundexSimilar(Left, Right);
end;
