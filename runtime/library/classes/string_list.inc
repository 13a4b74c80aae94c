{ TStringList. }

procedure StringIndexError(Index: Integer);
begin
  raise EStringListError.Create('List index (' + IntToStr(Index) + ') out of bounds');
end;

procedure TStringList.CheckIndex(Index: Integer);
begin
  if not FItems.Holds(Index) then
    StringIndexError(Index);
end;

procedure TStringList.CheckUnsorted;
begin
  if FSorted then
    raise EStringListError.Create('Operation not allowed on sorted list');
end;

procedure TStringList.FreeOwned(First, Last: Integer);
var
  Index: Integer;
begin
  if FOwnsObjects then
    for Index := First to Last do
      FreeAndNil(FItems.Items[Index].FObject);
end;

destructor TStringList.Destroy;
begin
  FreeOwned(0, FItems.Count - 1);
end;

procedure TStringList.Changed;
begin
  if Assigned(FOnChange) and (FUpdateCount = 0) then
    FOnChange(Self);
end;

procedure TStringList.Changing;
begin
  if Assigned(FOnChanging) and (FUpdateCount = 0) then
    FOnChanging(Self);
end;

procedure TStringList.SetUpdateState(Updating: Boolean);
begin
  if Updating then
    Changing
  else
    Changed;
end;

function TStringList.Get(Index: Integer): string;
begin
  CheckIndex(Index);
  Result := FItems.Items[Index].FString;
end;

function TStringList.GetCount: Integer;
begin
  Result := FItems.Count;
end;

function TStringList.GetCapacity: Integer;
begin
  Result := Length(FItems.Items);
end;

procedure TStringList.SetCapacity(NewCapacity: Integer);
begin
  FItems.SetCapacity(NewCapacity);
end;

function TStringList.GetObject(Index: Integer): TObject;
begin
  CheckIndex(Index);
  Result := FItems.Items[Index].FObject;
end;

procedure TStringList.Put(Index: Integer; const S: string);
begin
  CheckUnsorted;
  CheckIndex(Index);
  Changing;
  FItems.Items[Index].FString := S;
  Changed;
end;

procedure TStringList.PutObject(Index: Integer; AObject: TObject);
begin
  CheckIndex(Index);
  Changing;
  FItems.Items[Index].FObject := AObject;
  Changed;
end;

procedure TStringList.InsertItem(Index: Integer; const S: string);
begin
  Changing;
  if (Index = FItems.Count) and (Index < Length(FItems.Items)) then
    Inc(FItems.Count)
  else
    FItems.OpenGap(Index, 1);
  FItems.Items[Index].FString := S;
  FItems.Items[Index].FObject := nil;
  Changed;
end;

function TStringList.DoCompareText(const S1, S2: string): PtrInt;
begin
  if FCaseSensitive then
    Result := CompareStr(S1, S2)
  else if FUseLocale then
    Result := AnsiCompareText(S1, S2)
  else
    Result := CompareText(S1, S2);
end;

function TStringList.Add(const S: string): Integer;
begin
  Result := FItems.Count;
  if FSorted and Find(S, Result) then
    case FDuplicates of
      dupIgnore: Exit;
      dupError: raise EStringListError.Create('String list does not allow duplicates');
      dupAccept: ;
    end;
  InsertItem(Result, S);
end;

procedure TStringList.Insert(Index: Integer; const S: string);
begin
  CheckUnsorted;
  if Index <> FItems.Count then
    CheckIndex(Index);
  InsertItem(Index, S);
end;

procedure TStringList.Clear;
begin
  if FItems.Count = 0 then
    Exit;
  Changing;
  FreeOwned(0, FItems.Count - 1);
  FItems.Count := 0;
  FItems.Items := nil;
  Changed;
end;

procedure TStringList.Delete(Index: Integer);
begin
  CheckIndex(Index);
  Changing;
  FreeOwned(Index, Index);
  FItems.Delete(Index, 1);
  Changed;
end;

procedure TStringList.Exchange(Index1, Index2: Integer);
begin
  CheckIndex(Index1);
  CheckIndex(Index2);
  Changing;
  FItems.Exchange(Index1, Index2);
  Changed;
end;

{ Index is that of the first string that does not come before S. }
function TStringList.Find(const S: string; out Index: Integer): Boolean;
var
  Stop, Middle: Integer;
  Order: PtrInt;
begin
  if not FSorted then
    raise EListError.Create('Cannot use find on unsorted list');
  Result := False;
  Index := 0;
  Stop := FItems.Count;
  while Index < Stop do
  begin
    Middle := (Index + Stop) shr 1;
    Order := DoCompareText(S, FItems.Items[Middle].FString);
    Result := Result or (Order = 0);
    if Order > 0 then
      Index := Middle + 1
    else
      Stop := Middle;
  end;
end;

function TStringList.IndexOf(const S: string): Integer;
begin
  if not FSorted then
    Result := inherited IndexOf(S)
  else if not Find(S, Result) then
    Result := -1;
end;

procedure TStringList.SetSorted(Value: Boolean);
begin
  if Value and not FSorted then
    Sort;
  FSorted := Value;
end;

procedure TStringList.SetCaseSensitive(Value: Boolean);
begin
  FCaseSensitive := Value;
  if FSorted then
  begin
    FSorted := False;
    Sorted := True;
  end;
end;

type
  TOrderedStrings = record
    List: TStringList;
    Order: TStringListSortCompare;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

function TOrderedStrings.Compare(A, B: SizeInt): Integer;
begin
  Result := Order(List, A, B);
end;

procedure TOrderedStrings.Exchange(A, B: SizeInt);
begin
  List.FItems.Exchange(A, B);
end;

function CompareItems(List: TStringList; Index1, Index2: Integer): Integer;
begin
  Result := List.DoCompareText(List.FItems.Items[Index1].FString, List.FItems.Items[Index2].FString);
end;

procedure TStringList.Sort;
begin
  CustomSort(@CompareItems);
end;

procedure TStringList.CustomSort(Compare: TStringListSortCompare);
var
  Ordered: TOrderedStrings;
begin
  if FSorted or (FItems.Count < 2) then
    Exit;
  Ordered.List := Self;
  Ordered.Order := Compare;
  Changing;
  specialize TSorter<TOrderedStrings>.Sort(Ordered, 0, FItems.Count);
  Changed;
end;
