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

function THashSet<T>.Extract(constref Item: T): T;
begin
  Result := FTable.ExtractPair(Item).Key;
end;

function THashSet<T>.GetCapacity: SizeInt;
begin
  Result := FTable.Capacity;
end;

procedure THashSet<T>.SetCapacity(Value: SizeInt);
begin
  FTable.Capacity := Value;
end;

procedure THashSet<T>.TrimExcess;
begin
  FTable.TrimExcess;
end;

procedure THashSet<T>.Clear;
begin
  FTable.Clear;
end;

destructor TSortedSet<T>.TNode.Destroy;
begin
  while Children.Count > 0 do
    Children.Pop.Free;
end;

{ Moves the upper half into a new node. }
function TSortedSet<T>.TNode.SplitOff: TNode;
var
  Index: SizeInt;
begin
  Result := TNode.Create;
  for Index := MostKeys div 2 to Keys.Count - 1 do
    Result.Keys.Add(Keys.Items[Index]);
  for Index := MostKeys div 2 to Children.Count - 1 do
    Result.Children.Add(Children.Items[Index]);
  Keys.Resize(MostKeys div 2);
  Dec(Children.Count, Result.Children.Count);
end;

procedure TSortedSet<T>.TNode.Adopt(Index: SizeInt; Child: TNode);
begin
  Keys.Insert(Index, Child.Keys.Items[0]);
  Children.Insert(Index, Child);
end;

procedure TSortedSet<T>.TEnumerator.Enter(Node: TNode);
var
  Step: TStep;
begin
  Step.Node := Node;
  Step.Next := 0;
  FPath.Add(Step);
end;

function TSortedSet<T>.TEnumerator.DoGetCurrent: T;
begin
  Result := FCurrent;
end;

function TSortedSet<T>.TEnumerator.DoMoveNext: Boolean;
begin
  while FPath.Count > 0 do
    with FPath.Items[FPath.Count - 1] do
    begin
      Inc(Next);
      if Next > Node.Keys.Count then
        FPath.Pop
      else if Node.Children.Count > 0 then
        Enter(Node.Children.Items[Next - 1])
      else
      begin
        FCurrent := Node.Keys.Items[Next - 1];
        Exit(True);
      end;
    end;
  Result := False;
end;

constructor TSortedSet<T>.Create(const Comparer: IComparer<T>);
begin
  FComparer := Comparer;
  Clear;
end;

constructor TSortedSet<T>.Create(Source: TEnumerable<T>);
begin
  Clear;
  AddRange(Source);
end;

destructor TSortedSet<T>.Destroy;
begin
  FRoot.Free;
end;

procedure TSortedSet<T>.Clear;
begin
  FRoot.Free;
  FRoot := TNode.Create;
  FCount := 0;
end;

function TSortedSet<T>.GetCount: SizeInt;
begin
  Result := FCount;
end;

function TSortedSet<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := TEnumerator.Create;
  TEnumerator(Result).Enter(FRoot);
end;

{ Index is that of the last key that does not come after the item, or -1. }
function TSortedSet<T>.Search(Node: TNode; constref Item: T; out Index: SizeInt): Boolean;
var
  Outcome: TBinarySearchResult;
begin
  Result := TArrayHelper<T>.BinarySearch(Node.Keys.Items, Item, Outcome, FComparer, 0, Node.Keys.Count);
  Index := Outcome.CandidateIndex - Ord(Outcome.CompareResult > 0);
end;

function TSortedSet<T>.Contains(constref Item: T): Boolean;
var
  Node: TNode;
  Index: SizeInt;
begin
  Node := FRoot;
  while not Search(Node, Item, Index) do
    if Node.Children.Holds(Index) then
      Node := Node.Children.Items[Index]
    else
      Exit(False);
  Result := True;
end;

function TSortedSet<T>.AddBelow(Node: TNode; constref Item: T): Boolean;
var
  Index: SizeInt;
  Child: TNode;
begin
  if Search(Node, Item, Index) then
    Exit(False);
  if Node.Children.Count = 0 then
  begin
    Node.Keys.Insert(Index + 1, Item);
    Exit(True);
  end;
  if Index < 0 then
  begin
    Index := 0;
    Node.Keys.Items[0] := Item;
  end;
  Child := Node.Children.Items[Index];
  Result := AddBelow(Child, Item);
  if Child.Keys.Count >= MostKeys then
    Node.Adopt(Index + 1, Child.SplitOff);
end;

function TSortedSet<T>.Add(constref Item: T): Boolean;
var
  Full: TNode;
begin
  Result := AddBelow(FRoot, Item);
  Inc(FCount, Ord(Result));
  if FRoot.Keys.Count < MostKeys then
    Exit;
  Full := FRoot;
  FRoot := TNode.Create;
  FRoot.Adopt(0, Full);
  FRoot.Adopt(1, Full.SplitOff);
end;

function TSortedSet<T>.RemoveBelow(Node: TNode; constref Item: T): Boolean;
var
  Index: SizeInt;
  Child: TNode;
begin
  Result := Search(Node, Item, Index);
  if Node.Children.Holds(Index) then
  begin
    Child := Node.Children.Items[Index];
    Result := RemoveBelow(Child, Item);
    if Child.Keys.Count > 0 then
    begin
      Node.Keys.Items[Index] := Child.Keys.Items[0];
      Exit;
    end;
    Node.Children.Delete(Index, 1);
    Child.Free;
  end;
  if Result then
    Node.Keys.Delete(Index, 1);
end;

function TSortedSet<T>.Remove(constref Item: T): Boolean;
begin
  Result := RemoveBelow(FRoot, Item);
  Dec(FCount, Ord(Result));
end;
