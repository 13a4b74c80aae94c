{ The parts of a Double. }

const
  FractionBits = 52;
  FractionMask = $000FFFFFFFFFFFFF;
  ExponentBias = 1023;
  InfinityBits = $7FF0000000000000;
  NanBits = $7FF8000000000000;
  { The smallest positive Double is two to this power. }
  LeastExponent = -1074;

function MagnitudeBits(X: Double): Int64; inline;
begin
  Result := RealToBits(X) and High(Int64);
end;

function IsFinite(X: Double): Boolean; inline;
begin
  Result := MagnitudeBits(X) < InfinityBits;
end;

function IsNan(X: Double): Boolean; inline;
begin
  Result := MagnitudeBits(X) > InfinityBits;
end;

function WithSignOf(Magnitude, Source: Double): Double; inline;
begin
  Result := BitsToReal(RealToBits(Magnitude) xor (RealToBits(Source) and Low(Int64)));
end;

{ Exponent is in -1022..1023. }
function PowerOfTwo(Exponent: Int64): Double; inline;
begin
  Result := BitsToReal((Exponent + ExponentBias) shl FractionBits);
end;

{ The magnitude of a finite X is the result times two to the power Exponent. }
function Significand(X: Double; out Exponent: Int64): Int64; inline;
begin
  Exponent := Larger(MagnitudeBits(X) shr FractionBits - 1, 0);
  Result := MagnitudeBits(X) - Exponent shl FractionBits;
  Inc(Exponent, LeastExponent);
end;

function Int(X: Double): Double;
begin
  Result := WithSignOf(RoundDown(Abs(X)), X);
end;

function Frac(X: Double): Double;
begin
  Result := X - Int(X);
end;
