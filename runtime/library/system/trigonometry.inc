{ Sine, cosine, tangent and arctangent. A table takes the argument close to zero, where Taylor's series is short. }

type
  { So many 64ths of a turn, and a Rest in radians of at most half of one. }
  TAngle = record
    Steps: Int64;
    Rest: TPair;
  end;

{ The 64 bits of 1 / (2 pi) that follow the first Skipped after the point. Skipped is at least -64. }
function TurnBits(Skipped: Int64): QWord;
var
  Index, Shift: Int64;
begin
  Index := (Skipped + 64) shr 6;
  Shift := Skipped and 63;
  Result := QWord(TurnWordAt(Index) shl Shift or TurnWordAt(Index + 1) shr 1 shr (63 - Shift));
end;

{ Payne and Hanek's method: only the bits of 1 / (2 pi) that matter for the fraction of a turn are multiplied. }
function ReduceExactly(X: Double): TAngle; cold;
var
  Twos, Upper, Lower, Sign, Shift: Int64;
  Bits, Middle, Carry: QWord;
  Weight: Double;
begin
  Bits := QWord(Significand(X, Twos));
  Carry := MultiplyHigh(Bits, TurnBits(Twos + 128));
  Middle := Bits * TurnBits(Twos + 64) + Carry;
  Upper := Int64(Bits * TurnBits(Twos) + MultiplyHigh(Bits, TurnBits(Twos + 64))) + Ord(Middle < Carry);
  Result.Steps := (Upper shr (63 - SineStepBits) + 1) shr 1;
  Upper := Upper shl SineStepBits or Int64(Middle) shr (64 - SineStepBits);
  Lower := Int64(Middle) shl SineStepBits or Int64(Bits * TurnBits(Twos + 128)) shr (64 - SineStepBits);
  Sign := SarInt64(Upper, 63);
  Shift := LeadingZeros(QWord(Upper xor Sign));
  Upper := (Upper xor Sign) shl Shift or (Lower xor Sign) shr (64 - Shift);
  Upper := Int64(MultiplyHigh(QWord(Upper), QWord(QuarterPiBits)) shr 1);
  Weight := PowerOfTwo(-60 - SineStepBits - Shift) * (Sign or 1);
  Result.Rest := PairOf((Upper and -2048) * Weight, (Upper and 2047) * Weight);
end;

{ For a finite X that is not negative. Cody and Waite's method serves unless X is large or little of it is left. }
function Reduce(X: Double): TAngle; inline;
const
  Largest = 100000;
var
  Steps: Double;
begin
  if X < Largest then
  begin
    Steps := Nearest(X * (SineSteps / (2 * Pi)));
    Result.Steps := RealToInteger(Steps);
    Result.Rest := ExactSum(X - Steps * SineStep[0], -Steps * SineStep[1]);
    Result.Rest.Tail := Result.Rest.Tail - Steps * SineStep[2];
    if (Abs(Result.Rest.Head) > PowerOfTwo(-30)) or (Steps = 0) then
      Exit;
  end;
  Result := ReduceExactly(X);
end;

{ The sine of |X| plus so many 64ths of a turn, by the formula for the sine of a sum. }
function ShiftedSine(X: Double; Shift: Int64): TPair;
var
  Angle: TAngle;
  Sine, Cosine, Linear: TPair;
  Rest, Upper, Square, SineLessRest, CosineLessOne: Double;
begin
  if not IsFinite(X) then
    Exit(PairOf(BitsToReal(NanBits), 0));
  Angle := Reduce(Abs(X));
  Sine := SineAt((Angle.Steps + Shift) and (SineSteps - 1));
  Cosine := SineAt((Angle.Steps + Shift + SineSteps div 4) and (SineSteps - 1));
  Rest := Rounded(Angle.Rest);
  Upper := UpperHalf(Rest);
  Square := Rest * Rest;
  SineLessRest := Rest * Square * (-1 / 6 + Square * (1 / 120 + Square * (-1 / 5040 + Square * (1 / 362880))));
  CosineLessOne := Square * (-1 / 2 + Square * (1 / 24 + Square * (-1 / 720 + Square * (1 / 40320))));
  Linear := OrderedSum(Sine.Head, Cosine.Head * Upper);
  Result := PairOf(Linear.Head, Linear.Tail + Sine.Tail + Cosine.Tail * Upper
    + Rounded(Cosine) * (Angle.Rest.Head - Upper + Angle.Rest.Tail + SineLessRest) + Rounded(Sine) * CosineLessOne);
end;

function Sin(X: Double): Double;
begin
  Result := WithSignOf(Rounded(ShiftedSine(X, 0)), X);
end;

function Cos(X: Double): Double;
begin
  Result := Rounded(ShiftedSine(X, SineSteps div 4));
end;

function TanKernel(X: Double): Double;
var
  Cosine: TPair;
begin
  Cosine := ShiftedSine(X, SineSteps div 4);
  Result := WithSignOf(PairQuotient(ShiftedSine(X, 0), OrderedSum(Cosine.Head, Cosine.Tail)).Head, X);
end;

{ The arctangent of Rise / Run, which is in 0..1. With Point from the table, that is the arctangent of Point plus that
  of (Rise - Point * Run) / (Run + Point * Rise). }
function SmallArcTan(Rise, Run: Double): TPair; inline;
var
  Point, Square: Double;
  Entry, Above, Below, Rest: TPair;
begin
  Point := Nearest(Rise / Run * ArcTanSteps);
  Entry := ArcTangentAt(RealToInteger(Point));
  Point := Point * (1 / ArcTanSteps);
  Above := ExactSum(Rise - Point * UpperHalf(Run), Point * (UpperHalf(Run) - Run));
  Below := OrderedSum(Run, Point * UpperHalf(Rise));
  Below.Tail := Below.Tail + Point * (Rise - UpperHalf(Rise));
  Rest := PairQuotient(Above, Below);
  Square := Rest.Head * Rest.Head;
  Result := OrderedSum(Entry.Head, Rest.Head);
  Result.Tail := Result.Tail + Entry.Tail + Rest.Tail
    + Rest.Head * Square * (-1 / 3 + Square * (1 / 5 + Square * (-1 / 7 + Square * (1 / 9 + Square * (-1 / 11)))));
end;

function ArcTan(X: Double): Double;
var
  Rise, Run: Double;
  Angle, Complement: TPair;
begin
  if IsNan(X) then
    Exit(X);
  Rise := Abs(X);
  Run := 1;
  if Rise > 1 then
  begin
    Run := BitsToReal(Smaller(RealToBits(Rise), RealToBits(PowerOfTwo(100))));
    Rise := 1;
  end;
  Angle := SmallArcTan(Rise, Run);
  if Run > 1 then
  begin
    Complement := OrderedSum(2 * ArcTangentAt(ArcTanSteps).Head, -Angle.Head);
    Angle := PairOf(Complement.Head, Complement.Tail + 2 * ArcTangentAt(ArcTanSteps).Tail - Angle.Tail);
  end;
  Result := WithSignOf(Rounded(Angle), X);
end;
