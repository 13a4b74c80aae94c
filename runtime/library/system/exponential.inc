{ Exponentials, logarithms and powers. A table takes the argument close to zero, where Taylor's series is short. }

const
  { Beyond this, in either direction, the exponential is outside the range of Double. }
  ExpLimit = 750;

{ e^X is 2^Twos times the result. }
function ExpParts(const X: TPair; out Twos: Int64): TPair; inline;
var
  Steps, Rest, Square: Double;
  Power: TPair;
begin
  Steps := Nearest(X.Head * (ExpSteps * InverseLnTwo.Head));
  Rest := (X.Head - Steps * (LnTwo.Head * (1 / ExpSteps))) + (X.Tail - Steps * (LnTwo.Tail * (1 / ExpSteps)));
  Twos := SarInt64(RealToInteger(Steps), ExpStepBits);
  Power := PowerOfTwoAt(RealToInteger(Steps) and (ExpSteps - 1));
  Square := Rest * Rest;
  Rest := Rest + Square * (1 / 2 + Rest * (1 / 6) + Square * (1 / 24 + Rest * (1 / 120) + Square * (1 / 720)));
  Result := PairOf(Power.Head, Power.Tail + Power.Head * Rest);
end;

{ Two steps, since the power of two alone may be out of range. }
function TimesPowerOfTwo(X: Double; Twos: Int64): Double; inline;
var
  Half: Int64;
begin
  Half := SarInt64(Twos, 1);
  Result := X * PowerOfTwo(Half) * PowerOfTwo(Twos - Half);
end;

function ExpOfPair(Head, Tail: Double): Double;
var
  Twos: Int64;
begin
  if Abs(Head) < ExpLimit then
  begin
    Result := Rounded(ExpParts(PairOf(Head, Tail), Twos));
    Result := TimesPowerOfTwo(Result, Twos);
  end
  else if Head < 0 then
    Result := 0
  else
    Result := Head + BitsToReal(InfinityBits);
end;

function Exp(X: Double): Double;
begin
  Result := ExpOfPair(X, 0);
  if kpa_is_strict and not IsFinite(Result) then
    SignalRealError(exOverflow, 'the result of Exp is too large for a real number');
end;

function ExpMinusOneKernel(X: Double): Double;
var
  Parts, Difference: TPair;
  Term, Twos: Int64;
begin
  if Abs(X) < 0.25 then
  begin
    Result := 0;
    for Term := 14 downto 3 do
      Result := (Result + 1) * X / Term;
    Exit(X + X * X * 0.5 * (Result + 1));
  end;
  if not (Abs(X) < 700) then
    Exit(ExpOfPair(X, 0) - 1);
  Parts := ExpParts(PairOf(X, 0), Twos);
  Difference := ExactSum(Parts.Head * PowerOfTwo(Twos), -1);
  Result := Difference.Head + (Difference.Tail + Parts.Tail * PowerOfTwo(Twos));
end;

function IsPositiveAndFinite(X: Double): Boolean; inline;
begin
  Result := QWord(RealToBits(X) - 1) < InfinityBits - 1;
end;

{ The logarithm of a positive, finite number, good to about 68 bits. X is 2^Twos * Point * (1 + Ratio), where Point is
  one of the table's, between 3/4 and 3/2. }
function LnPair(X: Double): TPair;
const
  ThreeQuartersBits = $3FE8000000000000;
var
  Twos, Shift: Int64;
  Point, Inverse, Upper, Lower, Ratio, Square, Series: Double;
  Entry, Linear, Quadratic: TPair;
begin
  Shift := 0;
  if RealToBits(X) <= FractionMask then
  begin
    Shift := 64;
    X := X * PowerOfTwo(64);
  end;
  Twos := SarInt64(RealToBits(X) - ThreeQuartersBits, FractionBits);
  X := BitsToReal(RealToBits(X) - Twos shl FractionBits);
  Dec(Twos, Shift);
  Point := Nearest(X * LnSteps);
  Entry := LogarithmAt(RealToInteger(Point));
  Point := Point * (1 / LnSteps);
  Inverse := 1 / Point;
  Ratio := (X - Point) * Inverse;
  Upper := UpperHalf(Ratio);
  Lower := (X - Point - Upper * Point) * Inverse;
  Square := Ratio * Ratio;
  Series := Square * Ratio * (1 / 3 - Ratio * (1 / 4)
    + Square * (1 / 5 - Ratio * (1 / 6) + Square * (1 / 7 - Ratio * (1 / 8) + Square * (1 / 9))));
  Linear := OrderedSum(Twos * LnTwo.Head + Entry.Head, Upper);
  Quadratic := OrderedSum(Linear.Head, Upper * Upper * -0.5);
  Result := PairOf(Quadratic.Head, Twos * LnTwo.Tail + Entry.Tail + (Lower - Lower * (Upper + Ratio) * 0.5) + Series
    + (Linear.Tail + Quadratic.Tail));
end;

{ Any logarithm of a number that is not positive and finite. }
function ImproperLogarithm(X: Double): Double; cold;
begin
  if X = 0 then
    Result := -BitsToReal(InfinityBits)
  else if X < 0 then
    Result := BitsToReal(NanBits)
  else
    Result := X;
end;

function Ln(X: Double): Double;
begin
  if IsPositiveAndFinite(X) then
    Exit(Rounded(LnPair(X)));
  if X = 0 then
    SignalRealError(exZeroDivide, 'logarithm of zero')
  else if X < 0 then
    SignalRealError(exInvalidOp, 'logarithm of a negative number');
  Result := ImproperLogarithm(X);
end;

function ScaledLogarithm(X: Double; const Factor: TPair): Double;
begin
  if IsPositiveAndFinite(X) then
    Result := PairProduct(LnPair(X), Factor).Head
  else
    Result := ImproperLogarithm(X);
end;

function Log2Kernel(X: Double): Double;
begin
  Result := ScaledLogarithm(X, InverseLnTwo);
end;

function Log10Kernel(X: Double): Double;
begin
  Result := ScaledLogarithm(X, InverseLnTen);
end;

function LnOnePlusKernel(X: Double): Double;
var
  Sum, Logarithm: TPair;
begin
  if Abs(X) < PowerOfTwo(-20) then
    Exit(X - X * X * (0.5 - X * (1 / 3)));
  Sum := ExactSum(1, X);
  if not IsPositiveAndFinite(Sum.Head) then
    Exit(ImproperLogarithm(Sum.Head));
  Logarithm := LnPair(Sum.Head);
  Result := Logarithm.Head + (Logarithm.Tail + Sum.Tail / Sum.Head);
end;

{ The special cases are those of IEEE 754's pow. }
function PowerKernel(Base, Exponent: Double): Double;
var
  Logarithm: TPair;
begin
  if (Exponent = 0) or (Base = 1) then
    Exit(1);
  if (Base < 0) and IsFinite(Base) and (RoundDown(Exponent) <> Exponent) then
    Exit(BitsToReal(NanBits));
  if not IsPositiveAndFinite(Abs(Base)) then
    Logarithm := PairOf(ImproperLogarithm(Abs(Base)) * Exponent, 0)
  else if Base = -1 then
    Logarithm := PairOf(0, 0)
  else if Abs(Exponent) < PowerOfTwo(64) then
    Logarithm := PairProduct(LnPair(Abs(Base)), PairOf(Exponent, 0))
  else
    Logarithm := PairOf((Abs(Base) - 1) * Exponent, 0);
  Result := ExpOfPair(Logarithm.Head, Logarithm.Tail);
  if Abs(Frac(Exponent * 0.5)) = 0.5 then
    Result := WithSignOf(Result, Base);
end;
