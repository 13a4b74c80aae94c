{ The heap: one free list for each size class, over pages that it keeps. Large blocks go back to the system.

  A small block that is freed waits on a list of its own page, and a class uses up one page's list before it takes the
  next. So blocks that are made together lie together, however the program has mixed them before.

  The word before a block holds its capacity while it is in use. In a free block it holds the complement of the next
  block on the list, which is negative, so a second Dispose is noticed and the contents stay as they were. }

const
  { Small classes are eight bytes apart. Above them come four classes for each doubling. }
  SmallLimit = 512;
  SmallClasses = SmallLimit div 8;
  MediumLimit = 256 * 1024;
  LastClass = SmallClasses + 4 * 9;
  PageSize = 4096;
  ChunkSize = 1024 * 1024;
  { A heap that outgrows its first chunk is worth huge pages. }
  LaterChunkSize = 4 * ChunkSize;
  OsGranule = 65536;
  LargeHeader = 16;
  MaxBlockSize = Int64(1) shl 46;
  { A few freed large blocks are held back, since fresh pages cost far more than used ones. }
  SpareLargeCount = 4;
  SpareLargeLimit = 16 * 1024 * 1024;

type
  PPage = ^TPage;
  TPage = record
    Freed: Pointer;
    Next: PPage;
  end;

var
  FreeBlocks: array[0..LastClass] of Pointer;
  { For each class, the pages that have freed blocks. }
  RoomyPages: array[0..LastClass] of PPage;
  ChunkNext: PByte;
  ChunkLeft: Int64;
  SpareLarge: array[0..SpareLargeCount - 1] of record
    Block: Pointer;
    Capacity: Int64;
  end;
  NextSpareLarge: Int64;
  { All that is in use or on a free list. The fast paths count nothing. }
  CarvedBlocks, CarvedBytes, PeakCarvedBytes: Int64;

function BlockCapacity(Block: Pointer): Int64; inline;
begin
  Result := PInt64(Block)[-1];
end;

function SizeClassOf(Size: Int64): Int64; inline;
var
  Shift: Int64;
begin
  if Size <= SmallLimit then
    Exit((Size + 7) shr 3);
  Shift := 61 - LeadingZeros(Size - 1);
  Result := SmallClasses - 3 + 4 * (Shift - 7) + (Size - 1) shr Shift;
end;

function ClassCapacity(SizeClass: Int64): Int64; inline;
begin
  if SizeClass <= SmallClasses then
    Exit(SizeClass * 8);
  Dec(SizeClass, SmallClasses);
  Result := (4 + SizeClass and 3) shl (7 + SizeClass shr 2);
end;

function OutOfMemory(Size: Int64): Pointer; cold;
begin
  if not ReturnNilIfGrowHeapFails then
    RaiseError(ErrorOutOfMemory, 'out of memory for a block of % bytes', Size);
  Result := nil;
end;

procedure CountCarved(Blocks, Bytes: Int64); inline;
begin
  Inc(CarvedBlocks, Blocks);
  Inc(CarvedBytes, Bytes);
  PeakCarvedBytes := Larger(PeakCarvedBytes, CarvedBytes);
end;

function AllocateLarge(Size: Int64; Zeroed: Boolean): Pointer; cold;
var
  Index, Capacity: Int64;
begin
  if QWord(Size) > MaxBlockSize then
    Exit(OutOfMemory(Size));
  Result := nil;
  for Index := 0 to SpareLargeCount - 1 do
  begin
    Capacity := SpareLarge[Index].Capacity;
    if (Capacity >= Size) and (Capacity <= 2 * Size) then
    begin
      Result := SpareLarge[Index].Block;
      SpareLarge[Index].Capacity := 0;
      if Zeroed then
        FillBytes(Result, 0, Size);
      Break;
    end;
  end;
  if Result = nil then
  begin
    Capacity := (Size + LargeHeader + OsGranule - 1) and -OsGranule - LargeHeader;
    Result := OsAllocate(Capacity + LargeHeader);
    if Result = nil then
      Exit(OutOfMemory(Size));
    Result := PByte(Result) + LargeHeader;
  end;
  PInt64(Result)[-1] := Capacity;
  CountCarved(1, Capacity);
end;

{ Makes sure that the current chunk has that many bytes left. }
function ReserveInChunk(Bytes: Int64): Boolean;
var
  Chunk: PByte;
  Growth: Int64;
begin
  Result := ChunkLeft >= Bytes;
  if Result then
    Exit;
  Growth := LaterChunkSize;
  if ChunkNext = nil then
    Growth := ChunkSize;
  Chunk := OsAllocate(Growth);
  Result := Chunk <> nil;
  if Result then
  begin
    ChunkNext := Chunk;
    ChunkLeft := Growth;
  end;
