{ The layout of bitpacked arrays, and their elements at every position in a byte. }
type
  TFlags = bitpacked array[1..20] of Boolean;
  TOctal = bitpacked array[0..9] of 0..7;
  TSigned = bitpacked array[-2..8] of -1000..1000;
  THuge = bitpacked array[0..8] of 0..$1FFFFFFFFFFFFFFF;
  TGrid = bitpacked array[0..2, 0..2] of Boolean;
  THolder = record Before: Byte; Digits: TOctal; After: Byte end;
  TFields = bitpacked record Small: -4..3; Flag: Boolean end;
const
  Preset: TOctal = (7, 6, 5, 4, 3, 2, 1, 0, 7, 1);
var
  Flags: TFlags;
  Signed: TSigned;
  Huge: THuge;
  Holder: THolder;
  Loose: array[1..12] of 0..7;
  Index: Integer;

procedure Dump(const Data; Size: Integer);
var
  Index: Integer;
begin
  for Index := 0 to Size - 1 do
    Write(HexStr(PByte(@Data)[Index], 2));
  WriteLn;
end;

begin
  WriteLn(SizeOf(TFlags), ' ', SizeOf(TOctal), ' ', SizeOf(TSigned), ' ', SizeOf(TGrid), ' ', SizeOf(THolder));
  WriteLn(BitSizeOf(Signed[0]), ' ', BitSizeOf(TFields.Small));
  for Index := 1 to 20 do
    Flags[Index] := Index mod 3 = 0;
  Dump(Flags, SizeOf(Flags));
  Dump(Preset, SizeOf(Preset));
  for Index := 8 downto -2 do
    Signed[Index] := 250 - Index * 111;
  Signed[3] := Signed[3] - 5;
  for Index in Signed do
    Write(Index, ' ');
  Dump(Signed, SizeOf(Signed));
  for Index := 0 to 8 do
    Huge[Index] := $1FFFFFFFFFFFFFFF shr Index - 2;
  for Index := 0 to 8 do
    WriteLn(Huge[Index]);
  Holder.After := 99;
  Holder.Digits := Preset;
  Holder.Digits[9] := 6;
  Unpack(Holder.Digits, Loose, 2);
  Pack(Loose, 3, Holder.Digits);
  for Index := 0 to 9 do
    Write(Holder.Digits[Index]);
  WriteLn(' ', Holder.After);
end.
