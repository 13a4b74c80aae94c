{ Reference-counted blocks: what ansistrings, UnicodeStrings and dynamic arrays have in common.

  Each is a heap block with a header, the elements, and two zero bytes. What the block holds beyond that is spare
  capacity. Size is that of one element. }

const
  ManagedOverhead = SizeOf(TManagedHeader) + 2;

function HeaderOf(Value: Pointer): PManagedHeader; inline;
begin
  Result := PManagedHeader(PByte(Value) - SizeOf(TManagedHeader));
end;

function LengthOf(Value: Pointer): Int64; inline;
begin
  if Value = nil then
    Exit(0);
  Result := HeaderOf(Value)^.Length;
end;

{ Whether Value is the only reference to a block with room for that many bytes of elements. }
function CanHold(Value: Pointer; Bytes: Int64): Boolean; inline;
begin
  Result := (Value <> nil) and (HeaderOf(Value)^.References = 1)
    and (Bytes <= BlockCapacity(HeaderOf(Value)) - ManagedOverhead);
end;

procedure SetCount(Value: Pointer; Count, Size: Int64); inline;
begin
  HeaderOf(Value)^.Length := Count;
  PWord(PByte(Value) + Count * Size)^ := 0;
end;

{ Turns a fresh heap block into a value with one reference. }
function StartManaged(Block: Pointer; Count, Size: Int64): Pointer; inline;
begin
  PManagedHeader(Block)^.References := 1;
  Result := PByte(Block) + SizeOf(TManagedHeader);
  SetCount(Result, Count, Size);
end;

{ The size of the block for Count elements. One that cannot exist comes out larger than any that the heap gives. }
function ManagedBytes(Count, Size: Int64): Int64; inline;
begin
  Result := Count * Size;
  if (MultiplyHigh(Count, Size) <> 0) or (QWord(Result) > MaxBlockSize) then
    Exit(High(Int64));
  Inc(Result, ManagedOverhead);
end;

procedure kpa_retain(Value: Pointer); inline;
begin
  if (Value <> nil) and (HeaderOf(Value)^.References > 0) then
    Inc(HeaderOf(Value)^.References);
end;

procedure DropReference(Value: Pointer; Release: TElementsProc);
var
  Header: PManagedHeader;
begin
  Header := HeaderOf(Value);
  if Header^.References > 1 then
    Dec(Header^.References)
  else if Header^.References = 1 then
  begin
    Header^.References := 0;
    if Assigned(Release) then
      Release(Value, Header^.Length);
    FreeBlock(Header);
  end;
end;

procedure kpa_array_release(Value: Pointer; Release: TElementsProc); inline;
begin
  if Value <> nil then
    DropReference(Value, Release);
end;

{ Kept apart from DropReference, so that the optimiser sees that releasing a string calls no other code. }
procedure DropString(Value: Pointer);
var
  Header: PManagedHeader;
begin
  Header := HeaderOf(Value);
  if Header^.References = 1 then
    FreeBlock(Header)
  else if Header^.References > 1 then
    Dec(Header^.References);
end;

procedure kpa_string_release(Value: Pointer); inline;
begin
  if Value <> nil then
    DropString(Value);
end;

{ Whether Value can take that many bytes, header and all, where it is, without keeping far more than it needs. }
function CanStay(Value: Pointer; Bytes: Int64): Boolean; inline;
begin
  Result := CanHold(Value, Bytes - ManagedOverhead) and (BlockCapacity(HeaderOf(Value)) shr 2 <= Bytes + SmallLimit);
end;

{ The size of the block for a value that goes from OldCount elements to Count. One that grows gets room to spare. }
function RoomyBytes(OldCount, Count, Size: Int64): Int64; inline;
begin
  Result := ManagedBytes(Count, Size);
  if Count > OldCount then
    Result := Larger(Result, (OldCount + OldCount shr 1) * Size + ManagedOverhead);
end;

