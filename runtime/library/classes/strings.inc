{ TStrings as a list, and as a list of names with values. }

constructor TStringsEnumerator.Create(AStrings: TStrings);
begin
  FStrings := AStrings;
  FIndex := -1;
end;

function TStringsEnumerator.GetCurrent: string;
begin
  Result := FStrings[FIndex];
end;

function TStringsEnumerator.MoveNext: Boolean;
begin
  Inc(FIndex);
  Result := FIndex < FStrings.Count;
end;

{ The defaults are set here because descendants' constructors often call no inherited one. }
class function TStrings.NewInstance: TObject;
begin
  Result := inherited NewInstance;
  with TStrings(Result) do
  begin
    FDelimiter := ',';
    FQuoteChar := '"';
    FNameValueSeparator := '=';
    FLineBreak := LineEnding;
    FUseLocale := True;
  end;
end;

function TStrings.GetCapacity: Integer;
begin
  Result := Count;
end;

procedure TStrings.SetCapacity(NewCapacity: Integer);
begin
end;

function TStrings.GetObject(Index: Integer): TObject;
begin
  Result := nil;
end;

procedure TStrings.PutObject(Index: Integer; AObject: TObject);
begin
end;

procedure TStrings.SetUpdateState(Updating: Boolean);
begin
end;

procedure TStrings.Put(Index: Integer; const S: string);
var
  Kept: TObject;
begin
  Kept := Objects[Index];
  Delete(Index);
  InsertObject(Index, S, Kept);
end;

function TStrings.DoCompareText(const S1, S2: string): PtrInt;
begin
  Result := CompareText(S1, S2);
end;

function TStrings.CompareStrings(const S1, S2: string): Integer;
begin
  Result := DoCompareText(S1, S2);
end;

function TStrings.Add(const S: string): Integer;
begin
  Result := Count;
  Insert(Result, S);
end;

function TStrings.Add(const Pattern: string; const Args: array of const): Integer;
begin
  Result := Add(Format(Pattern, Args));
end;

function TStrings.AddObject(const S: string; AObject: TObject): Integer;
begin
  Result := Add(S);
  Objects[Result] := AObject;
end;

function TStrings.AddPair(const Name, Value: string; AObject: TObject): TStrings;
begin
  AddObject(Name + FNameValueSeparator + Value, AObject);
  Result := Self;
end;

procedure TStrings.AddStrings(Source: TStrings; ClearFirst: Boolean);
var
  Index: Integer;
begin
  if ClearFirst then
    Clear;
  for Index := 0 to Source.Count - 1 do
    AddObject(Source[Index], Source.Objects[Index]);
end;

procedure TStrings.AddStrings(const Source: array of string; ClearFirst: Boolean);
var
  Item: string;
begin
  if ClearFirst then
    Clear;
  for Item in Source do
    Add(Item);
end;

procedure TStrings.SetStrings(const Source: array of string);
begin
  AddStrings(Source, True);
end;

procedure TStrings.Append(const S: string);
begin
  Add(S);
end;

procedure TStrings.Assign(Source: TPersistent);
begin
  if not (Source is TStrings) then
    inherited Assign(Source)
  else if Source <> Self then
  begin
    FDelimiter := TStrings(Source).FDelimiter;
    FQuoteChar := TStrings(Source).FQuoteChar;
    FNameValueSeparator := TStrings(Source).FNameValueSeparator;
    FLineBreak := TStrings(Source).FLineBreak;
    AddStrings(TStrings(Source), True);
  end;
end;

procedure TStrings.BeginUpdate;
begin
  if FUpdateCount = 0 then
    SetUpdateState(True);
  Inc(FUpdateCount);
end;

procedure TStrings.EndUpdate;
begin
  Dec(FUpdateCount, Ord(FUpdateCount > 0));
  if FUpdateCount = 0 then
    SetUpdateState(False);
end;

function TStrings.Equals(Obj: TObject): Boolean;
var
  Index: Integer;
begin
  Result := (Obj is TStrings) and (TStrings(Obj).Count = Count);
  for Index := 0 to Count - 1 do
    Result := Result and (TStrings(Obj)[Index] = Strings[Index]);
end;

procedure TStrings.Exchange(Index1, Index2: Integer);
var
  Item: TStringItem;
begin
  Item.FString := Strings[Index1];
  Item.FObject := Objects[Index1];
  Strings[Index1] := Strings[Index2];
  Objects[Index1] := Objects[Index2];
  Strings[Index2] := Item.FString;
  Objects[Index2] := Item.FObject;
end;

function TStrings.GetEnumerator: TStringsEnumerator;
begin
  Result := TStringsEnumerator.Create(Self);
end;

function TStrings.IndexOf(const S: string): Integer;
begin
  Result := IndexOf(S, 0);
end;

function TStrings.IndexOf(const S: string; Start: Integer): Integer;
var
  Index: Integer;
begin
  for Index := Start to Count - 1 do
    if DoCompareText(Strings[Index], S) = 0 then
      Exit(Index);
  Result := -1;
end;

function TStrings.IndexOfObject(AObject: TObject): Integer;
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    if Objects[Index] = AObject then
      Exit(Index);
  Result := -1;
end;

procedure TStrings.InsertObject(Index: Integer; const S: string; AObject: TObject);
begin
  Insert(Index, S);
  Objects[Index] := AObject;
end;

{ The object is taken out first, so that a list that owns it does not free it. }
procedure TStrings.Move(CurIndex, NewIndex: Integer);
var
  Item: TStringItem;
begin
  Get(NewIndex);
  Item.FString := Strings[CurIndex];
  Item.FObject := Objects[CurIndex];
  Objects[CurIndex] := nil;
  Delete(CurIndex);
  InsertObject(NewIndex, Item.FString, Item.FObject);
end;

function TakeString(Strings: TStrings; Index: Integer): string;
begin
  if Strings.Count = 0 then
    Exit('');
  Result := Strings[Index];
  Strings.Delete(Index);
end;

function TStrings.Pop: string;
begin
  Result := TakeString(Self, Count - 1);
end;

function TStrings.Shift: string;
begin
  Result := TakeString(Self, 0);
end;

function TStrings.ToStringArray: TStringArray;
var
  Index: Integer;
begin
  Result := nil;
  SetLength(Result, Count);
  for Index := 0 to High(Result) do
    Result[Index] := Strings[Index];
end;

{ A line with no separator has no name, and is all value. }
function TStrings.ExtractName(const S: string): string;
begin
  Result := Copy(S, 1, Pos(FNameValueSeparator, S) - 1);
end;

function TStrings.GetName(Index: Integer): string;
begin
  Result := ExtractName(Strings[Index]);
end;

function TStrings.GetValueFromIndex(Index: Integer): string;
begin
  Result := Strings[Index];
  Result := Result.Substring(Pos(FNameValueSeparator, Result));
end;

procedure TStrings.GetNameValue(Index: Integer; out Name, Value: string);
begin
  Name := Names[Index];
  Value := ValueFromIndex[Index];
end;

procedure TStrings.SetValueFromIndex(Index: Integer; const Value: string);
begin
  if Value = '' then
    Delete(Index)
  else
    Strings[Index] := Names[Index] + FNameValueSeparator + Value;
end;

function TStrings.IndexOfName(const Name: string): Integer;
var
  Index: Integer;
  Line: string;
begin
  for Index := 0 to Count - 1 do
  begin
    Line := Strings[Index];
    if (Length(Line) > Length(Name)) and (Line[Length(Name) + 1] = FNameValueSeparator) and
      (DoCompareText(Name, Names[Index]) = 0) then
      Exit(Index);
  end;
  Result := -1;
end;

function TStrings.GetValue(const Name: string): string;
var
  Index: Integer;
begin
  Index := IndexOfName(Name);
  if Index < 0 then
    Exit('');
  Result := ValueFromIndex[Index];
end;

procedure TStrings.SetValue(const Name, Value: string);
var
  Index: Integer;
begin
  Index := IndexOfName(Name);
  if Index < 0 then
    AddPair(Name, Value)
  else
    Strings[Index] := Name + FNameValueSeparator + Value;
end;
