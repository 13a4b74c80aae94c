{ Stacks and queues. }

constructor TStack<T>.Create;
begin
end;

constructor TStack<T>.Create(Source: TEnumerable<T>);
var
  Item: T;
begin
  for Item in Source do
    Push(Item);
end;

procedure TStack<T>.Push(constref Item: T);
begin
  FItems.Add(Item);
  Notify(Item, cnAdded);
end;

function TStack<T>.Pop: T;
begin
  Result := Take(Count - 1, cnRemoved);
end;

function TStack<T>.Extract: T;
begin
  Result := Take(Count - 1, cnExtracted);
end;

function TStack<T>.Peek: T;
begin
  CheckIndex(Count - 1);
  Result := FItems.Items[Count - 1];
end;

function TQueue<T>.TEnumerator.DoGetCurrent: T;
begin
  Result := FItems.Items[FItems.Slot(FIndex - 1)];
end;

function TQueue<T>.TEnumerator.DoMoveNext: Boolean;
begin
  Result := FIndex < FItems.Count;
  Inc(FIndex);
end;

function TQueue<T>.DoGetEnumerator: TEnumerator<T>;
begin
  Result := TEnumerator.Create;
  TEnumerator(Result).FItems := @FItems;
end;

constructor TQueue<T>.Create;
begin
end;

constructor TQueue<T>.Create(Source: TEnumerable<T>);
var
  Item: T;
begin
  for Item in Source do
    Enqueue(Item);
end;

function TQueue<T>.GetCapacity: SizeInt;
begin
  Result := Length(FItems.Items);
end;

{ The capacity becomes a power of two that holds all the items. }
procedure TQueue<T>.SetCapacity(Value: SizeInt);
var
  Old: TItems;
begin
  Old := FItems;
  FItems := Default(TItems);
  while Capacity < Value do
    FItems.Grow;
  while Old.Count > 0 do
    FItems.Add(Old.Take);
end;

procedure TQueue<T>.TrimExcess;
begin
  Capacity := Count;
end;

destructor TQueue<T>.Destroy;
begin
  Clear;
end;

procedure TQueue<T>.Enqueue(constref Item: T);
begin
  FItems.Add(Item);
  Notify(Item, cnAdded);
end;

function TQueue<T>.Take(Action: TCollectionNotification): T;
begin
  if Count = 0 then
    ArgumentRangeError;
  Result := FItems.Take;
  Notify(Result, Action);
end;

function TQueue<T>.Dequeue: T;
begin
  Result := Take(cnRemoved);
end;

function TQueue<T>.Extract: T;
begin
  Result := Take(cnExtracted);
end;

function TQueue<T>.Peek: T;
begin
  if Count = 0 then
    ArgumentRangeError;
  Result := FItems.Items[FItems.Head];
end;

procedure TQueue<T>.Clear;
begin
  while Count > 0 do
    Dequeue;
end;

constructor TObjectStack<T>.Create(AOwnsObjects: Boolean);
begin
  FOwnsObjects := AOwnsObjects;
end;

constructor TObjectQueue<T>.Create(AOwnsObjects: Boolean);
begin
  FOwnsObjects := AOwnsObjects;
end;
