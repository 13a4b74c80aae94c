{ Random: the Mersenne Twister MT19937 of Matsumoto and Nishimura, seeded and scaled as in fpc. }

const
  TwisterSize = 624;
  TwisterShift = 397;

var
  Twister: array[0..TwisterSize - 1] of LongWord;
  { How many words of the state are not yet used. }
  TwisterLeft: Int64;
  IsSeeded: Boolean;
  { Seeding leaves the complement of the seed in RandSeed and here, so that any assignment to RandSeed is noticed. }
  SpentSeed: Cardinal;

procedure SeedTwister; cold;
var
  Index, Value: Int64;
begin
  Value := RandSeed;
  for Index := 0 to TwisterSize - 1 do
  begin
    Twister[Index] := Value;
    Value := (1812433253 * (Value xor Value shr 30) + Index + 1) and $FFFFFFFF;
  end;
  RandSeed := not RandSeed;
  SpentSeed := RandSeed;
  IsSeeded := True;
end;

procedure TwistWord(Index, Next, Far: Int64); inline;
var
  Mixed: Int64;
begin
  Mixed := (Int64(Twister[Index]) and $80000000) or (Twister[Next] and $7FFFFFFF);
  Twister[Index] := Twister[Far] xor (Mixed shr 1) xor (-(Mixed and 1) and $9908B0DF);
end;

procedure Twist; noinline;
const
  Wrap = TwisterSize - TwisterShift;
var
  Index: Int64;
begin
  if not IsSeeded or (RandSeed <> SpentSeed) then
    SeedTwister;
  for Index := 0 to Wrap - 1 do
    TwistWord(Index, Index + 1, Index + TwisterShift);
  for Index := Wrap to TwisterSize - 2 do
    TwistWord(Index, Index + 1, Index - Wrap);
  TwistWord(TwisterSize - 1, 0, TwisterShift - 1);
  TwisterLeft := TwisterSize;
end;

{ 32 random bits. }
function RandomBits: Int64;
begin
  if (TwisterLeft = 0) or (RandSeed <> SpentSeed) then
    Twist;
  Result := Twister[TwisterSize - TwisterLeft];
  Dec(TwisterLeft);
  Result := Result xor (Result shr 11);
  Result := Result xor (Result shl 7 and $9D2C5680);
  Result := Result xor (Result shl 15 and $EFC60000);
  Result := Result xor (Result shr 18);
end;

procedure Randomize;
begin
  RandSeed := Cardinal(OsTime xor OsTime shr 32);
end;

function Random: Double;
begin
  Result := RandomBits * PowerOfTwo(-32);
end;

function Random(Limit: LongInt): LongInt;
begin
  Result := SarInt64(RandomBits * (Int64(Limit) + Ord(Limit < 0)), 32);
end;

function Random(Limit: Int64): Int64;
begin
  Result := RandomBits;
  Result := Result or (RandomBits and $7FFFFFFF) shl 32;
  if Limit = 0 then
    Exit(0);
  Result := Result mod Limit;
end;
