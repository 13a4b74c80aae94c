{ Powers, angles, rounding, statistics and finance. }
unit Math;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils;

type
  Float = Double;
  PFloat = ^Float;
  PInteger = ^Integer;
  TValueSign = -1..1;
  TValueRelationship = -1..1;
  TRoundToRange = -37..37;
  TPaymentTime = (ptEndOfPeriod, ptStartOfPeriod);
  TFPUException = System.TFPUException;
  TFPUExceptionMask = System.TFPUExceptionMask;
  EInvalidArgument = class(EMathError);

const
  MinSingle = 1.1754943508e-38;
  MaxSingle = 3.4028234664e+38;
  MinDouble = 2.2250738585072014e-308;
  MaxDouble = 1.7976931348623157e+308;
  MinExtended = MinDouble;
  MaxExtended = MaxDouble;
  MinFloat = MinDouble;
  MaxFloat = MaxDouble;
  NaN = 0.0 / 0.0;
  Infinity = 1.0 / 0.0;
  NegInfinity = -1.0 / 0.0;
  NegativeValue = -1;
  ZeroValue = 0;
  PositiveValue = 1;
  LessThanValue = -1;
  EqualsValue = 0;
  GreaterThanValue = 1;

{ Comparing and choosing }
function Min(A, B: Integer): Integer; inline; overload;
function Min(A, B: Int64): Int64; inline; overload;
function Min(A, B: QWord): QWord; inline; overload;
function Min(A, B: Single): Single; inline; overload;
function Min(A, B: Double): Double; inline; overload;
function Max(A, B: Integer): Integer; inline; overload;
function Max(A, B: Int64): Int64; inline; overload;
function Max(A, B: QWord): QWord; inline; overload;
function Max(A, B: Single): Single; inline; overload;
function Max(A, B: Double): Double; inline; overload;
function IfThen(Condition: Boolean; IfTrue: Integer; IfFalse: Integer = 0): Integer; inline; overload;
function IfThen(Condition: Boolean; IfTrue: Int64; IfFalse: Int64 = 0): Int64; inline; overload;
function IfThen(Condition: Boolean; IfTrue: Double; IfFalse: Double = 0): Double; inline; overload;
function InRange(Value, Lowest, Highest: Integer): Boolean; inline; overload;
function InRange(Value, Lowest, Highest: Int64): Boolean; inline; overload;
function InRange(Value, Lowest, Highest: Double): Boolean; inline; overload;
function EnsureRange(Value, Lowest, Highest: Integer): Integer; inline; overload;
function EnsureRange(Value, Lowest, Highest: Int64): Int64; inline; overload;
function EnsureRange(Value, Lowest, Highest: Double): Double; inline; overload;
function Sign(Value: Integer): TValueSign; inline; overload;
function Sign(Value: Int64): TValueSign; inline; overload;
function Sign(Value: QWord): TValueSign; inline; overload;
function Sign(Value: Double): TValueSign; inline; overload;
function CompareValue(A, B: Integer): TValueRelationship; inline; overload;
function CompareValue(A, B: Int64): TValueRelationship; inline; overload;
function CompareValue(A, B: QWord): TValueRelationship; inline; overload;
function CompareValue(A, B: Double; Delta: Double = 0): TValueRelationship; overload;
function IsZero(Value: Double; Epsilon: Double = 0): Boolean; overload;
function IsZero(Value: Single; Epsilon: Single = 0): Boolean; overload;
function SameValue(A, B: Double; Epsilon: Double = 0): Boolean; overload;
function SameValue(A, B: Single; Epsilon: Single = 0): Boolean; overload;
function IsNan(Value: Double): Boolean;
function IsInfinite(Value: Double): Boolean;

{ Rounding and division }
function Floor64(X: Float): Int64; inline;
function Ceil64(X: Float): Int64; inline;
function Floor(X: Float): Integer; inline;
function Ceil(X: Float): Integer; inline;
function RoundTo(X: Double; Digits: TRoundToRange): Double;
function SimpleRoundTo(X: Double; Digits: TRoundToRange = -2): Double;
function FMod(A, B: Double): Double;
operator mod(A, B: Float): Float;
procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: Word); overload;
procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: SmallInt); overload;
procedure DivMod(Dividend, Divisor: DWord; var Quotient, Remainder: DWord); overload;
procedure DivMod(Dividend, Divisor: LongInt; var Quotient, Remainder: LongInt); overload;
function GetExceptionMask: TFPUExceptionMask;
function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
procedure ClearExceptions(RaisePending: Boolean = True);

