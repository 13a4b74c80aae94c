{ Stacks and queues. }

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
