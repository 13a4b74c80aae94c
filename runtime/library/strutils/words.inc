{ Words (parted by runs of delimiters) and fields (parted by single delimiters). }
function SplitString(const Text, Delimiter: string): TStringArray;
begin
  Result := Text.Split([Delimiter]);
end;

function StartsWord(const Text: string; Index: SizeInt; const Delimiters: TSysCharSet): Boolean; inline;
begin
  Result := not (Text[Index] in Delimiters) and ((Index = 1) or (Text[Index - 1] in Delimiters));
end;

{ The text from Start up to the next delimiter. }
function FieldAt(const Text: string; Start: SizeInt; const Delimiters: TSysCharSet): string;
var
  Stop: SizeInt;
begin
  if Start < 1 then
    Exit('');
  Stop := PosSetEx(Delimiters, Text, Start);
  if Stop = 0 then
    Stop := Length(Text) + 1;
  Result := Copy(Text, Start, Stop - Start);
end;

function WordCount(const Text: string; const Delimiters: TSysCharSet): SizeInt;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 1 to Length(Text) do
    Inc(Result, Ord(StartsWord(Text, Index, Delimiters)));
end;

function WordPosition(N: Integer; const Text: string; const Delimiters: TSysCharSet): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 1 to Length(Text) do
    if StartsWord(Text, Index, Delimiters) then
    begin
      Dec(N);
      if N = 0 then
        Exit(Index);
    end;
  Result := 0;
end;

function ExtractWord(N: Integer; const Text: string; const Delimiters: TSysCharSet): string;
begin
  Result := FieldAt(Text, WordPosition(N, Text, Delimiters), Delimiters);
end;

function ExtractWordPos(N: Integer; const Text: string; const Delimiters: TSysCharSet; out Position: Integer): string;
begin
  Position := WordPosition(N, Text, Delimiters);
  Result := FieldAt(Text, Position, Delimiters);
end;

function ExtractDelimited(N: Integer; const Text: string; const Delimiters: TSysCharSet): string;
var
  Start: SizeInt;
begin
  Start := Ord(N >= 1);
  while N > 1 do
  begin
    Start := PosSetEx(Delimiters, Text, Start) + 1;
    if Start = 1 then
      Exit('');
    Dec(N);
  end;
  Result := FieldAt(Text, Start, Delimiters);
end;

function ExtractSubstr(const Text: string; var Position: Integer; const Delimiters: TSysCharSet): string;
begin
  Result := FieldAt(Text, Position, Delimiters);
  Inc(Position, Length(Result));
  while (Position >= 1) and (Position <= Length(Text)) and (Text[Position] in Delimiters) do
    Inc(Position);
end;

function IsWordPresent(const Wanted, Text: string; const Delimiters: TSysCharSet): Boolean;
var
  Index: SizeInt;
begin
  for Index := 1 to Length(Text) do
    if StartsWord(Text, Index, Delimiters) and (FieldAt(Text, Index, Delimiters) = Wanted) then
      Exit(True);
  Result := False;
end;

function AnsiProperCase(const Text: string; const Delimiters: TSysCharSet): string;
var
  Index: SizeInt;
begin
  Result := LowerCase(Text);
  for Index := 1 to Length(Text) do
    if StartsWord(Text, Index, Delimiters) then
      Result[Index] := UpCase(Text[Index]);
end;

function Copy2Symb(const Text: string; Symbol: Char): string;
begin
  Result := FieldAt(Text, 1, [Symbol]);
end;

function Copy2Space(const Text: string): string;
begin
  Result := Copy2Symb(Text, ' ');
end;

function Copy2SymbDel(var Text: string; Symbol: Char): string;
begin
  Result := Copy2Symb(Text, Symbol);
  Delete(Text, 1, Length(Result) + 1);
end;

function Copy2SpaceDel(var Text: string): string;
begin
  Result := Copy2SymbDel(Text, ' ');
end;