{ Gives up Old, whose elements have been copied to the Kept first ones of Elements. }
procedure HandOver(Old, Elements: Pointer; Kept: Int64; Retain, Release: TElementsProc); inline;
begin
  if Assigned(Retain) then
    Retain(Elements, Kept);
  kpa_array_release(Old, Release);
end;

{ Gives Target with Added elements from Source in place of the Removed ones from index At, which counts from 0. The
  result is unique. }
function Splice(Target: Pointer; At, Removed: Int64; Source: Pointer; Added, Size: Int64;
  Retain, Release: TElementsProc): Pointer;
var
  OldCount, Count, Head, Tail: Int64;
  Rest: PByte;
begin
  OldCount := LengthOf(Target);
  Count := OldCount - Removed + Added;
  Head := At * Size;
  Tail := (OldCount - At - Removed) * Size;
  Rest := PByte(Target) + Head + Removed * Size;
  if (Count > 0) and CanStay(Target, ManagedBytes(Count, Size))
    and (QWord(PByte(Source) - PByte(Target)) > QWord(OldCount * Size)) then
  begin
    if Assigned(Release) then
      Release(PByte(Target) + Head, Removed);
    MoveBytes(PByte(Target) + Head + Added * Size, Rest, Tail);
    if Added > 0 then
      MoveBytes(PByte(Target) + Head, Source, Added * Size);
    if Assigned(Retain) then
      Retain(PByte(Target) + Head, Added);
    SetCount(Target, Count, Size);
    Exit(Target);
  end;
  Result := nil;
  if Count > 0 then
  begin
    Result := StartManaged(kpa_new(RoomyBytes(OldCount, Count, Size)), Count, Size);
    MoveBytes(Result, Target, Head);
    MoveBytes(PByte(Result) + Head, Source, Added * Size);
    MoveBytes(PByte(Result) + Head + Added * Size, Rest, Tail);
  end;
  HandOver(Target, Result, Count, Retain, Release);
end;

{ Gives Target with Count elements, of which new ones are zero. The result is unique. }
function Resize(Target: Pointer; Count, Size: Int64; Retain, Release: TElementsProc): Pointer;
var
  OldCount: Int64;
begin
  OldCount := LengthOf(Target);
  if (Count > 0) and CanStay(Target, ManagedBytes(Count, Size)) then
  begin
    if Count > OldCount then
      FillBytes(PByte(Target) + OldCount * Size, 0, (Count - OldCount) * Size)
    else if Assigned(Release) then
      Release(PByte(Target) + Count * Size, OldCount - Count);
    SetCount(Target, Count, Size);
    Exit(Target);
  end;
  Result := nil;
  if Count > 0 then
    Result := StartManaged(kpa_new_zeroed(RoomyBytes(OldCount, Count, Size)), Count, Size);
  if Target = nil then
    Exit;
  MoveBytes(Result, Target, Smaller(OldCount, Count) * Size);
  HandOver(Target, Result, Smaller(OldCount, Count), Retain, Release);
end;

function DeletedCount(Count, Index, Wanted: Int64): Int64; inline;
begin
  if Index < 1 then
    Exit(0);
  Result := Larger(Smaller(Wanted, Count - Index + 1), 0);
end;

{ Where, counted from 0, an insertion at Index goes in a string of Count. }
function InsertionPoint(Count, Index: Int64): Int64; inline;
begin
  Result := Smaller(Larger(Index, 1) - 1, Count);
end;

function InsertChars(Target, Chars: Pointer; Count, Index, Size: Int64): Pointer; inline;
begin
  if Count = 0 then
    Exit(Target);
  Result := Splice(Target, InsertionPoint(LengthOf(Target), Index), 0, Chars, Count, Size, nil, nil);
end;

function DeleteChars(Target: Pointer; Index, Wanted, Size: Int64): Pointer; inline;
begin
  Wanted := DeletedCount(LengthOf(Target), Index, Wanted);
  if Wanted = 0 then
    Exit(Target);
  Result := Splice(Target, Index - 1, Wanted, nil, 0, Size, nil, nil);
end;
