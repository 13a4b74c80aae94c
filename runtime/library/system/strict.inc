{ The errors that strict checks find with the help of shadow memory. }

const
  { Freed blocks are kept from use until so many, or so many bytes, have been freed after them. }
  MaxRetiredBlocks = 1 shl 20;
  MaxRetiredBytes = 256 * 1024 * 1024;

var
  RetiredBlocks: array[0..MaxRetiredBlocks - 1] of Pointer;
  FirstRetired, RetiredCount, RetiredBytes: Int64;
  Pins: array of PNote;
  PinCount: Int64;

function HasValue(Address, Size: Int64): Boolean;
begin
  Result := Size = 0;
  while not Result and (Size > 0) do
  begin
    Dec(Size);
    Result := StateOf(Address + Size) = bsDefined;
  end;
end;

procedure kpa_require_alive(Address: Int64);
begin
  if StateOf(Address) = bsDisposed then
    RaiseError(ErrorBadPointer, 'the pointer leads to memory that has been disposed of');
end;

procedure kpa_require_values(First, Count, Size: Int64; Name: PChar);
var
  Index: Int64;
begin
  for Index := 0 to Count - 1 do
    if not HasValue(First + Index * Size, Size) then
    begin
      if StateOf(First + Index * Size) = bsDisposed then
        RaiseError(ErrorBadPointer, '^ lies in memory that has been disposed of', Int64(Name));
      if Count > 1 then
        RaiseError(ErrorRange, 'an element of ^ is undefined', Int64(Name));
      RaiseError(ErrorRange, '^ is undefined', Int64(Name));
    end;
end;

procedure kpa_real_overflow;
begin
  SignalRealError(exOverflow, 'the result is too large for a real number');
end;

function kpa_pin_count: Int64;
begin
  Result := PinCount;
end;

procedure kpa_pin_variant(Address, Depth: Int64);
begin
  if PinCount = Length(Pins) then
    SetLength(Pins, 2 * PinCount + 16);
  Pins[PinCount] := FindNote(Address, Depth, True);
  Inc(Pins[PinCount]^.Pins);
  Inc(PinCount);
end;

procedure kpa_pin_variable(Address: Int64);
begin
  kpa_pin_variant(Address, WholeVariable);
end;

procedure kpa_pin_buffer(FileAddress: Int64);
begin
  kpa_pin_variant(FileAddress, FileBuffer);
end;

procedure kpa_unpin(Count: Int64);
begin
  while PinCount > Count do
  begin
    Dec(PinCount);
    Dec(Pins[PinCount]^.Pins);
  end;
end;

procedure RequireUnpinned(Address, Depth: Int64; Event: PChar);
var
  Note: PNote;
begin
  Note := FindNote(Address, Depth, False);
  if (Note <> nil) and (Note^.Pins > 0) then
    RaiseError(ErrorBadPointer, '^ while a var parameter or a with statement refers to it', Int64(Event));
end;

procedure kpa_require_unreferenced_buffer(FileAddress: Int64);
begin
  if PinCount > 0 then
    RequireUnpinned(FileAddress, FileBuffer, 'the buffer variable of a file changes');
end;

procedure FailInactive(Field: PChar); noreturn; cold;
begin
  RaiseError(ErrorRange, 'the field ^ is in a variant that is not active', Int64(Field));
end;

procedure kpa_wrong_tag(Tag, Size: Int64; Field: PChar);
begin
  if HasValue(Tag, Size) then
    FailInactive(Field);
end;

procedure kpa_require_variant(Address, Depth, Variant: Int64; Field: PChar);
var
  Note: PNote;
begin
  Note := FindNote(Address, Depth, False);
  if (Note <> nil) and (Note^.Variant <> 0) and (Note^.Variant <> Variant) then
    FailInactive(Field);
end;

procedure kpa_activate_variant(Address, Depth, Variant, Size: Int64);
var
  Note: PNote;
begin
  Note := FindNote(Address, Depth, True);
  if (Note^.Variant <> 0) and (Note^.Variant <> Variant) then
  begin
    if Note^.IsFixed then
      RaiseError(ErrorRange, 'New made this record for another variant');
    RequireUnpinned(Address, Depth, 'a variant ceases to be active');
    kpa_undefine(Address, Size, Depth - 1);
  end;
  Note^.Variant := Variant;
end;

procedure kpa_fix_variant(Address, Depth, Variant: Int64);
var
  Note: PNote;
begin
  Note := FindNote(Address, Depth, True);
  Note^.Variant := Variant;
  Note^.IsFixed := True;
end;

procedure kpa_require_fixed_variant(Address, Depth, Variant: Int64);
var
  Note: PNote;
begin
  Note := FindNote(Address, Depth, False);
  if (Note = nil) or (Note^.Variant = 0) or (Note^.Variant = Variant) then
    Exit;
  if Note^.IsFixed then
    RaiseError(ErrorBadPointer, 'Dispose does not name the same variants as New did');
  if Variant <> 0 then
    RaiseError(ErrorBadPointer, 'Dispose names a variant that is not active');
end;

procedure kpa_require_whole(Address, Depth: Int64; Name: PChar);
var
  Note: PNote;
begin
  Note := FindNote(Address, Depth, False);
  if (Note <> nil) and Note^.IsFixed then
    RaiseError(ErrorRange, '^ cannot be used as a whole: New made it for one variant', Int64(Name));
end;

procedure FreeOldestRetired;
var
  Block: Pointer;
begin
  Block := RetiredBlocks[FirstRetired];
  FirstRetired := (FirstRetired + 1) and (MaxRetiredBlocks - 1);
  Dec(RetiredCount);
  Dec(RetiredBytes, BlockCapacity(Block));
  kpa_define(Int64(Block), BlockCapacity(Block), 0);
  FreeBlock(Block);
end;

procedure kpa_retire(Block: Pointer);
var
  Capacity: Int64;
begin
  Capacity := BlockCapacity(Block);
  if (Capacity <= 0) or (Capacity > MaxRetiredBytes) or (Capacity and 7 <> 0) then
  begin
    FreeBlock(Block);
    Exit;
  end;
  if StateOf(Int64(Block)) = bsDisposed then
    RaiseError(ErrorBadPointer, 'this memory has already been disposed of');
  RequireUnpinned(Int64(Block), WholeVariable, 'a variable is disposed of');
  while (RetiredCount = MaxRetiredBlocks) or (RetiredBytes + Capacity > MaxRetiredBytes) do
    FreeOldestRetired;
  SetStates(Int64(Block), Capacity, WholeVariable, bsDisposed);
  RetiredBlocks[(FirstRetired + RetiredCount) and (MaxRetiredBlocks - 1)] := Block;
  Inc(RetiredCount);
  Inc(RetiredBytes, Capacity);
end;

procedure kpa_start_strict;
begin
  kpa_is_strict := True;
  RetireBlock := @kpa_retire;
end;
