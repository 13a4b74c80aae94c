{ A mark-and-sweep collector that moves nothing.

  An object is a header and its fields, one word each. The header is the address of the object's shape, which holds
  its size and its pointer map; the lowest bit is the mark. A page holds objects of one shape, and the header of a free
  one leads to the next. The roots are the shadow stack up to the place that compiled code passes along.

  A collection comes when as much has been allocated as the last one had to look at, so the time for all of them is
  linear in what the program allocates. }

const
  PageBytes = 16 * 1024;
  { Small enough for short-lived objects to stay in the cache. }
  LeastAllowance = 512 * 1024;
  Marked = 1;
  { The P-machine counts the whole shadow stack against its limit on memory. }
  MostRoots = {$ifdef PMACHINE} 2 {$else} 8 {$endif} * 1024 * 1024;

type
  PShape = ^TShape;
  TShape = record
    Free: PInt64;
    FieldCount: Int64;
    { The fields that hold objects, counted from 1, and then a 0. }
    PointerFields: array[0..0] of Int64;
  end;

  PPage = ^TPage;
  TPage = record
    Next: PPage;
    Shape: PShape;
    Stop: PInt64;
    Objects: array[0..0] of Int64;
  end;

var
  FunRoots: array[0..MostRoots - 1] of Pointer;
  Pages: PPage;
  { How many more bytes of new pages there may be before the next collection. }
  Allowance: Int64 = LeastAllowance;
  { Objects that are marked, but whose fields are not. }
  Pending: array of PInt64;
  PendingCount: Int64;

procedure Visit(Item: PInt64); inline;
begin
  if Item^ and Marked <> 0 then
    Exit;
  if PendingCount = Length(Pending) then
    SetLength(Pending, 2 * PendingCount + 1024);
  Item^ := Item^ or Marked;
  Pending[PendingCount] := Item;
  Inc(PendingCount);
end;

procedure MarkFrom(Root: PInt64);
var
  Item, Field: PInt64;
begin
  Visit(Root);
  while PendingCount > 0 do
  begin
    Dec(PendingCount);
    Item := Pending[PendingCount];
    Field := @PShape(Item^ - Marked)^.PointerFields[0];
    while Field^ <> 0 do
    begin
      Visit(PInt64(Item[Field^]));
      Inc(Field);
    end;
  end;
end;

{ Clears the page's marks. If any was set or Keep is, puts the other objects on their shape's list and gives True. }
function SweepPage(Page: PPage; Keep: Boolean): Boolean;
var
  Item, Free, First: PInt64;
  Words: Int64;
begin
  Result := Keep;
  Words := Page^.Shape^.FieldCount + 1;
  Free := Page^.Shape^.Free;
  First := @Page^.Objects[0];
  Item := Page^.Stop;
  repeat
    Dec(Item, Words);
    if not Keep and (Item^ and Marked <> 0) then
    begin
      Dec(Item^, Marked);
      Result := True;
    end
    else
    begin
      Item^ := Int64(Free);
      Free := Item;
    end;
  until Item = First;
  if Result then
    Page^.Shape^.Free := Free;
end;

procedure Collect(Top: PPointer);
var
  Index: Int64;
  Link: ^PPage;
  Page: PPage;
begin
  for Index := 0 to Top - PPointer(@FunRoots[0]) - 1 do
    MarkFrom(FunRoots[Index]);
  Page := Pages;
  while Page <> nil do
  begin
    Page^.Shape^.Free := nil;
    Page := Page^.Next;
  end;
  Allowance := LeastAllowance + (PByte(Top) - PByte(@FunRoots[0]));
  Link := @Pages;
  while Link^ <> nil do
  begin
    Page := Link^;
    if SweepPage(Page, False) then
    begin
      Inc(Allowance, PByte(Page^.Stop) - PByte(Page));
      Link := @Page^.Next;
    end
    else
    begin
      Link^ := Page^.Next;
      FreeMem(Page);
    end;
  end;
end;

procedure AddPage(Shape: PShape);
var
  Page: PPage;
  Bytes: Int64;
begin
  Bytes := (Shape^.FieldCount + 1) * SizeOf(Int64);
  Bytes := Bytes * (1 + (PageBytes - SizeOf(TPage) - Bytes) div Bytes);
  Page := GetMem(SizeOf(TPage) + Bytes);
  Page^.Next := Pages;
  Page^.Shape := Shape;
  Page^.Stop := PInt64(PByte(@Page^.Objects[0]) + Bytes);
  Pages := Page;
  Dec(Allowance, Bytes);
  SweepPage(Page, True);
end;

{ Gives the first free object of a shape whose list was empty. }
function FunRefill(Shape: PShape; Top: PPointer): PInt64; noinline; public name 'fun_refill';
begin
  if Allowance <= 0 then
    Collect(Top);
  if Shape^.Free = nil then
    AddPage(Shape);
  Result := Shape^.Free;
end;
