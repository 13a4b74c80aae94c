{ The storage and the sort that all the library's containers are built on. Programs do not use this unit. }
unit ListSupport;
{$mode delphi}{$R-}{$Q-}{$pointermath on}

interface

type
  { A growing array. It checks no index. The slots past Count hold nothing that needs releasing. }
  TVector<T> = record
    Items: array of T;
    Count: SizeInt;
    procedure Grow;
    procedure SetCapacity(Capacity: SizeInt);
    { New items are zero. }
    procedure Resize(NewCount: SizeInt);
    function Holds(Index: SizeInt): Boolean; inline;
    function Add(const Item: T): SizeInt; inline;
    procedure OpenGap(Index, Size: SizeInt);
    procedure Insert(Index: SizeInt; Item: T);
    procedure Delete(Index, Size: SizeInt);
    function Pop: T; inline;
    procedure Exchange(A, B: SizeInt); inline;
    procedure Relocate(From, Target: SizeInt);
  end;

  { A queue in a circular array whose length is a power of two. }
  TRing<T> = record
    Items: array of T;
    Head, Count: SizeInt;
    procedure Grow;
    function Slot(Index: SizeInt): SizeInt; inline;
    procedure Add(const Item: T); inline;
    function Take: T; inline;
  end;

  { Introsort: Hoare's quicksort around the middle item, and heapsort where that goes too deep. TItems has Compare and
    Exchange, both by index. A comparison that contradicts itself gives some order, and never a wild index. }
  TSorter<TItems> = record
    class procedure SiftDown(var Items: TItems; First, Parent, Count: SizeInt); static;
    class procedure HeapSort(var Items: TItems; First, Count: SizeInt); static;
    class procedure Swap(var Items: TItems; Left, Right: SizeInt; var Pivot: SizeInt); static; inline;
    class procedure PartitionEnds(var Items: TItems; var Left, Right, Pivot: SizeInt); static; inline;
    class procedure QuickSort(var Items: TItems; First, Last, Depth: SizeInt); static;
    class procedure Sort(var Items: TItems; First, Count: SizeInt); static;
  end;

  { Items in memory, in the order of Order.Compare(Left, Right). }
  TOrdered<T, TOrder> = record
  type
    PItem = ^T;
  var
    Base: PItem;
    Order: TOrder;
    function Compare(A, B: SizeInt): Integer; inline;
    procedure Exchange(A, B: SizeInt); inline;
  end;

  TSwapper<T> = record
    class procedure Exchange(var A, B: T); static; inline;
  end;

procedure ListIndexError(Index: SizeInt);

implementation

uses
  SysUtils;

procedure ListIndexError(Index: SizeInt);
begin
  raise EListError.Create('List index (' + IntToStr(Index) + ') out of bounds');
end;

{ Managed values change places as plain bytes, which leaves their counts alone. }
class procedure TSwapper<T>.Exchange(var A, B: T);
var
  Item: T;
  Offset: SizeInt;
  Bits: Pointer;
begin
  if not IsManagedType(T) or (SizeOf(T) mod SizeOf(Pointer) <> 0) then
  begin
    Item := A;
    A := B;
    B := Item;
  end
  else
    for Offset := 0 to SizeOf(T) div SizeOf(Pointer) - 1 do
    begin
      Bits := PPointer(@A)[Offset];
      PPointer(@A)[Offset] := PPointer(@B)[Offset];
      PPointer(@B)[Offset] := Bits;
    end;
end;

procedure TVector<T>.Grow;
begin
  if Length(Items) < 4 then
    SetLength(Items, 4)
  else
    SetLength(Items, Length(Items) + Length(Items) div 2);
end;

procedure TVector<T>.SetCapacity(Capacity: SizeInt);
begin
  if Capacity >= Count then
    SetLength(Items, Capacity);
end;

procedure TVector<T>.Resize(NewCount: SizeInt);
begin
  if NewCount > Count then
    OpenGap(Count, NewCount - Count)
  else
    Delete(NewCount, Count - NewCount);
end;

function TVector<T>.Holds(Index: SizeInt): Boolean;
begin
  Result := SizeUInt(Index) < SizeUInt(Count);
end;

{ Item may be one of Items, so it is copied before they move. }
function TVector<T>.Add(const Item: T): SizeInt;
begin
  Result := Count;
  if Result = Length(Items) then
    Insert(Result, Item)
  else
  begin
    Items[Result] := Item;
    Count := Result + 1;
  end;
end;

procedure TVector<T>.OpenGap(Index, Size: SizeInt);
begin
  if Size = 0 then
    Exit;
  if Count + Size > Length(Items) then
    Grow;
  if Count + Size > Length(Items) then
    SetLength(Items, Count + Size);
  if Index < Count then
    Move(Items[Index], Items[Index + Size], (Count - Index) * SizeOf(T));
  FillChar(Items[Index], Size * SizeOf(T), 0);
  Inc(Count, Size);
end;

procedure TVector<T>.Insert(Index: SizeInt; Item: T);
begin
  OpenGap(Index, 1);
  Items[Index] := Item;
end;

procedure TVector<T>.Delete(Index, Size: SizeInt);
var
  Slot: SizeInt;
begin
  if IsManagedType(T) then
    for Slot := Index to Index + Size - 1 do
      Items[Slot] := Default(T);
  Dec(Count, Size);
  if (Index = Count) or (Size = 0) then
    Exit;
  Move(Items[Index + Size], Items[Index], (Count - Index) * SizeOf(T));
  if IsManagedType(T) then
    FillChar(Items[Count], Size * SizeOf(T), 0);
end;

function TVector<T>.Pop: T;
begin
  Dec(Count);
  Result := Items[Count];
  if IsManagedType(T) then
    Items[Count] := Default(T);
end;

procedure TVector<T>.Exchange(A, B: SizeInt);
begin
  TSwapper<T>.Exchange(Items[A], Items[B]);
end;

procedure TVector<T>.Relocate(From, Target: SizeInt);
var
  Item: T;
begin
  Item := Items[From];
  Delete(From, 1);
  Insert(Target, Item);
end;

{ The ring is full, so the items before Head are its last ones. }
procedure TRing<T>.Grow;
begin
  SetLength(Items, 2 * Count + 4 * Ord(Count = 0));
  Move(Items[0], Items[Count], Head * SizeOf(T));
  FillChar(Items[0], Head * SizeOf(T), 0);
end;

function TRing<T>.Slot(Index: SizeInt): SizeInt;
begin
  Result := (Head + Index) and (Length(Items) - 1);
end;

procedure TRing<T>.Add(const Item: T);
begin
  if Count = Length(Items) then
    Grow;
  Items[Slot(Count)] := Item;
  Inc(Count);
end;

function TRing<T>.Take: T;
begin
  Result := Items[Head];
  if IsManagedType(T) then
    Items[Head] := Default(T);
  Head := Slot(1);
  Dec(Count);
end;

class procedure TSorter<TItems>.SiftDown(var Items: TItems; First, Parent, Count: SizeInt);
var
  Child: SizeInt;
begin
  while 2 * Parent + 1 < Count do
  begin
    Child := 2 * Parent + 1;
    if (Child + 1 < Count) and (Items.Compare(First + Child, First + Child + 1) < 0) then
      Inc(Child);
    if Items.Compare(First + Parent, First + Child) >= 0 then
      Exit;
    Items.Exchange(First + Parent, First + Child);
    Parent := Child;
  end;
end;

class procedure TSorter<TItems>.HeapSort(var Items: TItems; First, Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := Count div 2 - 1 downto 0 do
    SiftDown(Items, First, Index, Count);
  for Index := Count - 1 downto 1 do
  begin
    Items.Exchange(First, First + Index);
    SiftDown(Items, First, 0, Index);
  end;
end;

{ The pivot moves with its item. }
class procedure TSorter<TItems>.Swap(var Items: TItems; Left, Right: SizeInt; var Pivot: SizeInt);
begin
  Items.Exchange(Left, Right);
  Pivot := Pivot xor ((Left xor Right) and -(Ord(Pivot = Left) or Ord(Pivot = Right)));
end;

{ Makes the same swaps as the plain loop, until few items are left between Left and Right. It notes the misplaced items
  of a block in a mask, and so does not branch on each comparison (Edelkamp and Weiss, BlockQuicksort). }
class procedure TSorter<TItems>.PartitionEnds(var Items: TItems; var Left, Right, Pivot: SizeInt);
const
  FewItems = 8;
var
  LeftMask, RightMask: QWord;
  LeftBase, RightBase, Size, Offset: SizeInt;
begin
  LeftMask := 0;
  RightMask := 0;
  LeftBase := Left;
  RightBase := Right;
  while Right - Left >= FewItems do
  begin
    Size := IfThen<SizeInt>(Right - Left > 128, 64, (Right - Left) shr 1);
    if LeftMask = 0 then
    begin
      LeftBase := Left;
      Inc(Left, Size);
      for Offset := 0 to Size - 1 do
        Inc(LeftMask, QWord(Items.Compare(LeftBase + Offset, Pivot) >= 0) shl Offset);
    end;
    if RightMask = 0 then
    begin
      RightBase := Right;
      Dec(Right, Size);
      for Offset := 0 to Size - 1 do
        Inc(RightMask, QWord(Items.Compare(RightBase - Offset, Pivot) <= 0) shl Offset);
    end;
    while (LeftMask <> 0) and (RightMask <> 0) do
    begin
      Swap(Items, LeftBase + BsfQWord(LeftMask), RightBase - BsfQWord(RightMask), Pivot);
      LeftMask := LeftMask and (LeftMask - 1);
      RightMask := RightMask and (RightMask - 1);
    end;
  end;
  if LeftMask <> 0 then
    Left := LeftBase + BsfQWord(LeftMask);
  if RightMask <> 0 then
    Right := RightBase - BsfQWord(RightMask);
end;

class procedure TSorter<TItems>.QuickSort(var Items: TItems; First, Last, Depth: SizeInt);
var
  Left, Right, Pivot: SizeInt;
begin
  while First < Last do
  begin
    if Depth = 0 then
    begin
      HeapSort(Items, First, Last - First + 1);
      Exit;
    end;
    Dec(Depth);
    Left := First;
    Right := Last;
    Pivot := (First + Last) shr 1;
    PartitionEnds(Items, Left, Right, Pivot);
    repeat
      while (Left < Last) and (Items.Compare(Left, Pivot) < 0) do
        Inc(Left);
      while (Right > First) and (Items.Compare(Right, Pivot) > 0) do
        Dec(Right);
      if Left > Right then
        Break;
      Swap(Items, Left, Right, Pivot);
      Inc(Left);
      Dec(Right);
    until Left > Right;
    if First < Right then
      QuickSort(Items, First, Right, Depth);
    First := Left;
  end;
end;

class procedure TSorter<TItems>.Sort(var Items: TItems; First, Count: SizeInt);
begin
  if Count > 1 then
    QuickSort(Items, First, First + Count - 1, 3 * BsrQWord(Count) + 8);
end;

function TOrdered<T, TOrder>.Compare(A, B: SizeInt): Integer;
begin
  Result := Order.Compare(Base[A], Base[B]);
end;

procedure TOrdered<T, TOrder>.Exchange(A, B: SizeInt);
begin
  TSwapper<T>.Exchange(Base[A], Base[B]);
end;

end.
