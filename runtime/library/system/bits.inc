{ Scanning, counting, rotating and shifting bits, and byte order. A scan of 0 gives 255. }

function BsfQWord(Value: QWord): Cardinal;
begin
  if Value = 0 then
    Exit(255);
  Result := TrailingZeros(Value);
end;

function BsrQWord(Value: QWord): Cardinal;
begin
  Result := (63 - LeadingZeros(Value)) and 255;
end;

function BsfByte(Value: Byte): Byte;
begin
  Result := BsfQWord(Value);
end;

function BsfWord(Value: Word): Cardinal;
begin
  Result := BsfQWord(Value);
end;

function BsfDWord(Value: DWord): Cardinal;
begin
  Result := BsfQWord(Value);
end;

function BsrByte(Value: Byte): Byte;
begin
  Result := BsrQWord(Value);
end;

function BsrWord(Value: Word): Cardinal;
begin
  Result := BsrQWord(Value);
end;

function BsrDWord(Value: DWord): Cardinal;
begin
  Result := BsrQWord(Value);
end;

function PopCnt(Value: Byte): Byte;
begin
  Result := CountOnes(Value);
end;

function PopCnt(Value: Word): Word;
begin
  Result := CountOnes(Value);
end;

function PopCnt(Value: DWord): DWord;
begin
  Result := CountOnes(Value);
end;

function PopCnt(Value: QWord): QWord;
begin
  Result := CountOnes(Value);
end;

{ Rotates the low Bits of Value to the left. The caller drops the bits above them. }
function RotateNarrow(Value, Distance, Bits: Int64): Int64; inline;
begin
  Distance := Distance and (Bits - 1);
  Result := (Value shl Distance) or (Value shr (Bits - Distance));
end;

function RolByte(Value: Byte; Distance: Byte): Byte;
begin
  Result := Byte(RotateNarrow(Value, Distance, 8));
end;

function RolWord(Value: Word; Distance: Byte): Word;
begin
  Result := Word(RotateNarrow(Value, Distance, 16));
end;

function RolDWord(Value: DWord; Distance: Byte): DWord;
begin
  Result := DWord(RotateNarrow(Value, Distance, 32));
end;

function RolQWord(Value: QWord; Distance: Byte): QWord;
begin
  Result := RotateLeft(Value, Distance);
end;

function RorByte(Value: Byte; Distance: Byte): Byte;
begin
  Result := Byte(RotateNarrow(Value, -Int64(Distance), 8));
end;

function RorWord(Value: Word; Distance: Byte): Word;
begin
  Result := Word(RotateNarrow(Value, -Int64(Distance), 16));
end;

function RorDWord(Value: DWord; Distance: Byte): DWord;
begin
  Result := DWord(RotateNarrow(Value, -Int64(Distance), 32));
end;

function RorQWord(Value: QWord; Distance: Byte): QWord;
begin
  Result := RotateLeft(Value, -Int64(Distance));
end;

function SarInt64(Value: Int64; Distance: Byte): Int64;
var
  Sign: Int64;
begin
  Sign := -(Value shr 63);
  Result := ((Value xor Sign) shr (Distance and 63)) xor Sign;
end;

function SarShortInt(Value: ShortInt; Distance: Byte): ShortInt;
begin
  Result := SarInt64(Value, Distance and 7);
end;

function SarSmallInt(Value: SmallInt; Distance: Byte): SmallInt;
begin
  Result := SarInt64(Value, Distance and 15);
end;

function SarLongInt(Value: LongInt; Distance: Byte): LongInt;
begin
  Result := SarInt64(Value, Distance and 31);
end;

function SwapEndian(Value: SmallInt): SmallInt;
begin
  Result := SmallInt(SwapBytes(QWord(Value)) shr 48);
end;

function SwapEndian(Value: Word): Word;
begin
  Result := Word(SwapBytes(QWord(Value)) shr 48);
end;

function SwapEndian(Value: LongInt): LongInt;
begin
  Result := LongInt(SwapBytes(QWord(Value)) shr 32);
end;

function SwapEndian(Value: DWord): DWord;
begin
  Result := DWord(SwapBytes(QWord(Value)) shr 32);
end;

function SwapEndian(Value: Int64): Int64;
begin
  Result := Int64(SwapBytes(QWord(Value)));
end;

function SwapEndian(Value: QWord): QWord;
begin
  Result := SwapBytes(Value);
end;

const
  IsBigEndian = {$ifdef ENDIAN_BIG} True {$else} False {$endif};

function NtoBE(Value: SmallInt): SmallInt;
begin
  Result := Value;
  if not IsBigEndian then
    Result := SwapEndian(Value);
end;

function NtoLE(Value: SmallInt): SmallInt;
begin
  Result := Value;
  if IsBigEndian then
    Result := SwapEndian(Value);
end;

function BEtoN(Value: SmallInt): SmallInt;
begin
  Result := NtoBE(Value);
end;

function LEtoN(Value: SmallInt): SmallInt;
begin
  Result := NtoLE(Value);
end;

function NtoBE(Value: Word): Word;
begin
  Result := Value;
  if not IsBigEndian then
    Result := SwapEndian(Value);
end;

function NtoLE(Value: Word): Word;
begin
  Result := Value;
  if IsBigEndian then
    Result := SwapEndian(Value);
end;

function BEtoN(Value: Word): Word;
begin
  Result := NtoBE(Value);
end;

function LEtoN(Value: Word): Word;
begin
  Result := NtoLE(Value);
end;

function NtoBE(Value: LongInt): LongInt;
begin
  Result := Value;
  if not IsBigEndian then
    Result := SwapEndian(Value);
end;

function NtoLE(Value: LongInt): LongInt;
begin
  Result := Value;
  if IsBigEndian then
    Result := SwapEndian(Value);
end;

function BEtoN(Value: LongInt): LongInt;
begin
  Result := NtoBE(Value);
end;

function LEtoN(Value: LongInt): LongInt;
begin
  Result := NtoLE(Value);
end;

function NtoBE(Value: DWord): DWord;
begin
  Result := Value;
  if not IsBigEndian then
    Result := SwapEndian(Value);
end;

function NtoLE(Value: DWord): DWord;
begin
  Result := Value;
  if IsBigEndian then
    Result := SwapEndian(Value);
end;

function BEtoN(Value: DWord): DWord;
begin
  Result := NtoBE(Value);
end;

function LEtoN(Value: DWord): DWord;
begin
  Result := NtoLE(Value);
end;

function NtoBE(Value: Int64): Int64;
begin
  Result := Value;
  if not IsBigEndian then
    Result := SwapEndian(Value);
end;

function NtoLE(Value: Int64): Int64;
begin
  Result := Value;
  if IsBigEndian then
    Result := SwapEndian(Value);
end;

function BEtoN(Value: Int64): Int64;
begin
  Result := NtoBE(Value);
end;

function LEtoN(Value: Int64): Int64;
begin
  Result := NtoLE(Value);
end;

function NtoBE(Value: QWord): QWord;
begin
  Result := Value;
  if not IsBigEndian then
    Result := SwapEndian(Value);
end;

function NtoLE(Value: QWord): QWord;
begin
  Result := Value;
  if IsBigEndian then
    Result := SwapEndian(Value);
end;

function BEtoN(Value: QWord): QWord;
begin
  Result := NtoBE(Value);
end;

function LEtoN(Value: QWord): QWord;
begin
  Result := NtoLE(Value);
end;
