{ Lists. }

function TCustomList<T>.TEnumerator.GetCurrent: T;
begin
  Result := FItems.Items[FIndex - 1];
end;

function TCustomList<T>.TEnumerator.MoveNext: Boolean;
begin
  Result := FIndex < FItems.Count;
  Inc(FIndex);
end;

function TCustomList<T>.TEnumerator.DoGetCurrent: T;
begin
  Result := Current;
end;

function TCustomList<T>.TEnumerator.DoMoveNext: Boolean;
begin
  Result := MoveNext;
end;

destructor TCustomList<T>.Destroy;
begin
  Clear;
end;

function TCustomList<T>.GetEnumerator: TEnumerator;
begin
  Result := TEnumerator.Create;
  Result.FItems := @FItems;
end;

function TCustomList<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := GetEnumerator;
end;

function TCustomList<T>.GetCapacity: SizeInt;
begin
  Result := Length(FItems.Items);
end;

procedure TCustomList<T>.SetCapacity(Value: SizeInt);
begin
  if Value < Count then
    Discard(Value, Count - Value);
  FItems.SetCapacity(Value);
end;

procedure TCustomList<T>.CheckIndex(Index: SizeInt);
begin
  if not FItems.Holds(Index) then
    ArgumentRangeError;
end;

function TCustomList<T>.Take(Index: SizeInt; Action: TCollectionNotification): T;
begin
  CheckIndex(Index);
  if Index = Count - 1 then
    Result := FItems.Pop
  else
  begin
    Result := FItems.Items[Index];
    FItems.Delete(Index, 1);
  end;
  Notify(Result, Action);
end;

{ The items have left the list by the time that anyone is told. }
procedure TCustomList<T>.Discard(Index, Size: SizeInt);
var
  Gone: TArray<T>;
begin
  if (Index < 0) or (Size < 0) or (Index + Size > Count) then
    ArgumentRangeError;
  if Size = Count then
  begin
    Gone := FItems.Items;
    FItems.Items := nil;
    FItems.Count := 0;
  end
  else
  begin
    Gone := Copy(FItems.Items, Index, Size);
    FItems.Delete(Index, Size);
  end;
  for Index := 0 to Size - 1 do
    Notify(Gone[Index], cnRemoved);
end;

procedure TCustomList<T>.Clear;
begin
  Discard(0, Count);
end;

function TCustomList<T>.ToArray: TArray<T>;
begin
  Result := Copy(FItems.Items, 0, Count);
end;

procedure TCustomList<T>.TrimExcess;
begin
  Capacity := Count;
end;

constructor TList<T>.Create;
begin
end;

constructor TList<T>.Create(const Comparer: IComparer<T>);
begin
  FComparer := Comparer;
end;

constructor TList<T>.Create(Source: TEnumerable<T>);
begin
  AddRange(Source);
end;

function TList<T>.GetItem(Index: SizeInt): T;
begin
  CheckIndex(Index);
  Result := FItems.Items[Index];
end;

procedure TList<T>.SetItem(Index: SizeInt; const Item: T);
var
  Old: T;
begin
  Old := Items[Index];
  FItems.Items[Index] := Item;
  Notify(Old, cnRemoved);
  Notify(Item, cnAdded);
end;

procedure TList<T>.SetCount(Value: SizeInt);
begin
  if Value < Count then
    Discard(Value, Count - Value);
  FItems.Resize(Value);
end;

function TList<T>.Add(constref Item: T): SizeInt;
begin
  Result := FItems.Add(Item);
  Notify(FItems.Items[Result], cnAdded);
end;

procedure TList<T>.AddRange(constref Source: array of T);
var
  Index: SizeInt;
begin
  for Index := 0 to High(Source) do
    Add(Source[Index]);
end;

procedure TList<T>.AddRange(Source: TEnumerable<T>);
begin
  AddRange(Source.ToArray);
end;

procedure TList<T>.Insert(Index: SizeInt; constref Item: T);
begin
  if Index <> Count then
    CheckIndex(Index);
  FItems.Insert(Index, Item);
  Notify(FItems.Items[Index], cnAdded);
end;

procedure TList<T>.InsertRange(Index: SizeInt; constref Source: array of T);
var
  Offset: SizeInt;
