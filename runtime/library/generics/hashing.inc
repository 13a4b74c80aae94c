{ CRC-32C, four bytes at a time. }

var
  { Row N carries a byte past N more zero bytes. It is filled at the first use. }
  CrcTable: array[0..3, Byte] of UInt32;

procedure FillCrcTable;
const
  Polynomial = $82F63B78;
var
  Value, Row, Bit: Integer;
  Crc: UInt32;
begin
  for Value := 0 to 255 do
  begin
    Crc := Value;
    for Row := 0 to 3 do
    begin
      for Bit := 1 to 8 do
        Crc := (Crc shr 1) xor (Polynomial * (Crc and 1));
      CrcTable[Row, Value] := Crc;
    end;
  end;
end;

function StartCrc: UInt32; inline;
begin
  if CrcTable[0, 1] = 0 then
    FillCrcTable;
  Result := High(UInt32);
end;

function AddByte(Crc: UInt32; Value: Byte): UInt32; inline;
begin
  Result := CrcTable[0, Byte(Crc) xor Value] xor (Crc shr 8);
end;

function AddFourBytes(Crc, Value: UInt32): UInt32; inline;
begin
  Crc := Crc xor Value;
  Result := CrcTable[3, Byte(Crc)] xor CrcTable[2, Byte(Crc shr 8)] xor CrcTable[1, Byte(Crc shr 16)] xor
    CrcTable[0, Crc shr 24];
end;

function HashBytes(Bytes: PByte; Count: SizeInt): UInt32;
var
  Index: SizeInt;
begin
  Result := StartCrc;
  for Index := 0 to Count div 4 - 1 do
    Result := AddFourBytes(Result, LEtoN(PLongWord(Bytes + 4 * Index)^));
  for Index := Count and not 3 to Count - 1 do
    Result := AddByte(Result, Bytes[Index]);
  Result := not Result;
end;

{ Takes the low bytes first, on every target. }
function HashOrdinal(Value: QWord; Size: SizeInt): UInt32;
begin
  if Size < 4 then
    Result := AddByte(StartCrc, Byte(Value))
  else
    Result := AddFourBytes(StartCrc, UInt32(Value));
  if Size = 2 then
    Result := AddByte(Result, Byte(Value shr 8))
  else if Size = 8 then
    Result := AddFourBytes(Result, Value shr 32);
  Result := not Result;
end;
