{ Sorting and searching arrays, and walking over any container. }

class function TArrayHelper<T>.Order(constref Left, Right: T; const Comparer: IComparer<T>): Integer;
begin
  if Comparer = nil then
    Result := TNatural<T>.Compare(Left, Right)
  else
    Result := Comparer.Compare(Left, Right);
end;

class procedure TArrayHelper<T>.Sort(var Values: array of T);
begin
  Sort(Values, nil);
end;

class procedure TArrayHelper<T>.Sort(var Values: array of T; const Comparer: IComparer<T>);
begin
  Sort(Values, Comparer, 0, Length(Values));
end;

class procedure TArrayHelper<T>.Sort(var Values: array of T; const Comparer: IComparer<T>; Index, Count: SizeInt);
type
  TByNature = TOrdered<T, TNatural<T>>;
  TByComparer = TOrdered<T, IComparer<T>>;
var
  ByNature: TByNature;
  ByComparer: TByComparer;
begin
  if (Index < 0) or (Index + Count > Length(Values)) then
    ArgumentRangeError;
  ByNature.Base := Pointer(@Values);
  ByComparer.Base := Pointer(@Values);
  ByComparer.Order := Comparer;
  if Comparer = nil then
    TSorter<TByNature>.Sort(ByNature, Index, Count)
  else
    TSorter<TByComparer>.Sort(ByComparer, Index, Count);
end;

class function TArrayHelper<T>.BinarySearch(const Values: array of T; constref Item: T;
  out FoundIndex: SizeInt): Boolean;
begin
  Result := BinarySearch(Values, Item, FoundIndex, nil);
end;

class function TArrayHelper<T>.BinarySearch(const Values: array of T; constref Item: T; out FoundIndex: SizeInt;
  const Comparer: IComparer<T>): Boolean;
begin
  Result := BinarySearch(Values, Item, FoundIndex, Comparer, 0, Length(Values));
end;

class function TArrayHelper<T>.BinarySearch(const Values: array of T; constref Item: T; out FoundIndex: SizeInt;
  const Comparer: IComparer<T>; Index, Count: SizeInt): Boolean;
var
  Outcome: TBinarySearchResult;
begin
  Result := BinarySearch(Values, Item, Outcome, Comparer, Index, Count);
  FoundIndex := Outcome.FoundIndex;
end;

{ The candidate is the item that was looked at last, and CompareResult tells how it compares to Item. }
class function TArrayHelper<T>.BinarySearch(const Values: array of T; constref Item: T;
  out Outcome: TBinarySearchResult; const Comparer: IComparer<T>; Index, Count: SizeInt): Boolean;
var
  Last, Middle, Comparison: SizeInt;
begin
  if (Index < 0) or (Index + Count > Length(Values)) then
    ArgumentRangeError;
  Last := Index + Count - 1;
  Middle := -1;
  Comparison := -1;
  while (Index <= Last) and (Comparison <> 0) do
  begin
    Middle := (Index + Last) shr 1;
    Comparison := Order(Values[Middle], Item, Comparer);
    if Comparison < 0 then
      Index := Middle + 1
    else
      Last := Middle - 1;
  end;
  Result := Comparison = 0;
  Outcome.FoundIndex := IfThen<SizeInt>(Result, Middle, -1);
  Outcome.CandidateIndex := Middle;
  Outcome.CompareResult := Comparison;
end;

function TEnumerator<T>.MoveNext: Boolean;
begin
  Result := DoMoveNext;
end;

function TEnumerable<T>.GetEnumerator: TEnumerator<T>;
begin
  Result := DoGetEnumerator;
end;

function TEnumerable<T>.ToArray: TArray<T>;
var
  Gathered: TVector<T>;
  Item: T;
begin
  Gathered.Count := 0;
  for Item in Self do
    Gathered.Add(Item);
  Gathered.SetCapacity(Gathered.Count);
  Result := Gathered.Items;
end;

procedure TNotifier<T>.Notify(constref Item: T; Action: TCollectionNotification);
begin
  if Assigned(FOnNotify) then
    FOnNotify(Self, Item, Action);
  if (GetTypeKind(T) = tkClass) and FOwnsObjects and (Action = cnRemoved) then
    TObject(PPointer(@Item)^).Free;
end;
