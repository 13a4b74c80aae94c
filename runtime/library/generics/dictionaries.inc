{ Dictionaries. }

class function TPair<TKey, TValue>.Create(const AKey: TKey; const AValue: TValue): TPair<TKey, TValue>;
begin
  Result.Key := AKey;
  Result.Value := AValue;
end;

constructor TSlotEnumerator<T>.Create(var Slots; SlotSize, Offset: SizeInt);
begin
  FSlots := @Slots;
  FSlotSize := SlotSize;
  FOffset := Offset;
end;

function TSlotEnumerator<T>.GetCurrent: T;
begin
  Result := PItem(PByte(FSlots^) + (FNext - 1) * FSlotSize + FOffset)^;
end;

{ The table is looked up anew each time, since the loop may make it grow. }
function TSlotEnumerator<T>.MoveNext: Boolean;
var
  Index, Capacity: SizeInt;
begin
  Index := FNext;
  Capacity := Length(TBytes(FSlots^));
  while (Index < Capacity) and (PLongWord(PByte(FSlots^) + Index * FSlotSize)^ = 0) do
    Inc(Index);
  FNext := Index + 1;
  Result := Index < Capacity;
end;

function TSlotEnumerator<T>.DoGetCurrent: T;
begin
  Result := Current;
end;

function TSlotEnumerator<T>.DoMoveNext: Boolean;
begin
  Result := MoveNext;
end;

constructor TSlotCollection<T>.Create(var Slots; var Count: SizeInt; SlotSize, Offset: SizeInt);
begin
  FSlots := @Slots;
  FCount := @Count;
  FSlotSize := SlotSize;
  FOffset := Offset;
end;

function TSlotCollection<T>.GetCount: SizeInt;
begin
  Result := FCount^;
end;

function TSlotCollection<T>.GetEnumerator: TSlotEnumerator<T>;
begin
  Result := TSlotEnumerator<T>.Create(FSlots^, FSlotSize, FOffset);
end;

function TSlotCollection<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := GetEnumerator;
end;

constructor TDictionary<TKey, TValue>.Create(ACapacity: SizeInt; const Comparer: IEqualityComparer<TKey>);
begin
  FComparer := Comparer;
  Capacity := ACapacity;
end;

constructor TDictionary<TKey, TValue>.Create(const Comparer: IEqualityComparer<TKey>);
begin
  FComparer := Comparer;
end;

constructor TDictionary<TKey, TValue>.Create(Source: TEnumerable<TDictionaryPair>);
var
  Pair: TDictionaryPair;
begin
  for Pair in Source do
    Add(Pair);
end;

destructor TDictionary<TKey, TValue>.Destroy;
begin
  Clear;
  FKeys.Free;
  FValues.Free;
end;

procedure TDictionary<TKey, TValue>.KeyNotify(constref Key: TKey; Action: TCollectionNotification);
begin
  if Assigned(FOnKeyNotify) then
    FOnKeyNotify(Self, Key, Action);
  if (GetTypeKind(TKey) = tkClass) and (doOwnsKeys in FOwnerships) and (Action = cnRemoved) then
    TObject(PPointer(@Key)^).Free;
end;

procedure TDictionary<TKey, TValue>.ValueNotify(constref Value: TValue; Action: TCollectionNotification);
begin
  if Assigned(FOnValueNotify) then
    FOnValueNotify(Self, Value, Action);
  if (GetTypeKind(TValue) = tkClass) and (doOwnsValues in FOwnerships) and (Action = cnRemoved) then
    TObject(PPointer(@Value)^).Free;
end;

{ The slot that holds the key, or else the free one where it belongs. }
function TDictionary<TKey, TValue>.Locate(constref Key: TKey; out Hash: UInt32): PSlot;
const
  UsedMark = $80000000;
var
  Wanted: UInt32;
  Index: SizeInt;
begin
  if FSlots = nil then
    Capacity := 1;
  if FComparer = nil then
    Wanted := TNatural<TKey>.GetHashCode(Key) or UsedMark
  else
    Wanted := FComparer.GetHashCode(Key) or UsedMark;
  Hash := Wanted;
  Index := Wanted;
  repeat
    Result := @FSlots[Index and High(FSlots)];
    Inc(Index);
  until (Result.Hash = 0) or (Result.Hash = Wanted) and
    ((FComparer = nil) and TNatural<TKey>.Equals(Result.Pair.Key, Key) or
    (FComparer <> nil) and FComparer.Equals(Result.Pair.Key, Key));
