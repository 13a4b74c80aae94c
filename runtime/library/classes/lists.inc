{ Lists of pointers and interfaces. }

constructor TFPListEnumerator.Create(List: TFPList);
begin
  FList := List;
  FIndex := -1;
end;

function TFPListEnumerator.GetCurrent: Pointer;
begin
  Result := FList[FIndex];
end;

function TFPListEnumerator.MoveNext: Boolean;
begin
  Inc(FIndex);
  Result := FIndex < FList.Count;
end;

destructor TFPList.Destroy;
begin
  Clear;
end;

procedure TFPList.Notify(Ptr: Pointer; Action: TListNotification);
begin
end;

{ Only a descendant can care. }
procedure TFPList.Announce(Item: Pointer; Action: TListNotification);
begin
  if (ClassType <> TFPList) and (Item <> nil) then
    Notify(Item, Action);
end;

procedure TFPList.CheckIndex(Index: Integer);
begin
  if not FItems.Holds(Index) then
    ListIndexError(Index);
end;

function TFPList.GetCount: Integer;
begin
  Result := FItems.Count;
end;

procedure TFPList.SetCount(Value: Integer);
begin
  if Value < 0 then
    ListIndexError(Value);
  if (ClassType <> TFPList) and (ClassType <> TList) then
    while Count > Value do
      Announce(FItems.Pop, lnDeleted);
  FItems.Resize(Value);
end;

function TFPList.GetCapacity: Integer;
begin
  Result := Length(FItems.Items);
end;

procedure TFPList.SetCapacity(Value: Integer);
begin
  FItems.SetCapacity(Value);
end;

function TFPList.GetList: PPointerList;
begin
  Result := Pointer(FItems.Items);
end;

function TFPList.Get(Index: Integer): Pointer;
begin
  CheckIndex(Index);
  Result := FItems.Items[Index];
end;

procedure TFPList.Put(Index: Integer; Item: Pointer);
var
  Old: Pointer;
begin
  Old := Get(Index);
  FItems.Items[Index] := Item;
  if Old = Item then
    Exit;
  Announce(Old, lnDeleted);
  Announce(Item, lnAdded);
end;

function TFPList.Add(Item: Pointer): Integer;
begin
  Result := FItems.Add(Item);
  Announce(Item, lnAdded);
end;

procedure TFPList.AddList(Source: TFPList);
var
  Index: Integer;
begin
  for Index := 0 to Source.Count - 1 do
    Add(Source[Index]);
end;

procedure TFPList.Assign(Source: TFPList);
begin
  Clear;
  AddList(Source);
end;

procedure TFPList.Clear;
begin
  SetCount(0);
  SetCapacity(0);
end;

function TFPList.Take(Index: Integer; Action: TListNotification): Pointer;
begin
  Result := Get(Index);
  FItems.Delete(Index, 1);
  Announce(Result, Action);
end;

procedure TFPList.Delete(Index: Integer);
begin
  Take(Index, lnDeleted);
end;

function TFPList.Extract(Item: Pointer): Pointer;
var
  Index: Integer;
begin
  Index := IndexOf(Item);
  if Index < 0 then
    Exit(nil);
  Result := Take(Index, lnExtracted);
end;

function TFPList.Remove(Item: Pointer): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;

procedure TFPList.Exchange(Index1, Index2: Integer);
begin
  CheckIndex(Index1);
  CheckIndex(Index2);
  FItems.Exchange(Index1, Index2);
end;

function TFPList.First: Pointer;
begin
  if Count = 0 then
    Exit(nil);
  Result := Get(0);
end;

function TFPList.Last: Pointer;
begin
  if Count = 0 then
    Exit(nil);
  Result := Get(Count - 1);
end;

procedure TFPList.ForEachCall(Callback: TListCallback; Argument: Pointer);
var
  Item: Pointer;
begin
  for Item in Self do
    if Item <> nil then
      Callback(Item, Argument);
end;

procedure TFPList.ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
var
  Item: Pointer;
begin
  for Item in Self do
    if Item <> nil then
      Callback(Item, Argument);
end;

function TFPList.GetEnumerator: TFPListEnumerator;
begin
  Result := TFPListEnumerator.Create(Self);
end;

function TFPList.IndexOf(Item: Pointer): Integer;
begin
  Result := IndexQWord(List^, Count, QWord(Item));
end;

procedure TFPList.Insert(Index: Integer; Item: Pointer);
begin
  if Index <> Count then
    CheckIndex(Index);
  FItems.Insert(Index, Item);
  Announce(Item, lnAdded);
end;

procedure TFPList.Move(CurIndex, NewIndex: Integer);
begin
  CheckIndex(CurIndex);
  CheckIndex(NewIndex);
  FItems.Relocate(CurIndex, NewIndex);
end;

procedure TFPList.Pack;
var
  Index, Kept: Integer;
begin
  Kept := 0;
  for Index := 0 to Count - 1 do
  begin
    List^[Kept] := List^[Index];
    Inc(Kept, Ord(List^[Index] <> nil));
  end;
  FItems.Resize(Kept);
end;

type
  TPointerOrder = record
    Compare: TListSortCompare;
  end;
  TOrderedPointers = specialize TOrdered<Pointer, TPointerOrder>;

procedure TFPList.Sort(Compare: TListSortCompare);
var
  Ordered: TOrderedPointers;
begin
  Ordered.Base := Pointer(List);
  Ordered.Order.Compare := Compare;
  specialize TSorter<TOrderedPointers>.Sort(Ordered, 0, Count);
end;

constructor TInterfaceListEnumerator.Create(List: TInterfaceList);
begin
  FList := List;
end;

function TInterfaceListEnumerator.GetCurrent: IUnknown;
begin
  Result := FList[FNext - 1];
end;

function TInterfaceListEnumerator.MoveNext: Boolean;
begin
  Result := FNext < FList.Count;
  Inc(FNext);
end;

function TInterfaceList.GetCount: Integer;
begin
  Result := FItems.Count;
end;

function TInterfaceList.Get(Index: Integer): IUnknown;
begin
  if not FItems.Holds(Index) then
    ListIndexError(Index);
  Result := FItems.Items[Index];
end;

procedure TInterfaceList.Put(Index: Integer; const Item: IUnknown);
begin
  Get(Index);
  FItems.Items[Index] := Item;
end;

function TInterfaceList.Add(const Item: IUnknown): Integer;
begin
  Result := FItems.Add(Item);
end;

procedure TInterfaceList.Clear;
begin
  FItems.Resize(0);
end;

procedure TInterfaceList.Delete(Index: Integer);
begin
  Get(Index);
  FItems.Delete(Index, 1);
end;

function TInterfaceList.First: IUnknown;
begin
  Result := Items[0];
end;

function TInterfaceList.Last: IUnknown;
begin
  Result := Items[Count - 1];
end;

function TInterfaceList.GetEnumerator: TInterfaceListEnumerator;
begin
  Result := TInterfaceListEnumerator.Create(Self);
end;

procedure TInterfaceList.Insert(Index: Integer; const Item: IUnknown);
begin
  if (Index < 0) or (Index > Count) then
    ListIndexError(Index);
  FItems.Insert(Index, Item);
end;

function TInterfaceList.IndexOf(const Item: IUnknown): Integer;
begin
  Result := IndexQWord(Pointer(FItems.Items)^, Count, QWord(Pointer(Item)));
end;

function TInterfaceList.Remove(const Item: IUnknown): Integer;
begin
  Result := IndexOf(Item);
  if Result >= 0 then
    Delete(Result);
end;
