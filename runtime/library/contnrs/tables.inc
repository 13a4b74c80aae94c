{ The containers that find their items by name. }

destructor TNamedList.Destroy;
begin
  Clear;
end;

procedure TNamedList.Link(Index: Integer);
var
  Bucket: PLongInt;
begin
  Bucket := @FBuckets[FEntries.Items[Index].Hash and High(FBuckets)];
  FEntries.Items[Index].Next := Bucket^;
  Bucket^ := Index + 1;
end;

{ Size is a power of two. }
procedure TNamedList.Rehash(Size: SizeInt);
var
  Index: Integer;
begin
  FBuckets := nil;
  SetLength(FBuckets, Size);
  for Index := 0 to Count - 1 do
    Link(Index);
end;

function TNamedList.GetCount: Integer;
begin
  Result := FEntries.Count;
end;

function TNamedList.GetItem(Index: Integer): T;
begin
  if not FEntries.Holds(Index) then
    ListIndexError(Index);
  Result := FEntries.Items[Index].Item;
end;

procedure TNamedList.SetItem(Index: Integer; Item: T);
begin
  if (Items[Index] <> Item) and FOwnsObjects then
    TObject(Items[Index]).Free;
  FEntries.Items[Index].Item := Item;
end;

function TNamedList.Add(const Name: string; Item: T): Integer;
begin
  Result := Count;
  if Result = Length(FBuckets) then
    Rehash(4 * Result + 16 * Ord(Result = 0));
  FEntries.OpenGap(Result, 1);
  FEntries.Items[Result].Name := Name;
  FEntries.Items[Result].Item := Item;
  FEntries.Items[Result].Hash := HashBytes(PByte(Name), Length(Name));
  Link(Result);
end;

procedure TNamedList.Clear;
var
  Index: Integer;
begin
  if FOwnsObjects then
    for Index := 0 to Count - 1 do
      Items[Index] := nil;
  FEntries.Resize(0);
  FBuckets := nil;
end;

procedure TNamedList.Delete(Index: Integer);
begin
  Items[Index] := nil;
  FEntries.Delete(Index, 1);
  Rehash(Length(FBuckets));
end;

function TNamedList.Find(const Name: string): T;
var
  Index: Integer;
begin
  Index := FindIndexOf(Name);
  if Index < 0 then
    Exit(nil);
  Result := Items[Index];
end;

function TNamedList.FindIndexOf(const Name: string): Integer;
var
  Hash: UInt32;
begin
  if FBuckets = nil then
    Exit(-1);
  Hash := HashBytes(PByte(Name), Length(Name));
  Result := FBuckets[Hash and High(FBuckets)] - 1;
  while (Result >= 0) and ((FEntries.Items[Result].Hash <> Hash) or (FEntries.Items[Result].Name <> Name)) do
    Result := FEntries.Items[Result].Next - 1;
end;

function TNamedList.IndexOf(Item: T): Integer;
var
  Index: Integer;
begin
  for Index := 0 to Count - 1 do
    if Items[Index] = Item then
      Exit(Index);
  Result := -1;
end;

function TNamedList.NameOfIndex(Index: Integer): ShortString;
begin
  GetItem(Index);
  Result := FEntries.Items[Index].Name;
end;

function TNamedList.Remove(Item: T): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

constructor TFPHashObjectList.Create(FreeObjects: Boolean);
begin
  FOwnsObjects := FreeObjects;
end;

constructor THashTable.Create;
begin
  FNodes := specialize TObjectDictionary<string, TNode>.Create([doOwnsValues]);
  FNodes.OnValueNotify := @FreeOwned;
end;

destructor THashTable.Destroy;
begin
  FNodes.Free;
end;

procedure THashTable.FreeOwned(Sender: TObject; constref Node: TNode; Action: TCollectionNotification);
begin
  if FOwnsObjects and (Action = cnRemoved) then
    FreeAndNil(Node.Data);
end;

function THashTable.GetCount: LongWord;
begin
  Result := FNodes.Count;
end;

function THashTable.GetData(const Key: string): T;
var
  Node: TNode;
begin
  if not FNodes.TryGetValue(Key, Node) then
    Exit(Default(T));
  Result := Node.Data;
end;

procedure THashTable.SetData(const Key: string; const Item: T);
var
  Node: TNode;
begin
  if FNodes.TryGetValue(Key, Node) then
    Node.Data := Item
  else
    Add(Key, Item);
end;

procedure THashTable.Add(const Key: string; const Item: T);
var
  Node: TNode;
begin
  Node := TNode.Create;
  Node.FKey := Key;
  Node.Data := Item;
  if FNodes.TryAdd(Key, Node) then
    Exit;
  Node.Free;
  raise EDuplicate.Create('An item with key ' + Key + ' already exists');
end;

procedure THashTable.Clear;
begin
  FNodes.Clear;
end;

procedure THashTable.Delete(const Key: string);
begin
  FNodes.Remove(Key);
end;

function THashTable.Find(const Key: string): THTCustomNode;
var
  Node: TNode;
begin
  FNodes.TryGetValue(Key, Node);
  Result := Node;
end;

function THashTable.IsEmpty: Boolean;
begin
  Result := Count = 0;
end;

function THashTable.Iterate(Method: TIteratorMethod): TNode;
var
  Node: TNode;
  GoesOn: Boolean;
begin
  GoesOn := True;
  for Node in FNodes.Values do
  begin
    Method(Node.Data, Node.Key, GoesOn);
    if not GoesOn then
      Exit(Node);
  end;
  Result := nil;
end;

constructor TFPObjectHashTable.Create(AOwnsObjects: Boolean);
begin
  inherited Create;
  FOwnsObjects := AOwnsObjects;
end;