end;

function TDictionary<TKey, TValue>.Find(constref Key: TKey): PSlot;
var
  Hash: UInt32;
begin
  Result := Locate(Key, Hash);
  if Result.Hash = 0 then
    Result := nil;
end;

function TDictionary<TKey, TValue>.GetCapacity: SizeInt;
begin
  Result := Length(FSlots);
end;

{ The pairs move as plain bytes, which leaves the counts of their strings alone. }
procedure TDictionary<TKey, TValue>.SetCapacity(Value: SizeInt);
var
  Old: array of TSlot;
  Size, From, Target: SizeInt;
begin
  Size := 8 * Ord((Value > 0) or (FCount > 0));
  while (Size < Value) or (4 * FCount > 3 * Size) do
    Size := 2 * Size;
  Old := FSlots;
  FSlots := nil;
  SetLength(FSlots, Size);
  for From := 0 to High(Old) do
    if Old[From].Hash <> 0 then
    begin
      Target := Old[From].Hash and (Size - 1);
      while FSlots[Target].Hash <> 0 do
        Target := (Target + 1) and (Size - 1);
      TSwapper<TSlot>.Exchange(Old[From], FSlots[Target]);
    end;
end;

procedure TDictionary<TKey, TValue>.TrimExcess;
begin
  Capacity := FCount;
end;

procedure TDictionary<TKey, TValue>.Occupy(Slot: PSlot; Hash: UInt32; constref Key: TKey; constref Value: TValue);
begin
  if 4 * FCount >= 3 * Length(FSlots) then
  begin
    Capacity := 2 * Length(FSlots);
    Slot := Locate(Key, Hash);
  end;
  Slot.Hash := Hash;
  Slot.Pair.Key := Key;
  Slot.Pair.Value := Value;
  Inc(FCount);
  KeyNotify(Key, cnAdded);
  ValueNotify(Value, cnAdded);
end;

{ Each later pair of the run moves back into the gap, unless that would put it before its own first choice. }
function TDictionary<TKey, TValue>.Vacate(Slot: PSlot; Action: TCollectionNotification): TDictionaryPair;
var
  Gap, Index, Mask: SizeInt;
begin
  Result := Slot.Pair;
  Slot^ := Default(TSlot);
  Dec(FCount);
  Mask := High(FSlots);
  Gap := (PByte(Slot) - PByte(FSlots)) div SizeOf(TSlot);
  Index := (Gap + 1) and Mask;
  while FSlots[Index].Hash <> 0 do
  begin
    if (Index - FSlots[Index].Hash) and Mask >= (Index - Gap) and Mask then
    begin
      TSwapper<TSlot>.Exchange(FSlots[Index], FSlots[Gap]);
      Gap := Index;
    end;
    Index := (Index + 1) and Mask;
  end;
  KeyNotify(Result.Key, Action);
  ValueNotify(Result.Value, Action);
end;

procedure TDictionary<TKey, TValue>.Replace(Slot: PSlot; constref Value: TValue);
var
  Old: TValue;
begin
  Old := Slot.Pair.Value;
  Slot.Pair.Value := Value;
  ValueNotify(Old, cnRemoved);
  ValueNotify(Value, cnAdded);
end;

function TDictionary<TKey, TValue>.TryAdd(constref Key: TKey; constref Value: TValue): Boolean;
var
  Slot: PSlot;
  Hash: UInt32;
begin
  Slot := Locate(Key, Hash);
  Result := Slot.Hash = 0;
  if Result then
    Occupy(Slot, Hash, Key, Value);
end;

procedure TDictionary<TKey, TValue>.Add(constref Key: TKey; constref Value: TValue);
begin
  if not TryAdd(Key, Value) then
    raise EListError.Create('Duplicates not allowed in dictionary');
end;

procedure TDictionary<TKey, TValue>.Add(constref Pair: TDictionaryPair);
begin
  Add(Pair.Key, Pair.Value);
