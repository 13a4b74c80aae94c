{ The Math unit. Results are shown with fewer digits than Double has, since Free Pascal computes in 80 bits. }
program MathRoutines;
{$mode objfpc}{$H+}
uses SysUtils, Math;

procedure Show(const Values: array of Double);
var
  Value: Double;
begin
  for Value in Values do
    Write(FloatToStrF(Value, ffGeneral, 13, 0), ' ');
  WriteLn;
end;

procedure Fail(Kind: Integer; X: Double);
begin
  try
    case Kind of
      1: Show([Power(-X, 0.5)]);
      2: Show([Power(X - X, -1)]);
      3: Show([ArcSin(X)]);
      4: Show([Log10(X - X)]);
      5: Show([Log2(-X)]);
      6: Show([X / (X - X)]);
    end;
  except
    on E: Exception do WriteLn(Kind, ' ', E.ClassName);
  end;
end;

const
  Data: array[0..4] of Double = (2, 4, 4.5, 7, -1);
  Counts: array[0..2] of Integer = (3, -9, 5);
var
  X, Y, M1, M2, M3, M4, Skew, Kurtosis: Float;
  Quotient, Remainder, Kind: Integer;
  Small: Byte = 200;
  Long: Int64 = -5000000000;
begin
  WriteLn(Max(Small, 3), ' ', Min(Long, Small), ' ', Max(1.5, 2):0:1, ' ', Sign(Long), Sign(0.0), Sign(Small), ' ',
    EnsureRange(Small, 1, 10), InRange(2.5, 1, 2), ' ', IfThen(Small > 1, 4, 5), IfThen(False, Long), CompareValue(Long, 1));
  WriteLn(Floor(-2.5), ' ', Ceil(-2.5), ' ', Floor(3.0), ' ', Ceil(3.1), ' ', Floor64(1e12 + 0.5), ' ', Ceil64(-1e12 - 0.5));
  DivMod(-17, 5, Quotient, Remainder);
  WriteLn(Quotient, ' ', Remainder, ' ', 2 ** 10, ' ', Long ** 0, ' ', Long ** 1);
  Show([Power(2, 10), Power(2, 0.5), Power(-2, 3), Power(0, 0), IntPower(2, -2), 2.0 ** 0.5, LdExp(3, 4), Power(10, 15)]);
  Show([Log10(1000), Log2(1024), LogN(3, 81), LnXP1(1e-10), Hypot(3, 4), Hypot(3e200, 4e200), FMod(-7.5, 2), Data[3] mod 2.5]);
  Show([Tan(1), Cot(1), Sec(1), Csc(1), ArcSin(0.5), ArcCos(-0.5), ArcCos(1), ArcTan2(1, -1), ArcTan2(-1, 0), ArcTan2(0, -1)]);
  Show([SinH(1e-3), CosH(2), TanH(0.5), TanH(1000), ArSinH(-2), ArCosH(2), ArTanH(0.5)]);
  Show([DegToRad(90), RadToDeg(1), CycleToRad(1), DegNormalize(-30)]);
  Show([RoundTo(1234.567, -2), RoundTo(2.5, 0), RoundTo(1250, 2), SimpleRoundTo(2.5, 0), SimpleRoundTo(-1.235)]);
  Show([Sum(Data), Mean(Data), SumOfSquares(Data), Variance(Data), PopnVariance(Data), TotalVariance(Data), StdDev(Data),
    PopnStdDev(Data), Norm(Data), MaxValue(Data), MinValue(Data), Mean(PDouble(@Data[1]), 2)]);
  MomentSkewKurtosis(Data, M1, M2, M3, M4, Skew, Kurtosis);
  Show([M1, M2, M3, M4, Skew, Kurtosis]);
  WriteLn(MaxIntValue(Counts), ' ', MinValue(Counts), ' ', SumInt([Long, 1]), ' ', Mean([Long, Long]):0:1);
  FrExp(-48, X, Quotient);
  Show([X, Quotient]);
  SinCos(1, X, Y);
  MeanAndStdDev(Data, M1, M2);
  Show([X, Y, M1, M2]);
  Show([FutureValue(0.05, 10, -100, -1000, ptEndOfPeriod), Payment(0.01, 12, 1000, 0, ptStartOfPeriod),
    PresentValue(0.05, 10, -100, 0, ptEndOfPeriod), NumberOfPeriods(0.01, -100, 1000, 0, ptEndOfPeriod)]);
  WriteLn(IsZero(X - X), IsZero(0.1, 0.2), SameValue(X, X + 1e-17), SameValue(1, 1.2, 0.1), IsNan(NaN), IsInfinite(NegInfinity));
  Show([MaxDouble, MinDouble, MaxSingle]);
  RandSeed := 7;
  WriteLn(RandomRange(10, 20), ' ', RandomRange(20, 10), ' ', RandomFrom(Counts), ' ', RandG(0, 1):0:6, ' ', Random(1000));
  for Kind := 1 to 6 do
    Fail(Kind, 2);
  SetExceptionMask(GetExceptionMask + [exInvalidOp, exZeroDivide]);
  for Kind := 1 to 6 do
    Fail(Kind, 2);
end.