begin
  if Index <> Count then
    CheckIndex(Index);
  FItems.OpenGap(Index, Length(Source));
  for Offset := 0 to High(Source) do
    FItems.Items[Index + Offset] := Source[Offset];
  for Offset := 0 to High(Source) do
    Notify(Source[Offset], cnAdded);
end;

procedure TList<T>.InsertRange(Index: SizeInt; Source: TEnumerable<T>);
begin
  InsertRange(Index, Source.ToArray);
end;

function TList<T>.Remove(constref Item: T): SizeInt;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TList<T>.Delete(Index: SizeInt);
begin
  Take(Index, cnRemoved);
end;

procedure TList<T>.DeleteRange(Index, Size: SizeInt);
begin
  Discard(Index, Size);
end;

function TList<T>.ExtractIndex(Index: SizeInt): T;
begin
  Result := Take(Index, cnExtracted);
end;

function TList<T>.Extract(constref Item: T): T;
var
  Index: SizeInt;
begin
  Index := IndexOf(Item);
  if Index < 0 then
    Exit(Default(T));
  Result := ExtractIndex(Index);
end;

procedure TList<T>.Exchange(Index1, Index2: SizeInt);
begin
  CheckIndex(Index1);
  CheckIndex(Index2);
  FItems.Exchange(Index1, Index2);
end;

procedure TList<T>.Move(Index, NewIndex: SizeInt);
begin
  CheckIndex(Index);
  CheckIndex(NewIndex);
  FItems.Relocate(Index, NewIndex);
end;

function TList<T>.First: T;
begin
  Result := Items[0];
end;

function TList<T>.Last: T;
begin
  Result := Items[Count - 1];
end;

function TList<T>.Matches(Index: SizeInt; constref Item: T): Boolean;
begin
  Result := TArrayHelper<T>.Order(FItems.Items[Index], Item, FComparer) = 0;
end;

function TList<T>.Contains(constref Item: T): Boolean;
begin
  Result := IndexOf(Item) >= 0;
end;

function TList<T>.IndexOf(constref Item: T): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    if Matches(Index, Item) then
      Exit(Index);
  Result := -1;
end;

function TList<T>.LastIndexOf(constref Item: T): SizeInt;
begin
  Result := Count - 1;
  while (Result >= 0) and not Matches(Result, Item) do
    Dec(Result);
end;

procedure TList<T>.Reverse;
var
  Index: SizeInt;
begin
  for Index := 0 to Count div 2 - 1 do
    FItems.Exchange(Index, Count - 1 - Index);
end;

procedure TList<T>.Sort;
begin
  Sort(FComparer);
end;

procedure TList<T>.Sort(const Comparer: IComparer<T>);
begin
  TArrayHelper<T>.Sort(FItems.Items, Comparer, 0, Count);
end;

function TList<T>.BinarySearch(constref Item: T; out Index: SizeInt): Boolean;
begin
  Result := BinarySearch(Item, Index, FComparer);
end;

function TList<T>.BinarySearch(constref Item: T; out Index: SizeInt; const Comparer: IComparer<T>): Boolean;
begin
  Result := TArrayHelper<T>.BinarySearch(FItems.Items, Item, Index, Comparer, 0, Count);
end;

function TSortedList<T>.Add(constref Item: T): SizeInt;
var
  Outcome: TBinarySearchResult;
begin
  if TArrayHelper<T>.BinarySearch(FItems.Items, Item, Outcome, FComparer, 0, Count) then
    case FDuplicates of
      dupIgnore: Exit(Outcome.FoundIndex);
      dupError: raise EListError.Create('Collection does not allow duplicates');
      dupAccept: ;
    end;
  Result := Outcome.CandidateIndex + Ord(Outcome.CompareResult < 0);
  Insert(Result, Item);
end;

constructor TObjectList<T>.Create(AOwnsObjects: Boolean);
begin
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectList<T>.Create(Source: TEnumerable<T>; AOwnsObjects: Boolean);
begin
  AddRange(Source);
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectList<T>.Create(const Comparer: IComparer<T>; AOwnsObjects: Boolean);
begin
  FComparer := Comparer;
  FOwnsObjects := AOwnsObjects;
end;
