{ Lists. }

function TFPGListEnumerator<T>.GetCurrent: T;
begin
  Result := FItems.Items[FNext - 1];
end;

function TFPGListEnumerator<T>.MoveNext: Boolean;
begin
  Result := FNext < FItems.Count;
  Inc(FNext);
end;

destructor TFPGList<T>.Destroy;
begin
  Clear;
end;

procedure TFPGList<T>.CheckIndex(Index: Integer);
begin
  if not FItems.Holds(Index) then
    ListIndexError(Index);
end;

procedure TFPGList<T>.FreeOwned(Index: Integer);
begin
  if (GetTypeKind(T) = tkClass) and FFreeObjects then
    FreeAndNil(FItems.Items[Index]);
end;

function TFPGList<T>.GetCount: Integer;
begin
  Result := FItems.Count;
end;

procedure TFPGList<T>.SetCount(Value: Integer);
begin
  if Value < Count then
    DeleteRange(Value, Count - 1);
  FItems.Resize(Value);
end;

function TFPGList<T>.GetCapacity: Integer;
begin
  Result := Length(FItems.Items);
end;

procedure TFPGList<T>.SetCapacity(Value: Integer);
begin
  FItems.SetCapacity(Value);
end;

function TFPGList<T>.GetFirst: T;
begin
  if Count = 0 then
    Exit(Default(T));
  Result := Get(0);
end;

function TFPGList<T>.GetLast: T;
begin
  if Count = 0 then
    Exit(Default(T));
  Result := Get(Count - 1);
end;

procedure TFPGList<T>.SetFirst(const Item: T);
begin
  Put(0, Item);
end;

procedure TFPGList<T>.SetLast(const Item: T);
begin
  Put(Count - 1, Item);
end;

function TFPGList<T>.GetList: PTypeList;
begin
  Result := Pointer(FItems.Items);
end;

function TFPGList<T>.Get(Index: Integer): T;
begin
  CheckIndex(Index);
  Result := FItems.Items[Index];
end;

procedure TFPGList<T>.Put(Index: Integer; const Item: T);
begin
  CheckIndex(Index);
  if (GetTypeKind(T) = tkClass) and (PPointer(@FItems.Items[Index])^ <> PPointer(@Item)^) then
    FreeOwned(Index);
  FItems.Items[Index] := Item;
end;

function TFPGList<T>.Add(const Item: T): Integer;
begin
  Result := FItems.Add(Item);
end;

procedure TFPGList<T>.AddList(Source: TFPGList<T>);
var
  Index: Integer;
begin
  for Index := 0 to Source.Count - 1 do
    Add(Source[Index]);
end;

procedure TFPGList<T>.Assign(Source: TFPGList<T>);
begin
  Clear;
  AddList(Source);
end;

procedure TFPGList<T>.Clear;
begin
  Count := 0;
  Capacity := 0;
end;

procedure TFPGList<T>.Delete(Index: Integer);
begin
  DeleteRange(Index, Index);
end;

procedure TFPGList<T>.DeleteRange(IndexFrom, IndexTo: Integer);
var
  Index: Integer;
begin
  CheckIndex(IndexFrom);
  CheckIndex(IndexTo);
  if FFreeObjects then
    for Index := IndexFrom to IndexTo do
      FreeOwned(Index);
  if IndexFrom <= IndexTo then
    FItems.Delete(IndexFrom, IndexTo - IndexFrom + 1);
end;

procedure TFPGList<T>.Exchange(Index1, Index2: Integer);
begin
  CheckIndex(Index1);
  CheckIndex(Index2);
  FItems.Exchange(Index1, Index2);
end;

function TFPGList<T>.Extract(const Item: T): T;
var
  Index: Integer;
begin
  Index := IndexOf(Item);
  if Index < 0 then
    Exit(Default(T));
  Result := Get(Index);
  FItems.Delete(Index, 1);
end;

function TFPGList<T>.GetEnumerator: TFPGListEnumerator<T>;
begin
  Result := TFPGListEnumerator<T>.Create;
  Result.FItems := @FItems;
end;

function TFPGList<T>.IndexOf(const Item: T): Integer;
var
  Index: SizeInt;
begin
  for Index := 0 to FItems.Count - 1 do
    if FItems.Items[Index] = Item then
      Exit(Index);
  Result := -1;
end;

procedure TFPGList<T>.Insert(Index: Integer; const Item: T);
begin
  if Index <> Count then
    CheckIndex(Index);
  FItems.Insert(Index, Item);
end;

procedure TFPGList<T>.Move(CurIndex, NewIndex: Integer);
begin
  CheckIndex(CurIndex);
  CheckIndex(NewIndex);
  FItems.Relocate(CurIndex, NewIndex);
end;

function TFPGList<T>.Remove(const Item: T): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPGList<T>.Sort(Compare: TCompareFunc);
type
  TItems = TOrdered<T, TOrder>;
var
  Ordered: TItems;
begin
  Ordered.Base := Pointer(FItems.Items);
  Ordered.Order.Compare := Compare;
  TSorter<TItems>.Sort(Ordered, 0, Count);
end;

constructor TFPGObjectList<T>.Create(AFreeObjects: Boolean);
begin
  FFreeObjects := AFreeObjects;
end;