end;

procedure TDictionary<TKey, TValue>.AddOrSetValue(constref Key: TKey; constref Value: TValue);
var
  Slot: PSlot;
  Hash: UInt32;
begin
  Slot := Locate(Key, Hash);
  if Slot.Hash = 0 then
    Occupy(Slot, Hash, Key, Value)
  else
    Replace(Slot, Value);
end;

function TDictionary<TKey, TValue>.GetItem(const Key: TKey): TValue;
var
  Slot: PSlot;
begin
  Slot := Find(Key);
  if Slot = nil then
    raise EListError.Create('Dictionary key does not exist');
  Result := Slot.Pair.Value;
end;

procedure TDictionary<TKey, TValue>.SetItem(const Key: TKey; const Value: TValue);
var
  Slot: PSlot;
begin
  Slot := Find(Key);
  if Slot = nil then
    raise EListError.Create('Item not found');
  Replace(Slot, Value);
end;

{ A free slot holds the default value. }
function TDictionary<TKey, TValue>.TryGetValue(constref Key: TKey; out Value: TValue): Boolean;
var
  Slot: PSlot;
  Hash: UInt32;
begin
  Slot := Locate(Key, Hash);
  Value := Slot.Pair.Value;
  Result := Slot.Hash <> 0;
end;

function TDictionary<TKey, TValue>.ContainsKey(constref Key: TKey): Boolean;
begin
  Result := Find(Key) <> nil;
end;

function TDictionary<TKey, TValue>.ContainsValue(constref Value: TValue): Boolean;
var
  Item: TValue;
begin
  for Item in Values do
    if TNatural<TValue>.Equals(Item, Value) then
      Exit(True);
  Result := False;
end;

procedure TDictionary<TKey, TValue>.Remove(constref Key: TKey);
var
  Slot: PSlot;
begin
  Slot := Find(Key);
  if Slot <> nil then
    Vacate(Slot, cnRemoved);
end;

function TDictionary<TKey, TValue>.ExtractPair(constref Key: TKey): TDictionaryPair;
var
  Slot: PSlot;
begin
  Slot := Find(Key);
  if Slot = nil then
    Exit(Default(TDictionaryPair));
  Result := Vacate(Slot, cnExtracted);
end;

procedure TDictionary<TKey, TValue>.Clear;
var
  Old: array of TSlot;
  Index: SizeInt;
begin
  Old := FSlots;
  FSlots := nil;
  FCount := 0;
  for Index := 0 to High(Old) do
    if Old[Index].Hash <> 0 then
    begin
      KeyNotify(Old[Index].Pair.Key, cnRemoved);
      ValueNotify(Old[Index].Pair.Value, cnRemoved);
    end;
end;

function TDictionary<TKey, TValue>.GetEnumerator: TPairEnumerator;
begin
  Result := TPairEnumerator.Create(FSlots, SizeOf(TSlot), SizeInt(@PSlot(nil).Pair));
end;

function TDictionary<TKey, TValue>.DoGetEnumerator: TEnumerator<TDictionaryPair>;
begin
  Result := GetEnumerator;
end;

function TDictionary<TKey, TValue>.GetKeys: TKeyCollection;
begin
  if FKeys = nil then
    FKeys := TKeyCollection.Create(FSlots, FCount, SizeOf(TSlot), SizeInt(@PSlot(nil).Pair.Key));
  Result := FKeys;
end;

function TDictionary<TKey, TValue>.GetValues: TValueCollection;
begin
  if FValues = nil then
    FValues := TValueCollection.Create(FSlots, FCount, SizeOf(TSlot), SizeInt(@PSlot(nil).Pair.Value));
  Result := FValues;
end;

constructor TObjectDictionary<TKey, TValue>.Create(Ownerships: TDictionaryOwnerships; ACapacity: SizeInt);
begin
  FOwnerships := Ownerships;
  Capacity := ACapacity;
end;

constructor TObjectDictionary<TKey, TValue>.Create(Ownerships: TDictionaryOwnerships;
  const Comparer: IEqualityComparer<TKey>);
begin
  FOwnerships := Ownerships;
  FComparer := Comparer;
end;
