{ Blocks of every size class keep their contents while others come, go and grow, and none is left at the end. }
program HeapBlocks;

var
  Blocks: array[0..63] of record
    Bytes: PByte;
    Size: LongInt;
  end;
  Step, Slot, Spoilt: LongInt;
  Before: PtrUInt;
begin
  Before := GetFPCHeapStatus.CurrHeapUsed;
  Spoilt := 0;
  for Step := 1 to 3000 do
  begin
    Slot := Random(Length(Blocks));
    with Blocks[Slot] do
    begin
      if (Size > 0) and ((Bytes[0] <> Slot) or (Bytes[Size - 1] <> Slot)) then
        Inc(Spoilt);
      Size := Random(LongInt(1 shl Random(20)));
      ReallocMem(Bytes, Size);
      FillChar(Bytes^, Size, Slot);
    end;
  end;
  for Slot := 0 to High(Blocks) do
    FreeMem(Blocks[Slot].Bytes);
  WriteLn(Spoilt, ' ', GetFPCHeapStatus.CurrHeapUsed - Before);
end.
