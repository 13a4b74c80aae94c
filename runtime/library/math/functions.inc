{ Powers, logarithms, and the circular and hyperbolic functions. }

const
  Ln2 = 0.693147180559945309417;
  { Beyond this, 1 is lost beside the square of a number. }
  Huge = 1e9;

function Power(Base, Exponent: Float): Float;
begin
  if (Base = 0) and (Exponent < 0) then
    SignalRealError(exZeroDivide, 'negative power of zero')
  else if (Base < 0) and (Frac(Exponent) <> 0) then
    SignalRealError(exInvalidOp, 'fractional power of a negative number');
  Result := PowerKernel(Base, Exponent);
end;

function IntPower(Base: Float; Exponent: Integer): Float;
begin
  Result := Power(Base, Exponent);
end;

operator **(Base, Exponent: Float): Float;
begin
  Result := Power(Base, Exponent);
end;

operator **(Base, Exponent: Int64): Int64;
begin
  if (Exponent < 0) and (Abs(Base) <> 1) then
    Exit(0);
  Result := 1;
  while Exponent <> 0 do
  begin
    if Odd(Exponent) then
      Result := Result * Base;
    Base := Base * Base;
    Exponent := Exponent div 2;
  end;
end;

{ In two steps, since the power alone may lie outside the range of Double. }
function LdExp(X: Float; Exponent: Integer): Float;
begin
  Result := X * PowerKernel(2, Exponent div 2) * PowerKernel(2, Exponent - Exponent div 2);
end;

procedure FrExp(X: Float; out Mantissa: Float; out Exponent: Integer);
begin
  Exponent := 0;
  if (X <> 0) and not IsNan(X) and not IsInfinite(X) then
  begin
    Exponent := Floor(Log2Kernel(Abs(X))) + 1;
    Dec(Exponent, Ord(Abs(LdExp(X, -Exponent)) < 0.5));
  end;
  Mantissa := LdExp(X, -Exponent);
end;

{ Ln signals the errors of all logarithms. }
function Log10(X: Float): Float;
begin
  if X <= 0 then
    Exit(Ln(X));
  Result := Log10Kernel(X);
end;

function Log2(X: Float): Float;
begin
  if X <= 0 then
    Exit(Ln(X));
  Result := Log2Kernel(X);
end;

function LnXP1(X: Float): Float;
begin
  if X <= -1 then
    Exit(Ln(X + 1));
  Result := LnOnePlusKernel(X);
end;

{ Programs truncate this to count digits, so an exact power must give a whole number. }
function LogN(Base, X: Float): Float;
begin
  Result := Ln(X) / Ln(Base);
  if (Abs(Result) < Huge) and (PowerKernel(Base, Round(Result)) = X) then
    Result := Round(Result);
end;

function Hypot(X, Y: Float): Float;
var
  Larger: Float;
begin
  Larger := Max(Abs(X), Abs(Y));
  if (Larger = 0) or IsInfinite(Larger) or InRange(Larger, 1e-150, 1e150) then
    Result := Sqrt(X * X + Y * Y)
  else
    Result := Larger * Sqrt(Sqr(X / Larger) + Sqr(Y / Larger));
end;

function DegToRad(Degrees: Float): Float;
begin
  Result := Degrees * (Pi / 180);
end;

function RadToDeg(Radians: Float): Float;
begin
  Result := Radians * (180 / Pi);
end;

function GradToRad(Grads: Float): Float;
begin
  Result := Grads * (Pi / 200);
end;

function RadToGrad(Radians: Float): Float;
begin
  Result := Radians * (200 / Pi);
end;

function DegToGrad(Degrees: Float): Float;
begin
  Result := Degrees * 200 / 180;
end;

function GradToDeg(Grads: Float): Float;
begin
  Result := Grads * 180 / 200;
end;

function CycleToRad(Cycles: Float): Float;
begin
  Result := Cycles * (2 * Pi);
end;

function RadToCycle(Radians: Float): Float;
begin
  Result := Radians / (2 * Pi);
end;

function DegNormalize(Degrees: Float): Float;
begin
  Result := FMod(Degrees, 360);
  if Result < 0 then
    Result := Result + 360;
end;

function Tan(X: Float): Float;
begin
  Result := TanKernel(X);
end;

function Cot(X: Float): Float;
begin
  Result := 1 / Tan(X);
end;

function CoTan(X: Float): Float;
begin
  Result := Cot(X);
end;

function Sec(X: Float): Float;
begin
  Result := 1 / Cos(X);
end;

function Secant(X: Float): Float;
begin
  Result := Sec(X);
end;

function Csc(X: Float): Float;
begin
  Result := 1 / Sin(X);
end;

function Cosecant(X: Float): Float;
begin
  Result := Csc(X);
end;

procedure SinCos(X: Double; out Sine, Cosine: Double);
begin
  Sine := Sin(X);
  Cosine := Cos(X);
end;

procedure SinCos(X: Single; out Sine, Cosine: Single);
begin
  Sine := Sin(X);
  Cosine := Cos(X);
end;

function ArcTan2(Y, X: Float): Float;
begin
  if X = 0 then
    Exit(Sign(Y) * (Pi / 2));
  Result := ArcTan(Y / X);
  if X < 0 then
    Result := Result + IfThen(Y < 0, -Pi, Pi);
end;

function ArcSin(X: Float): Float;
begin
  Result := ArcTan2(X, Sqrt((1 - X) * (1 + X)));
end;

function ArcCos(X: Float): Float;
begin
  Result := ArcTan2(Sqrt((1 - X) * (1 + X)), X);
end;

function CosH(X: Float): Float;
begin
  Result := (Exp(X) + Exp(-X)) / 2;
end;

function SinH(X: Float): Float;
var
  Growth: Float;
begin
  if Abs(X) > 20 then
    Exit(Sign(X) * CosH(X));
  Growth := ExpMinusOneKernel(Abs(X));
  Result := Sign(X) * (Growth + Growth / (Growth + 1)) / 2;
end;

function TanH(X: Float): Float;
var
  Decay: Float;
begin
  Decay := ExpMinusOneKernel(-2 * Abs(X));
  Result := Sign(X) * -Decay / (Decay + 2);
end;

function ArSinH(X: Float): Float;
begin
  if Abs(X) > Huge then
    Result := Sign(X) * (Ln(Abs(X)) + Ln2)
  else
    Result := Sign(X) * LnXP1(Abs(X) + X * X / (1 + Sqrt(1 + X * X)));
end;

function ArCosH(X: Float): Float;
begin
  Result := ArSinH(Sqrt(X - 1) * Sqrt(X + 1));
end;

function ArTanH(X: Float): Float;
begin
  Result := (LnXP1(X) - LnXP1(-X)) / 2;
end;

function ArcSinH(X: Float): Float;
begin
  Result := ArSinH(X);
end;

function ArcCosH(X: Float): Float;
begin
  Result := ArCosH(X);
end;

function ArcTanH(X: Float): Float;
begin
  Result := ArTanH(X);
end;
