{ Sets. }

function TCustomSet<T>.AddRange(constref Source: array of T): Boolean;
var
  Index: SizeInt;
begin
  Result := True;
  for Index := 0 to High(Source) do
    Result := Add(Source[Index]) and Result;
end;

function TCustomSet<T>.AddRange(Source: TEnumerable<T>): Boolean;
begin
  Result := AddRange(Source.ToArray);
end;

procedure TCustomSet<T>.UnionWith(Other: TCustomSet<T>);
begin
  AddRange(Other);
end;

procedure TCustomSet<T>.IntersectWith(Other: TCustomSet<T>);
var
  Item: T;
begin
  for Item in ToArray do
    if not Other.Contains(Item) then
      Remove(Item);
end;

procedure TCustomSet<T>.ExceptWith(Other: TCustomSet<T>);
var
  Item: T;
begin
  for Item in Other.ToArray do
    Remove(Item);
end;

procedure TCustomSet<T>.SymmetricExceptWith(Other: TCustomSet<T>);
var
  Item: T;
begin
  for Item in Other.ToArray do
    if not Remove(Item) then
      Add(Item);
end;

constructor THashSet<T>.Create(const Comparer: IEqualityComparer<T>);
begin
  FTable := TTable.Create(Comparer);
end;

constructor THashSet<T>.Create(Source: TEnumerable<T>);
begin
  FTable := TTable.Create;
  AddRange(Source);
end;

destructor THashSet<T>.Destroy;
begin
  FTable.Free;
end;

function THashSet<T>.GetCount: SizeInt;
begin
  Result := FTable.Count;
end;

function THashSet<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := FTable.Keys.GetEnumerator;
end;

function THashSet<T>.Add(constref Item: T): Boolean;
begin
  Result := FTable.TryAdd(Item, Default(TEmptyRecord));
end;

function THashSet<T>.Remove(constref Item: T): Boolean;
var
  Before: SizeInt;
begin
  Before := FTable.Count;
  FTable.Remove(Item);
  Result := FTable.Count < Before;
end;

function THashSet<T>.Contains(constref Item: T): Boolean;
begin
  Result := FTable.ContainsKey(Item);
end;

procedure THashSet<T>.Clear;
begin
  FTable.Clear;
end;

function TSortedSet<T>.TEnumerator.DoGetCurrent: T;
begin
  Result := FCurrent.Item;
end;

function TSortedSet<T>.TEnumerator.DoMoveNext: Boolean;
begin
  while FNext <> nil do
  begin
    FPath.Add(FNext);
    FNext := FNext.Children[False];
  end;
  Result := FPath.Count > 0;
  if not Result then
    Exit;
  FCurrent := FPath.Pop;
  FNext := FCurrent.Children[True];
end;

constructor TSortedSet<T>.Create(const Comparer: IComparer<T>);
begin
  FComparer := Comparer;
end;

constructor TSortedSet<T>.Create(Source: TEnumerable<T>);
begin
  AddRange(Source);
end;

destructor TSortedSet<T>.Destroy;
begin
  Clear;
end;

function TSortedSet<T>.GetCount: SizeInt;
begin
  Result := FCount;
end;

function TSortedSet<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := TEnumerator.Create;
  TEnumerator(Result).FNext := FRoot;
end;

{ The link to the item's node, or else the empty link where it belongs. }
function TSortedSet<T>.LinkTo(constref Item: T): PLink;
var
  Order: Integer;
begin
  Result := @FRoot;
  while Result^ <> nil do
  begin
    Order := TArrayHelper<T>.Order(Item, Result^^.Item, FComparer);
    if Order = 0 then
      Exit;
    Result := @Result^^.Children[Order > 0];
  end;
end;

{ Lifts the child on that side into the node's place. }
procedure TSortedSet<T>.Rotate(var Node: PNode; Side: Boolean);
var
  Child: PNode;
begin
  Child := Node.Children[Side];
  Node.Children[Side] := Child.Children[not Side];
  Child.Children[not Side] := Node;
  Node := Child;
end;

function TSortedSet<T>.AddBelow(var Node: PNode; constref Item: T): Boolean;
var
  Order: Integer;
begin
  if Node = nil then
  begin
    { Knuth's linear congruential generator for MMIX. }
    FSeed := FSeed * 6364136223846793005 + 1442695040888963407;
    Node := AllocMem(SizeOf(TNode));
    Node.Item := Item;
    Node.Priority := FSeed shr 32;
    Exit(True);
  end;
  Order := TArrayHelper<T>.Order(Item, Node.Item, FComparer);
  Result := (Order <> 0) and AddBelow(Node.Children[Order > 0], Item);
  if Result and (Node.Children[Order > 0].Priority > Node.Priority) then
    Rotate(Node, Order > 0);
end;

function TSortedSet<T>.Add(constref Item: T): Boolean;
begin
  Result := AddBelow(FRoot, Item);
  Inc(FCount, Ord(Result));
end;

{ The node sinks until it has at most one child, which takes its place. }
function TSortedSet<T>.Remove(constref Item: T): Boolean;
var
  Link: PLink;
  Node: PNode;
  Side: Boolean;
begin
  Link := LinkTo(Item);
  Node := Link^;
  if Node = nil then
    Exit(False);
  while (Node.Children[False] <> nil) and (Node.Children[True] <> nil) do
  begin
    Side := Node.Children[True].Priority > Node.Children[False].Priority;
    Rotate(Link^, Side);
    Link := @Link^^.Children[not Side];
  end;
  Link^ := Node.Children[Node.Children[False] = nil];
  Dispose(Node);
  Dec(FCount);
  Result := True;
end;

function TSortedSet<T>.Contains(constref Item: T): Boolean;
begin
  Result := LinkTo(Item)^ <> nil;
end;

procedure TSortedSet<T>.DisposeTree(Node: PNode);
begin
  if Node = nil then
    Exit;
  DisposeTree(Node.Children[False]);
  DisposeTree(Node.Children[True]);
  Dispose(Node);
end;

procedure TSortedSet<T>.Clear;
begin
  DisposeTree(FRoot);
  FRoot := nil;
  FCount := 0;
end;