{ Powers, logarithms and angles }
function Power(Base, Exponent: Float): Float;
function IntPower(Base: Float; Exponent: Integer): Float;
operator **(Base, Exponent: Float): Float;
operator **(Base, Exponent: Int64): Int64;
function LdExp(X: Float; Exponent: Integer): Float;
procedure FrExp(X: Float; out Mantissa: Float; out Exponent: Integer);
function Log10(X: Float): Float;
function Log2(X: Float): Float;
function LnXP1(X: Float): Float;
function LogN(Base, X: Float): Float;
function Hypot(X, Y: Float): Float;
function DegToRad(Degrees: Float): Float; inline;
function RadToDeg(Radians: Float): Float; inline;
function GradToRad(Grads: Float): Float;
function RadToGrad(Radians: Float): Float;
function DegToGrad(Degrees: Float): Float;
function GradToDeg(Grads: Float): Float;
function CycleToRad(Cycles: Float): Float;
function RadToCycle(Radians: Float): Float;
function DegNormalize(Degrees: Float): Float;
function Tan(X: Float): Float;
function Cot(X: Float): Float;
function CoTan(X: Float): Float;
function Sec(X: Float): Float;
function Secant(X: Float): Float;
function Csc(X: Float): Float;
function Cosecant(X: Float): Float;
procedure SinCos(X: Double; out Sine, Cosine: Double); overload;
procedure SinCos(X: Single; out Sine, Cosine: Single); overload;
function ArcTan2(Y, X: Float): Float;
function ArcSin(X: Float): Float;
function ArcCos(X: Float): Float;
function CosH(X: Float): Float;
function SinH(X: Float): Float;
function TanH(X: Float): Float;
function ArSinH(X: Float): Float;
function ArCosH(X: Float): Float;
function ArTanH(X: Float): Float;
function ArcSinH(X: Float): Float;
function ArcCosH(X: Float): Float;
function ArcTanH(X: Float): Float;

{ Statistics, chance and finance }
function MinValue(const Data: array of Integer): Integer; overload;
function MinValue(const Data: array of Single): Single; overload;
function MinValue(const Data: array of Double): Double; overload;
function MinIntValue(const Data: array of Integer): Integer;
function MaxValue(const Data: array of Integer): Integer; overload;
function MaxValue(const Data: array of Single): Single; overload;
function MaxValue(const Data: array of Double): Double; overload;
function MaxIntValue(const Data: array of Integer): Integer;
function SumInt(const Data: array of Int64): Int64;
function SumInt(const Data: array of Integer): Int64;
function Sum(Data: PDouble; Count: Integer): Float; overload;
function Sum(const Data: array of Double): Float; overload;
function Sum(const Data: array of Single): Float; overload;
function SumOfSquares(Data: PDouble; Count: Integer): Float; overload;
function SumOfSquares(const Data: array of Double): Float; overload;
function SumOfSquares(const Data: array of Single): Float; overload;
function Mean(Data: PDouble; Count: Integer): Float; overload;
function Mean(const Data: array of Double): Float; overload;
function Mean(const Data: array of Single): Float; overload;
function Norm(Data: PDouble; Count: Integer): Float; overload;
function Norm(const Data: array of Double): Float; overload;
function Norm(const Data: array of Single): Float; overload;
function TotalVariance(Data: PDouble; Count: Integer): Float; overload;
function TotalVariance(const Data: array of Double): Float; overload;
function TotalVariance(const Data: array of Single): Float; overload;
function Variance(Data: PDouble; Count: Integer): Float; overload;
function Variance(const Data: array of Double): Float; overload;
function Variance(const Data: array of Single): Float; overload;
function PopnVariance(Data: PDouble; Count: Integer): Float; overload;
function PopnVariance(const Data: array of Double): Float; overload;
function PopnVariance(const Data: array of Single): Float; overload;
function StdDev(Data: PDouble; Count: Integer): Float; overload;
function StdDev(const Data: array of Double): Float; overload;
function StdDev(const Data: array of Single): Float; overload;
function PopnStdDev(Data: PDouble; Count: Integer): Float; overload;
function PopnStdDev(const Data: array of Double): Float; overload;
function PopnStdDev(const Data: array of Single): Float; overload;
function Mean(const Data: array of Int64): Float; overload;
function Mean(const Data: array of Integer): Float; overload;
procedure SumsAndSquares(const Data: array of Double; var Total, Squares: Float);
procedure MeanAndStdDev(const Data: array of Double; var Average, Deviation: Float);
procedure MomentSkewKurtosis(const Data: array of Double; out M1, M2, M3, M4, Skew, Kurtosis: Float);
function RandomRange(A, B: Integer): Integer; overload;
function RandomRange(A, B: Int64): Int64; overload;
function RandomFrom(const Values: array of Integer): Integer; overload;
function RandomFrom(const Values: array of Int64): Int64; overload;
function RandomFrom(const Values: array of Double): Double; overload;
function RandG(Average, Deviation: Float): Float;
function FutureValue(Rate: Float; Periods: Integer; Instalment, Present: Float; Time: TPaymentTime): Float;
function PresentValue(Rate: Float; Periods: Integer; Instalment, Future: Float; Time: TPaymentTime): Float;
function Payment(Rate: Float; Periods: Integer; Present, Future: Float; Time: TPaymentTime): Float;
function NumberOfPeriods(Rate, Instalment, Present, Future: Float; Time: TPaymentTime): Float;

implementation

{$I math/comparing.inc}
{$I math/rounding.inc}
{$I math/functions.inc}
{$I math/statistics.inc}

end.
