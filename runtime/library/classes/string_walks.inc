{ The methods of TStrings that walk over the list to make something else of it. }

function TStrings.EmptyTwin: TStrings;
begin
  Result := TStrings(ClassType.Create);
end;

{ A negative position counts from the end. }
function PositionIn(Strings: TStrings; Position: Integer): Integer;
begin
  Result := Position + Strings.Count * Ord(Position < 0);
end;

function TStrings.LastIndexOf(const S: string; Start: Integer): Integer;
var
  Index: Integer;
begin
  for Index := PositionIn(Self, Start) downto 0 do
    if (Index < Count) and (DoCompareText(Strings[Index], S) = 0) then
      Exit(Index);
  Result := -1;
end;

procedure TStrings.Fill(const S: string; First, Last: Integer);
var
  Index: Integer;
begin
  for Index := PositionIn(Self, First) to PositionIn(Self, Last) do
    if Index < Count then
      Strings[Index] := S;
end;

procedure TStrings.ForEach(Visit: TStringsForEachMethod);
var
  S: string;
begin
  for S in Self do
    Visit(S);
end;

function TStrings.Reduce(Combine: TStringsReduceMethod; const Start: string): string;
var
  S: string;
begin
  Result := Start;
  for S in Self do
    Result := Combine(Result, S);
end;

procedure TStrings.Filter(Accepts: TStringsFilterMethod; Target: TStrings);
var
  S: string;
begin
  for S in Self do
    if Accepts(S) then
      Target.Add(S);
end;

function TStrings.Filter(Accepts: TStringsFilterMethod): TStrings;
begin
  Result := EmptyTwin;
  Filter(Accepts, Result);
end;

procedure TStrings.Map(Change: TStringsMapMethod; Target: TStrings);
var
  S: string;
begin
  for S in Self do
    Target.Add(Change(S));
end;

function TStrings.Map(Change: TStringsMapMethod): TStrings;
begin
  Result := EmptyTwin;
  Map(Change, Result);
end;

procedure TStrings.Reverse(Target: TStrings);
var
  Index: Integer;
begin
  for Index := Count - 1 downto 0 do
    Target.Add(Strings[Index]);
end;

function TStrings.Reverse: TStrings;
begin
  Result := EmptyTwin;
  Reverse(Result);
end;

procedure TStrings.Slice(First: Integer; Target: TStrings);
var
  Index: Integer;
begin
  for Index := First to Count - 1 do
    Target.Add(Strings[Index]);
end;

function TStrings.Slice(First: Integer): TStrings;
begin
  Result := EmptyTwin;
  Slice(First, Result);
end;