end;

function NextFree(Block: Pointer): Pointer; inline;
begin
  Result := Pointer(not PInt64(Block)[-1]);
end;

procedure PushFree(var List: Pointer; Block: Pointer); inline;
begin
  PInt64(Block)[-1] := not Int64(List);
  List := Block;
end;

{ Takes Block, which is first on the free list of its class. }
procedure PopFree(Block: Pointer; SizeClass, Capacity: Int64); inline;
begin
  FreeBlocks[SizeClass] := NextFree(Block);
  PInt64(Block)[-1] := Capacity;
end;

{ Gives a list of new blocks, or nil: a page of small ones from the top of the chunk, or a medium one from its bottom. }
function Carve(Capacity: Int64): Pointer; cold;
var
  Start, Place: PByte;
  Bytes: Int64;
begin
  Result := nil;
  Bytes := Capacity + 8;
  if Capacity <= SmallLimit then
    Bytes := PageSize;
  if not ReserveInChunk(Bytes) then
    Exit;
  Dec(ChunkLeft, Bytes);
  Start := ChunkNext;
  if Capacity <= SmallLimit then
  begin
    Start := ChunkNext + ChunkLeft + SizeOf(TPage);
    Dec(Bytes, SizeOf(TPage));
  end
  else
    Inc(ChunkNext, Bytes);
  Place := Start + Bytes - Capacity;
  repeat
    PushFree(Result, Place);
    CountCarved(1, Capacity);
    Dec(Place, Capacity + 8);
  until Place < Start + 8;
end;

{ Any request but one for a small block whose free list has one. }
function AllocateSlowly(Size: Int64): Pointer; noinline;
var
  SizeClass: Int64;
  Page: PPage;
begin
  if QWord(Size) > MediumLimit then
    Exit(AllocateLarge(Size, False));
  SizeClass := SizeClassOf(Size);
  Result := FreeBlocks[SizeClass];
  Page := RoomyPages[SizeClass];
  if Page <> nil then
  begin
    RoomyPages[SizeClass] := Page^.Next;
    Result := Page^.Freed;
    Page^.Freed := nil;
  end
  else if Result = nil then
  begin
    Result := Carve(ClassCapacity(SizeClass));
    if Result = nil then
      Exit(OutOfMemory(Size));
  end;
  PopFree(Result, SizeClass, ClassCapacity(SizeClass));
end;

function kpa_new(Size: Int64): Pointer; inline;
var
  SizeClass: Int64;
begin
  if QWord(Size) <= SmallLimit then
  begin
    SizeClass := (Size + 7) shr 3;
    Result := FreeBlocks[SizeClass];
    if Result <> nil then
    begin
      PopFree(Result, SizeClass, SizeClass * 8);
      Exit;
    end;
  end;
  Result := AllocateSlowly(Size);
end;

function kpa_new_zeroed(Size: Int64): Pointer;
begin
  if QWord(Size) > MediumLimit then
    Exit(AllocateLarge(Size, True));
  Result := kpa_new(Size);
  if Result <> nil then
    FillBytes(Result, 0, Size);
end;

{ Frees a block that is not small, or says what is wrong with it. }
procedure FreeSlowly(Block: Pointer); cold;
var
  Capacity: Int64;
begin
  Capacity := BlockCapacity(Block);
  if Capacity < 0 then
    RaiseError(ErrorBadPointer, 'this memory has already been disposed of');
  if (Capacity <= MediumLimit) and (Capacity = ClassCapacity(SizeClassOf(Capacity))) then
  begin
    PushFree(FreeBlocks[SizeClassOf(Capacity)], Block);
    Exit;
  end;
  if (Int64(Block) and (PageSize - 1) <> LargeHeader) or ((Capacity + LargeHeader) and (OsGranule - 1) <> 0) then
    RaiseError(ErrorBadPointer, 'this pointer did not come from New or GetMem');
  CountCarved(-1, -Capacity);
  PInt64(Block)[-1] := -1;
  if Capacity > SpareLargeLimit then
  begin
    OsFree(PByte(Block) - LargeHeader, Capacity + LargeHeader);
    Exit;
  end;
  NextSpareLarge := (NextSpareLarge + 1) and (SpareLargeCount - 1);
  if SpareLarge[NextSpareLarge].Capacity > 0 then
    OsFree(PByte(SpareLarge[NextSpareLarge].Block) - LargeHeader, SpareLarge[NextSpareLarge].Capacity + LargeHeader);
  SpareLarge[NextSpareLarge].Block := Block;
  SpareLarge[NextSpareLarge].Capacity := Capacity;
end;

