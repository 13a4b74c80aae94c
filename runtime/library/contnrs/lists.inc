{ Lists of objects and classes, stacks and queues. }

constructor TObjectList.Create(FreeObjects: Boolean);
begin
  FOwnsObjects := FreeObjects;
end;

procedure TObjectList.Notify(Ptr: Pointer; Action: TListNotification);
begin
  if FOwnsObjects and (Action = lnDeleted) then
    TObject(Ptr).Free;
end;

function TObjectList.GetItem(Index: Integer): TObject;
begin
  Result := TObject(Get(Index));
end;

procedure TObjectList.SetItem(Index: Integer; Item: TObject);
begin
  Put(Index, Item);
end;

function TObjectList.Extract(Item: TObject): TObject;
begin
  Result := TObject(inherited Extract(Item));
end;

function TObjectList.FindInstanceOf(Kind: TClass; IsExact: Boolean; Start: Integer): Integer;
var
  Index: Integer;
begin
  for Index := Start to Count - 1 do
    if (Items[Index] is Kind) and (not IsExact or (Items[Index].ClassType = Kind)) then
      Exit(Index);
  Result := -1;
end;

function TObjectList.First: TObject;
begin
  Result := TObject(inherited First);
end;

function TObjectList.Last: TObject;
begin
  Result := TObject(inherited Last);
end;

function TClassList.GetItem(Index: Integer): TClass;
begin
  Result := TClass(Get(Index));
end;

procedure TClassList.SetItem(Index: Integer; Item: TClass);
begin
  Put(Index, Item);
end;

function TOrderedList.AtLeast(ACount: Integer): Boolean;
begin
  Result := Count >= ACount;
end;

function TOrderedList.Count: Integer;
begin
  Result := FItems.Count;
end;

function TOrderedList.Push(Item: Pointer): Pointer;
begin
  FItems.Add(Item);
  Result := Item;
end;

function TOrderedList.Pop: Pointer;
begin
  if Count = 0 then
    Exit(nil);
  Result := PopItem;
end;

function TOrderedList.Peek: Pointer;
begin
  if Count = 0 then
    Exit(nil);
  Result := PeekItem;
end;

function TStack.PeekItem: Pointer;
begin
  Result := FItems.Items[FItems.Count - 1];
end;

function TStack.PopItem: Pointer;
begin
  Dec(FItems.Count);
  Result := FItems.Items[FItems.Count];
end;

function TQueue.PeekItem: Pointer;
begin
  Result := FItems.Items[FItems.Head];
end;

function TQueue.PopItem: Pointer;
begin
  Result := FItems.Take;
end;

function TObjectStack.Push(Item: TObject): TObject;
begin
  Result := TObject(inherited Push(Item));
end;

function TObjectStack.Pop: TObject;
begin
  Result := TObject(inherited Pop);
end;

function TObjectStack.Peek: TObject;
begin
  Result := TObject(inherited Peek);
end;

function TObjectQueue.Push(Item: TObject): TObject;
begin
  Result := TObject(inherited Push(Item));
end;

function TObjectQueue.Pop: TObject;
begin
  Result := TObject(inherited Pop);
end;

function TObjectQueue.Peek: TObject;
begin
  Result := TObject(inherited Peek);
end;
