{ Letter case, comparison, trimming, quoting, replacing and wrapping. }

const
  Blanks = [#0..' '];

{ Moves the 26 letters from First on into the other case. }
function SwitchCase(const Text: string; First: Char): string;
var
  Index: SizeInt;
  Target: PChar;
begin
  SetString(Result, PChar(Text), Length(Text));
  Target := PChar(Result);
  for Index := 0 to Length(Text) - 1 do
    Target[Index] := Chr(Ord(Target[Index]) xor (32 * Ord(Byte(Ord(Target[Index]) - Ord(First)) < 26)));
end;

function UpperCase(const Text: string): string;
begin
  Result := SwitchCase(Text, 'a');
end;

function LowerCase(const Text: string): string;
begin
  Result := SwitchCase(Text, 'A');
end;

function UpperCase(const Text: UnicodeString): UnicodeString;
begin
  Result := UTF8Decode(SwitchCase(UTF8Encode(Text), 'a'));
end;

function LowerCase(const Text: UnicodeString): UnicodeString;
begin
  Result := UTF8Decode(SwitchCase(UTF8Encode(Text), 'A'));
end;

function AnsiUpperCase(const Text: string): string;
begin
  Result := UpperCase(Text);
end;

function AnsiLowerCase(const Text: string): string;
begin
  Result := LowerCase(Text);
end;

function WideUpperCase(const Text: UnicodeString): UnicodeString;
begin
  Result := UpperCase(Text);
end;

function WideLowerCase(const Text: UnicodeString): UnicodeString;
begin
  Result := LowerCase(Text);
end;

function Smaller(Left, Right: SizeInt): SizeInt; inline;
begin
  if Left < Right then
    Result := Left
  else
    Result := Right;
end;

function Larger(Left, Right: SizeInt): SizeInt; inline;
begin
  if Left > Right then
    Result := Left
  else
    Result := Right;
end;

function SignOf(Value: SizeInt): Integer; inline;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

{ How many characters at the start are known to be equal. It looks at whole words only. }
function EqualStart(const Left, Right: string): SizeInt; inline;
var
  Difference: QWord;
begin
  Result := 0;
  while Result + SizeOf(QWord) <= Smaller(Length(Left), Length(Right)) do
  begin
    Difference := PQWord(PChar(Pointer(Left)) + Result)^ xor PQWord(PChar(Pointer(Right)) + Result)^;
    if Difference <> 0 then
      Exit(Result + BsfQWord(LEtoN(Difference)) div 8);
    Inc(Result, SizeOf(QWord));
  end;
end;

function CompareStr(const Left, Right: string): Integer;
var
  Index: SizeInt;
begin
  for Index := EqualStart(Left, Right) + 1 to Smaller(Length(Left), Length(Right)) do
    if Left[Index] <> Right[Index] then
      Exit(Ord(Left[Index]) - Ord(Right[Index]));
  Result := SignOf(Length(Left) - Length(Right));
end;

{ Compares with the 26 letters from First on moved into the other case. }
function CompareFolded(const Left, Right: string; First: Char): Integer;
var
  Index: SizeInt;
  LeftCode, RightCode: Integer;
begin
  for Index := EqualStart(Left, Right) + 1 to Smaller(Length(Left), Length(Right)) do
  begin
    LeftCode := Ord(Left[Index]);
    RightCode := Ord(Right[Index]);
    if LeftCode = RightCode then
      Continue;
    if Byte(LeftCode - Ord(First)) < 26 then
      LeftCode := LeftCode xor 32;
    if Byte(RightCode - Ord(First)) < 26 then
      RightCode := RightCode xor 32;
    if LeftCode <> RightCode then
      Exit(LeftCode - RightCode);
  end;
  Result := SignOf(Length(Left) - Length(Right));
end;

function CompareText(const Left, Right: string): Integer;
begin
  Result := CompareFolded(Left, Right, 'a');
end;

function SameStr(const Left, Right: string): Boolean;
begin
  Result := Left = Right;
end;

function SameText(const Left, Right: string): Boolean;
begin
  Result := (Length(Left) = Length(Right)) and (CompareText(Left, Right) = 0);
end;

function AnsiCompareStr(const Left, Right: string): Integer;
begin
  Result := CompareStr(Left, Right);
end;

{ This folds to lower case where CompareText folds to upper, which shows in the place of '_'. }
function AnsiCompareText(const Left, Right: string): Integer;
begin
  Result := CompareFolded(Left, Right, 'A');
end;

function AnsiSameStr(const Left, Right: string): Boolean;
begin
  Result := Left = Right;
end;

function AnsiSameText(const Left, Right: string): Boolean;
begin
  Result := SameText(Left, Right);
end;

function AnsiStrComp(Left, Right: PChar): Integer;
begin
  Result := StrComp(Left, Right);
end;

function AnsiStrIComp(Left, Right: PChar): Integer;
begin
  Result := StrIComp(Left, Right);
end;

function AnsiPos(const Part, Text: string): SizeInt;
begin
  Result := Pos(Part, Text);
end;

function TrimChars(const Text: string; const Leading, Trailing: TSysCharSet): string;
var
  First, Last: SizeInt;
begin
  First := 1;
  Last := Length(Text);
  while (Last >= 1) and (Text[Last] in Trailing) do
    Dec(Last);
  while (First <= Last) and (Text[First] in Leading) do
    Inc(First);
  if Last - First + 1 = Length(Text) then
    Result := Text
  else
    Result := Copy(Text, First, Last - First + 1);
end;

function Trim(const Text: string): string;
begin
  Result := TrimChars(Text, Blanks, Blanks);
end;

function Trim(const Text: UnicodeString): UnicodeString;
begin
  Result := UTF8Decode(TrimChars(UTF8Encode(Text), Blanks, Blanks));
end;

function TrimLeft(const Text: string): string;
begin
  Result := TrimChars(Text, Blanks, []);
end;

function TrimRight(const Text: string): string;
begin
  Result := TrimChars(Text, [], Blanks);
end;

function LeftStr(const Text: string; Count: SizeInt): string;
begin
  Result := Copy(Text, 1, Count);
end;

function RightStr(const Text: string; Count: SizeInt): string;
begin
  Result := Copy(Text, Length(Text) - Smaller(Count, Length(Text)) + 1, Count);
end;

function QuotedStr(const Text: string): string;
begin
  Result := AnsiQuotedStr(Text, '''');
end;

function AnsiQuotedStr(const Text: string; Quote: Char): string;
begin
  Result := Quote + StringReplace(Text, Quote, Quote + Quote, [rfReplaceAll]) + Quote;
end;

function AnsiDequotedStr(const Text: string; Quote: Char): string;
var
  Source: PChar;
begin
  if (Length(Text) < 2) or (Text[1] <> Quote) or (Text[Length(Text)] <> Quote) then
    Exit(Text);
  Source := PChar(Text);
  Result := AnsiExtractQuotedStr(Source, Quote);
end;

function AnsiExtractQuotedStr(var Source: PChar; Quote: Char): string;
begin
  if (Source = nil) or (Source^ <> Quote) then
    Exit(StrPas(Source));
  Result := '';
  Inc(Source);
  while Source^ <> #0 do
  begin
    if Source^ = Quote then
    begin
      Inc(Source);
      if Source^ <> Quote then
        Exit;
    end;
    Result := Result + Source^;
    Inc(Source);
  end;
end;

{ Makes room for Count more characters after the first Used of Text, and gives the place for them. }
function Reserve(var Text: string; var Used: SizeInt; Count: SizeInt): PChar;
begin
  if Used + Count > Length(Text) then
    SetLength(Text, Larger(Used + Count, 2 * Length(Text)));
  Result := PChar(Text) + Used;
  Inc(Used, Count);
end;

procedure AppendPart(var Text: string; var Used: SizeInt; const Source: string; Start, Count: SizeInt);
begin
  if Count > 0 then
    Move(PChar(Source)[Start - 1], Reserve(Text, Used, Count)^, Count);
end;

function StringReplace(const Text, Old, New: string; Flags: TReplaceFlags; out Count: Integer): string;
var
  Searched, Wanted, Built: string;
  Start, Found, Used: SizeInt;
begin
  Searched := Text;
  Wanted := Old;
  if rfIgnoreCase in Flags then
  begin
    Searched := UpperCase(Text);
    Wanted := UpperCase(Old);
  end;
  Count := 0;
  Found := Pos(Wanted, Searched);
  if Found = 0 then
    Exit(Text);
  SetString(Built, nil, Length(Text));
  Used := 0;
  Start := 1;
  repeat
    AppendPart(Built, Used, Text, Start, Found - Start);
    AppendPart(Built, Used, New, 1, Length(New));
    Inc(Count);
    Start := Found + Length(Old);
    Found := Pos(Wanted, Searched, Start);
  until (Found = 0) or not (rfReplaceAll in Flags);
  AppendPart(Built, Used, Text, Start, Length(Text) - Start + 1);
  SetLength(Built, Used);
  Result := Built;
end;

function StringReplace(const Text, Old, New: string; Flags: TReplaceFlags): string;
var
  Count: Integer;
begin
  Result := StringReplace(Text, Old, New, Flags, Count);
end;

function WithLineBreaks(const Text, LineBreak: string): string;
begin
  Result := Text.Replace(#13#10, #10).Replace(#13, #10).Replace(#10, LineBreak);
end;

function AdjustLineBreaks(const Text: string): string;
begin
  Result := WithLineBreaks(Text, LineEnding);
end;

function AdjustLineBreaks(const Text: string; Style: TTextLineBreakStyle): string;
const
  Breaks: array[TTextLineBreakStyle] of string = (#10, #13#10, #13);
begin
  Result := WithLineBreaks(Text, Breaks[Style]);
end;

{ A line ends after the first break character, outside quotes, that lies at MaxColumn or beyond. }
function WrapText(const Line, BreakText: string; const BreakChars: TSysCharSet; MaxColumn: Integer): string;
var
  Start, Index: SizeInt;
  Quote: Char;
begin
  Result := '';
  Start := 1;
  Quote := #0;
  for Index := 1 to Length(Line) - 1 do
  begin
    if Line[Index] = Quote then
      Quote := #0
    else if (Quote = #0) and (Line[Index] in ['''', '"']) then
      Quote := Line[Index];
    if (BreakText <> '') and (Copy(Line, Index - Length(BreakText) + 1, Length(BreakText)) = BreakText) then
      Result := Result + Copy(Line, Start, Index - Start + 1)
    else if (Quote = #0) and (Line[Index] in BreakChars) and (Index - Start + 1 >= MaxColumn) then
      Result := Result + Copy(Line, Start, Index - Start + 1) + BreakText
    else
      Continue;
    Start := Index + 1;
  end;
  Result := Result + Copy(Line, Start, Length(Line));
end;

function WrapText(const Line: string; MaxColumn: Integer): string;
begin
  Result := WrapText(Line, LineEnding, [' ', '-', #9], MaxColumn);
end;

function IsValidIdent(const Text: string; AllowDots, StrictDots: Boolean): Boolean;
var
  Symbol: Char;
  AtStart: Boolean;
begin
  AtStart := True;
  for Symbol in Text do
    if (Symbol in ['A'..'Z', 'a'..'z', '_']) or (not AtStart and (Symbol in ['0'..'9'])) then
      AtStart := False
    else if AllowDots and not AtStart and (Symbol = '.') then
      AtStart := StrictDots
    else
      Exit(False);
  Result := not AtStart;
end;

function IsDelimiter(const Delimiters, Text: string; Index: SizeInt): Boolean;
begin
  Result := (Index >= 1) and (Index <= Length(Text)) and (Pos(Text[Index], Delimiters) > 0);
end;

function LastDelimiter(const Delimiters, Text: string): SizeInt;
begin
  Result := Length(Text);
  while (Result > 0) and not IsDelimiter(Delimiters, Text, Result) do
    Dec(Result);
end;

function CharInSet(Member: Char; const Chars: TSysCharSet): Boolean;
begin
  Result := Member in Chars;
end;

function CharInSet(Member: WideChar; const Chars: TSysCharSet): Boolean;
begin
  Result := (Ord(Member) < 256) and (Chr(Ord(Member)) in Chars);
end;

procedure AppendStr(var Text: string; const Tail: string);
begin
  Text := Text + Tail;
end;

{ The block starts with its own size, for StrBufSize. }
function StrAlloc(Size: SizeInt): PChar;
begin
  GetMem(Result, Size + SizeOf(Cardinal));
  PCardinal(Result)^ := Size;
  Inc(Result, SizeOf(Cardinal));
end;

procedure StrDispose(Text: PChar);
begin
  if Text <> nil then
    FreeMem(Text - SizeOf(Cardinal));
end;

function StrBufSize(Text: PChar): Cardinal;
begin
  if Text = nil then
    Exit(0);
  Result := PCardinal(Text - SizeOf(Cardinal))^;
end;