procedure FreeBlock(Block: Pointer); inline;
var
  Capacity: Int64;
  Page: PPage;
begin
  Capacity := BlockCapacity(Block);
  if QWord(Capacity) > SmallLimit then
  begin
    FreeSlowly(Block);
    Exit;
  end;
  Page := PPage((Int64(Block) - 8) and -PageSize);
  if Page^.Freed = nil then
  begin
    Page^.Next := RoomyPages[Capacity shr 3];
    RoomyPages[Capacity shr 3] := Page;
  end;
  PushFree(Page^.Freed, Block);
end;

procedure kpa_dispose(Block: Pointer); inline;
begin
  if Block <> nil then
    FreeBlock(Block);
end;

var
  { Takes the blocks that a program with strict checks frees. }
  RetireBlock: procedure(Block: Pointer);

procedure FreeOrRetire(Block: Pointer); inline;
begin
  if Assigned(RetireBlock) then
    RetireBlock(Block)
  else
    FreeBlock(Block);
end;

procedure GetMem(out P: Pointer; Size: PtrUInt);
begin
  P := kpa_new(Int64(Size));
end;

function GetMem(Size: PtrUInt): Pointer;
begin
  Result := kpa_new(Int64(Size));
end;

function GetMemory(Size: PtrUInt): Pointer;
begin
  Result := kpa_new(Int64(Size));
end;

function AllocMem(Size: PtrUInt): Pointer;
begin
  Result := kpa_new_zeroed(Int64(Size));
end;

function MemSize(P: Pointer): PtrUInt;
begin
  if P = nil then
    Exit(0);
  Result := BlockCapacity(P);
end;

procedure FreeMem(P: Pointer; Size: PtrUInt);
begin
  if P <> nil then
    FreeOrRetire(P);
end;

function FreeMem(P: Pointer): PtrUInt;
begin
  Result := MemSize(P);
  FreeMem(P, Result);
end;

function FreeMemory(P: Pointer): PtrUInt;
begin
  Result := FreeMem(P);
end;

{ A block that grows gets room to spare, so that growing it by small steps takes linear time. }
function ReallocMem(var P: Pointer; Size: PtrUInt): Pointer;
var
  Capacity, Wanted: Int64;
begin
  Capacity := Int64(MemSize(P));
  Wanted := Int64(Size);
  if (Wanted > 0) and (Wanted <= Capacity) and (Wanted >= Capacity div 2) then
    Exit(P);
  Result := nil;
  if Wanted <> 0 then
  begin
    if Wanted > Capacity then
      Wanted := Larger(Wanted, Capacity + Capacity div 4);
    Result := kpa_new(Wanted);
    if Result = nil then
      Exit;
    MoveBytes(Result, P, Larger(Smaller(Capacity, Wanted), 0));
  end;
  kpa_dispose(P);
  P := Result;
end;

function ListLength(Block: Pointer): Int64;
begin
  Result := 0;
  while Block <> nil do
  begin
    Inc(Result);
    Block := NextFree(Block);
  end;
end;

procedure CountFree(out Blocks, Bytes: Int64);
var
  SizeClass, Count: Int64;
  Page: PPage;
begin
  Blocks := 0;
  Bytes := 0;
  for SizeClass := 0 to LastClass do
  begin
    Count := ListLength(FreeBlocks[SizeClass]);
    Page := RoomyPages[SizeClass];
    while Page <> nil do
    begin
      Inc(Count, ListLength(Page^.Freed));
      Page := Page^.Next;
    end;
    Inc(Blocks, Count);
    Inc(Bytes, Count * ClassCapacity(SizeClass));
  end;
end;

function LiveHeapBlocks: Int64;
var
  Blocks, Bytes: Int64;
begin
  CountFree(Blocks, Bytes);
  Result := CarvedBlocks - Blocks;
end;

function GetFPCHeapStatus: TFPCHeapStatus;
var
  Blocks, Bytes: Int64;
begin
  CountFree(Blocks, Bytes);
  Result.CurrHeapSize := CarvedBytes + ChunkLeft;
  Result.CurrHeapUsed := CarvedBytes - Bytes;
  Result.CurrHeapFree := Bytes + ChunkLeft;
  Result.MaxHeapSize := PeakCarvedBytes + ChunkLeft;
  Result.MaxHeapUsed := PeakCarvedBytes;
end;

function GetHeapStatus: THeapStatus;
var
  Status: TFPCHeapStatus;
begin
  Status := GetFPCHeapStatus;
  FillBytes(@Result, 0, SizeOf(Result));
  Result.TotalAddrSpace := Status.CurrHeapSize;
  Result.TotalAllocated := Status.CurrHeapUsed;
  Result.TotalFree := Status.CurrHeapFree;
end;
