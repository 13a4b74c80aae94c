{ Cutting, replacing, padding and trimming. }
function LeftStr(const Text: string; Count: SizeInt): string;
begin
  Result := SysUtils.LeftStr(Text, Count);
end;

function RightStr(const Text: string; Count: SizeInt): string;
begin
  Result := SysUtils.RightStr(Text, Count);
end;

function MidStr(const Text: string; Start, Count: SizeInt): string;
begin
  Result := Copy(Text, Start, Count);
end;

function AnsiLeftStr(const Text: string; Count: SizeInt): string;
begin
  Result := LeftStr(Text, Count);
end;

function AnsiRightStr(const Text: string; Count: SizeInt): string;
begin
  Result := RightStr(Text, Count);
end;

function AnsiMidStr(const Text: string; Start, Count: SizeInt): string;
begin
  Result := Copy(Text, Start, Count);
end;

function ReplaceStr(const Text, Old, New: string): string;
begin
  Result := StringReplace(Text, Old, New, [rfReplaceAll]);
end;

function ReplaceText(const Text, Old, New: string): string;
begin
  Result := StringReplace(Text, Old, New, [rfReplaceAll, rfIgnoreCase]);
end;

function AnsiReplaceStr(const Text, Old, New: string): string;
begin
  Result := ReplaceStr(Text, Old, New);
end;

function AnsiReplaceText(const Text, Old, New: string): string;
begin
  Result := ReplaceText(Text, Old, New);
end;

function StringsReplace(const Text: string; const Old, New: array of string; Flags: TReplaceFlags): string;
var
  Index, Pattern: SizeInt;
  Searching: Boolean;

  function PatternHere: SizeInt;
  var
    Candidate: SizeInt;
  begin
    if Searching then
      for Candidate := 0 to High(Old) do
        if (Old[Candidate] <> '') and
          Copy(Text, Index, Length(Old[Candidate])).StartsWith(Old[Candidate], rfIgnoreCase in Flags) then
          Exit(Candidate);
    Result := -1;
  end;

begin
  if Length(Old) <> Length(New) then
    raise Exception.Create('Amount of search and replace strings don''t match');
  Result := '';
  Searching := True;
  Index := 1;
  while Index <= Length(Text) do
  begin
    Pattern := PatternHere;
    if Pattern < 0 then
    begin
      Result := Result + Text[Index];
      Inc(Index);
    end
    else
    begin
      Result := Result + New[Pattern];
      Inc(Index, Length(Old[Pattern]));
      Searching := rfReplaceAll in Flags;
    end;
  end;
end;

function ReverseString(const Text: string): string;
var
  Index: SizeInt;
  Target: PChar;
begin
  SetString(Result, nil, Length(Text));
  Target := PChar(Result);
  for Index := 1 to Length(Text) do
    Target[Length(Text) - Index] := Text[Index];
end;

function AnsiReverseString(const Text: string): string;
begin
  Result := ReverseString(Text);
end;

function DupeString(const Text: string; Count: Integer): string;
var
  Index: SizeInt;
begin
  if Count <= 0 then
    Exit('');
  SetString(Result, nil, Length(Text) * Count);
  for Index := 0 to Count - 1 do
    Move(PChar(Text)^, PChar(Result)[Index * Length(Text)], Length(Text));
end;

function StuffString(const Text: string; Start, Count: Cardinal; const Part: string): string;
begin
  Result := Copy(Text, 1, SizeInt(Start) - 1) + Part + Copy(Text, SizeInt(Start) + Count, Length(Text));
end;

function IfThen(Condition: Boolean; const IfTrue: string; const IfFalse: string): string;
begin
  if Condition then
    Result := IfTrue
  else
    Result := IfFalse;
end;

function RandomFrom(const Values: array of string): string;
begin
  if Length(Values) = 0 then
    Exit('');
  Result := Values[Random(Length(Values))];
end;

function AddChar(Filler: Char; const Text: string; Width: Integer): string;
begin
  Result := Text.PadLeft(Width, Filler);
end;

function AddCharR(Filler: Char; const Text: string; Width: Integer): string;
begin
  Result := Text.PadRight(Width, Filler);
end;

function PadLeft(const Text: string; Width: Integer): string;
begin
  Result := Text.PadLeft(Width);
end;

function PadRight(const Text: string; Width: Integer): string;
begin
  Result := Text.PadRight(Width);
end;

function PadCenter(const Text: string; Width: SizeInt): string;
begin
  if Length(Text) >= Width then
    Exit(Text);
  Result := PadRight(StringOfChar(' ', Width div 2 - Length(Text) div 2) + Text, Width);
end;

function DelChars(const Text: string; Unwanted: Char): string;
begin
  Result := ReplaceStr(Text, Unwanted, '');
end;

function DelSpace(const Text: string): string;
begin
  Result := DelChars(Text, ' ');
end;

function DelSpace1(const Text: string): string;
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 1 to Length(Text) do
    if (Index = 1) or (Text[Index] <> ' ') or (Text[Index - 1] <> ' ') then
      Result := Result + Text[Index];
end;

function Tab2Space(const Text: string; Spaces: Byte): string;
begin
  Result := ReplaceStr(Text, #9, StringOfChar(' ', Spaces));
end;

function TrimLeftSet(const Text: string; const Chars: TSysCharSet): string;
begin
  Result := TrimChars(Text, Chars, []);
end;

function TrimRightSet(const Text: string; const Chars: TSysCharSet): string;
begin
  Result := TrimChars(Text, [], Chars);
end;

function TrimSet(const Text: string; const Chars: TSysCharSet): string;
begin
  Result := TrimChars(Text, Chars, Chars);
end;

procedure RemoveLeadingChars(var Text: string; const Chars: TSysCharSet);
begin
  Text := TrimLeftSet(Text, Chars);
end;

procedure RemoveTrailingChars(var Text: string; const Chars: TSysCharSet);
begin
  Text := TrimRightSet(Text, Chars);
end;

procedure RemovePadChars(var Text: string; const Chars: TSysCharSet);
begin
  Text := TrimSet(Text, Chars);
end;

function XorString(const Key, Text: ShortString): ShortString;
var
  Index: Integer;
begin
  Result := Text;
  if Key <> '' then
    for Index := 1 to Length(Text) do
      Result[Index] := Chr(Ord(Text[Index]) xor Ord(Key[1 + (Index - 1) mod Length(Key)]));
end;
