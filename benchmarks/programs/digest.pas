{$mode objfpc}{$R-}{$Q-}
{ Runs N times over a buffer with three checksums: a CRC, Adler's, and a mix of 32-bit rotations. }
program Digest;

var
  Table: array[byte] of cardinal;
  Buffer: array[0..65535] of byte;

procedure MakeTable;
var
  Index, Bit: integer;
  Value: cardinal;
begin
  for Index := 0 to 255 do
  begin
    Value := Index;
    for Bit := 1 to 8 do
      if Odd(Value) then
        Value := (Value shr 1) xor $EDB88320
      else
        Value := Value shr 1;
    Table[Index] := Value;
  end;
end;

function Crc(const Data: array of byte): cardinal;
var
  Item: byte;
begin
  Result := $FFFFFFFF;
  for Item in Data do
    Result := Table[(Result xor Item) and $FF] xor (Result shr 8);
  Result := not Result;
end;

function Adler(const Data: array of byte): cardinal;
var
  A, B: cardinal;
  I: integer;
begin
  A := 1;
  B := 0;
  for I := 0 to High(Data) do
  begin
    A := (A + Data[I]) mod 65521;
    B := (B + A) mod 65521;
  end;
  Result := B shl 16 or A;
end;

function Rotated(Value: cardinal; Distance: integer): cardinal;
begin
  Result := (Value shl Distance) or (Value shr (32 - Distance));
end;

procedure Stir(Key: cardinal);
var
  I: integer;
begin
  for I := 0 to High(Buffer) do
  begin
    Key := Rotated(Key + Buffer[I], 7) xor Rotated(Key, 19) + $9E3779B9;
    Buffer[I] := Key shr 24;
  end;
end;

var
  N, Pass: integer;
  Sum: cardinal;

begin
  ReadLn(N);
  MakeTable;
  Sum := 0;
  for Pass := 1 to N do
  begin
    Stir(Sum);
    Sum := Crc(Buffer) xor Adler(Buffer);
  end;
  WriteLn(Sum);
end.
