{ Splitting and joining of strings. }

type
  { Gathers the parts of a split. }
  TParts = record
    Items: TStringArray;
    Count, Limit: SizeInt;
    Options: TStringSplitOptions;
    constructor Create(ALimit: SizeInt; AOptions: TStringSplitOptions);
    procedure Add(const Text: string; Start, Stop: SizeInt);
    function Finish(const Text: string; Start: SizeInt): TStringArray;
  end;

constructor TParts.Create(ALimit: SizeInt; AOptions: TStringSplitOptions);
begin
  Items := nil;
  Count := 0;
  Limit := ALimit;
  Options := AOptions;
end;

procedure TParts.Add(const Text: string; Start, Stop: SizeInt);
begin
  if (Start = Stop) and (Options = TStringSplitOptions.ExcludeEmpty) or (Limit > 0) and (Count = Limit) then
    Exit;
  if Count = Length(Items) then
    SetLength(Items, 2 * Count + 8);
  Items[Count] := Copy(Text, Start, Stop - Start);
  Inc(Count);
end;

function TParts.Finish(const Text: string; Start: SizeInt): TStringArray;
begin
  if (Start <= Length(Text)) or (Options = TStringSplitOptions.None) then
    Add(Text, Start, Length(Text) + 1);
  SetLength(Items, Count);
  Result := Items;
end;

function SetOfChars(const Members: array of Char): TSysCharSet;
var
  Member: Char;
begin
  Result := [];
  for Member in Members do
    Include(Result, Member);
end;

{ Opening is #0 where there are no quotes. }
function SplitAtChars(const Text: string; const Separators: TSysCharSet; Opening, Closing: Char;
  Parts: TParts): TStringArray;
var
  Index, Start, Depth: SizeInt;
begin
  Start := 1;
  Depth := 0;
  for Index := 1 to Length(Text) do
    if (Depth > 0) and (Text[Index] = Closing) then
      Dec(Depth)
    else if (Text[Index] = Opening) and (Opening <> #0) then
      Inc(Depth)
    else if (Depth = 0) and (Text[Index] in Separators) then
    begin
      Parts.Add(Text, Start, Index);
      Start := Index + 1;
    end;
  Result := Parts.Finish(Text, Start);
end;

function TStringHelper.Split(const Separators: array of Char; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitAtChars(Self, SetOfChars(Separators), #0, #0, TParts.Create(Count, Options));
end;

function TStringHelper.Split(const Separators: array of Char; Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Separators, 0, Options);
end;

function TStringHelper.Split(const Separators: array of Char; Opening, Closing: Char;
  Options: TStringSplitOptions): TStringArray;
begin
  Result := SplitAtChars(Self, SetOfChars(Separators), Opening, Closing, TParts.Create(0, Options));
end;

function TStringHelper.Split(const Separators: array of Char; Quote: Char): TStringArray;
begin
  Result := Split(Separators, Quote, Quote);
end;

function OccursAt(const Part, Text: string; Index: SizeInt): Boolean;
begin
  Result := (Index >= 1) and (Index + Length(Part) - 1 <= Length(Text)) and
    (CompareByte(PChar(Text)[Index - 1], PChar(Part)^, Length(Part)) = 0);
end;

{ The length of the first separator that occurs at Index, or 0. }
function SeparatorLength(const Separators: array of string; const Text: string; Index: SizeInt): SizeInt;
var
  Choice: SizeInt;
begin
  for Choice := 0 to High(Separators) do
    if (Separators[Choice] <> '') and (Separators[Choice][1] = Text[Index]) and
      OccursAt(Separators[Choice], Text, Index) then
      Exit(Length(Separators[Choice]));
  Result := 0;
end;

function TStringHelper.Split(const Separators: array of string; Count: SizeInt;
  Options: TStringSplitOptions): TStringArray;
var
  Parts: TParts;
  Index, Start, Skipped: SizeInt;
begin
  Parts := TParts.Create(Count, Options);
  Start := 1;
  Index := 1;
  while Index <= Length do
  begin
    Skipped := SeparatorLength(Separators, Self, Index);
    if Skipped > 0 then
    begin
      Parts.Add(Self, Start, Index);
      Start := Index + Skipped;
    end;
    Inc(Index, Larger(Skipped, 1));
  end;
  Result := Parts.Finish(Self, Start);
end;

function TStringHelper.Split(const Separators: array of string; Options: TStringSplitOptions): TStringArray;
begin
  Result := Split(Separators, 0, Options);
end;

class function TStringHelper.Join(const Separator: string; const Values: array of string;
  Start, Count: SizeInt): string;
var
  Index: SizeInt;
  Joined: string;
begin
  if (Start < 0) or (Start > System.Length(Values)) then
    raise ERangeError.Create('Range check error');
  Joined := '';
  for Index := Start to Smaller(Start + Count - 1, High(Values)) do
    if Index = Start then
      Joined := Values[Index]
    else
      Joined := Joined + Separator + Values[Index];
  Result := Joined;
end;

class function TStringHelper.Join(const Separator: string; const Values: array of string): string;
begin
  Result := Join(Separator, Values, 0, System.Length(Values));
end;

function ArgumentText(const Argument: TVarRec): string;
begin
  if Argument.VType = vtBoolean then
    Result := BoolToStr(Argument.VBoolean, True)
  else if not TryFormatString(Argument, -1, Result) and not TryFormatInteger(Argument, 'D', 0, Result) and
    not TryFormatReal(Argument, 'G', 15, DefaultFormatSettings, Result) then
    Result := '';
end;

class function TStringHelper.Join(const Separator: string; const Values: array of const): string;
var
  Texts: TStringArray;
  Index: SizeInt;
begin
  SetLength(Texts, System.Length(Values));
  for Index := 0 to High(Values) do
    Texts[Index] := ArgumentText(Values[Index]);
  Result := Join(Separator, Texts);
end;
