{ Maps. }

destructor TFPGMap<TKey, TData>.Destroy;
begin
  Clear;
end;

procedure TFPGMap<TKey, TData>.CheckIndex(Index: Integer);
begin
  if not FEntries.Holds(Index) then
    ListIndexError(Index);
end;

procedure TFPGMap<TKey, TData>.CheckUnsorted;
begin
  if FSorted then
    raise EListError.Create('Operation not allowed on sorted list');
end;

procedure TFPGMap<TKey, TData>.FreeOwned(Index: Integer);
begin
  if (GetTypeKind(TData) = tkClass) and FFreeObjects then
    FreeAndNil(FEntries.Items[Index].Data);
end;

function TFPGMap<TKey, TData>.CompareKeys(const Key1, Key2: TKey): Integer;
begin
  if Assigned(FOnKeyCompare) then
    Result := FOnKeyCompare(Key1, Key2)
  else if Key1 < Key2 then
    Result := -1
  else
    Result := Ord(Key1 > Key2);
end;

function TFPGMap<TKey, TData>.Compare(const Left, Right: TEntry): Integer;
begin
  Result := CompareKeys(Left.Key, Right.Key);
end;

function TFPGMap<TKey, TData>.GetCount: Integer;
begin
  Result := FEntries.Count;
end;

function TFPGMap<TKey, TData>.GetCapacity: Integer;
begin
  Result := Length(FEntries.Items);
end;

procedure TFPGMap<TKey, TData>.SetCapacity(Value: Integer);
begin
  FEntries.SetCapacity(Value);
end;

function TFPGMap<TKey, TData>.GetKey(Index: Integer): TKey;
begin
  CheckIndex(Index);
  Result := FEntries.Items[Index].Key;
end;

procedure TFPGMap<TKey, TData>.PutKey(Index: Integer; const Key: TKey);
begin
  CheckUnsorted;
  CheckIndex(Index);
  FEntries.Items[Index].Key := Key;
end;

function TFPGMap<TKey, TData>.GetData(Index: Integer): TData;
begin
  CheckIndex(Index);
  Result := FEntries.Items[Index].Data;
end;

procedure TFPGMap<TKey, TData>.PutData(Index: Integer; const Value: TData);
begin
  CheckIndex(Index);
  if (GetTypeKind(TData) = tkClass) and (PPointer(@FEntries.Items[Index].Data)^ <> PPointer(@Value)^) then
    FreeOwned(Index);
  FEntries.Items[Index].Data := Value;
end;

function TFPGMap<TKey, TData>.GetKeyData(const Key: TKey): TData;
var
  Index: Integer;
begin
  Index := IndexOf(Key);
  if Index < 0 then
    raise EListError.Create('Map key does not exist');
  Result := FEntries.Items[Index].Data;
end;

procedure TFPGMap<TKey, TData>.SetSorted(Value: Boolean);
begin
  if Value and not FSorted then
    Sort;
  FSorted := Value;
end;

function TFPGMap<TKey, TData>.Add(const Key: TKey): Integer;
begin
  Result := Count;
  if FSorted and Find(Key, Result) then
    case FDuplicates of
      dupIgnore: Exit;
      dupError: raise EListError.Create('Duplicates not allowed in this list');
      dupAccept: ;
    end;
  FEntries.OpenGap(Result, 1);
  FEntries.Items[Result].Key := Key;
end;

function TFPGMap<TKey, TData>.Add(const Key: TKey; const Value: TData): Integer;
begin
  Result := Add(Key);
  Data[Result] := Value;
end;

procedure TFPGMap<TKey, TData>.AddOrSetData(const Key: TKey; const Value: TData);
var
  Index: Integer;
begin
  Index := IndexOf(Key);
  if Index < 0 then
    Index := Add(Key);
  Data[Index] := Value;
end;

procedure TFPGMap<TKey, TData>.Clear;
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    FreeOwned(Index);
  FEntries.Count := 0;
  FEntries.Items := nil;
end;

procedure TFPGMap<TKey, TData>.Delete(Index: Integer);
begin
  CheckIndex(Index);
  FreeOwned(Index);
  FEntries.Delete(Index, 1);
end;

{ Index is that of the first key that is not less than Key. }
function TFPGMap<TKey, TData>.Find(const Key: TKey; out Index: Integer): Boolean;
var
  Start, Stop, Middle: SizeInt;
begin
  if not FSorted then
    raise EListError.Create('Cannot use find on unsorted list');
  Start := 0;
  Stop := Count;
  while Start < Stop do
  begin
    Middle := (Start + Stop) shr 1;
    if CompareKeys(FEntries.Items[Middle].Key, Key) < 0 then
      Start := Middle + 1
    else
      Stop := Middle;
  end;
  Index := Start;
  Result := (Start < Count) and (CompareKeys(FEntries.Items[Start].Key, Key) = 0);
end;

function TFPGMap<TKey, TData>.IndexOf(const Key: TKey): Integer;
var
  Index: Integer;
begin
  if FSorted then
  begin
    if Find(Key, Index) then
      Exit(Index);
  end
  else
    for Index := 0 to Count - 1 do
      if CompareKeys(FEntries.Items[Index].Key, Key) = 0 then
        Exit(Index);
  Result := -1;
end;

{ Without OnDataCompare the values are taken as plain bytes. }
function TFPGMap<TKey, TData>.IndexOfData(const Value: TData): Integer;
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    if Assigned(FOnDataCompare) and (FOnDataCompare(Data[Index], Value) = 0) or
      not Assigned(FOnDataCompare) and CompareMem(@FEntries.Items[Index].Data, @Value, SizeOf(TData)) then
      Exit(Index);
  Result := -1;
end;

procedure TFPGMap<TKey, TData>.InsertKeyData(Index: Integer; const Key: TKey; const Value: TData);
begin
  CheckUnsorted;
  if Index <> Count then
    CheckIndex(Index);
  FEntries.Relocate(Add(Key, Value), Index);
end;

function TFPGMap<TKey, TData>.Remove(const Key: TKey): Integer;
begin
  Result := IndexOf(Key);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPGMap<TKey, TData>.Sort;
type
  TEntries = TOrdered<TEntry, TFPGMap<TKey, TData>>;
var
  Ordered: TEntries;
begin
  Ordered.Base := Pointer(FEntries.Items);
  Ordered.Order := Self;
  TSorter<TEntries>.Sort(Ordered, 0, Count);
end;

function TFPGMap<TKey, TData>.TryGetData(const Key: TKey; out Value: TData): Boolean;
var
  Index: Integer;
begin
  Index := IndexOf(Key);
  Result := Index >= 0;
  if Result then
    Value := Data[Index]
  else
    Value := Default(TData);
end;

constructor TFPGMapObject<TKey, TData>.Create(AFreeObjects: Boolean);
begin
  FFreeObjects := AFreeObjects;
end;
