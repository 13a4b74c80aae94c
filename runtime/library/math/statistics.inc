{ Statistics, chance and finance. A sample is an open array, or a pointer and a count. }

generic function Extreme<T>(const Data: array of T; IsLargest: Boolean): T;
var
  Index: SizeInt;
begin
  if Length(Data) = 0 then
    raise EInvalidArgument.Create('Invalid argument');
  Result := Data[0];
  for Index := 1 to High(Data) do
    if (Data[Index] > Result) = IsLargest then
      Result := Data[Index];
end;

function MinValue(const Data: array of Integer): Integer;
begin
  Result := specialize Extreme<Integer>(Data, False);
end;

function MinValue(const Data: array of Single): Single;
begin
  Result := specialize Extreme<Single>(Data, False);
end;

function MinValue(const Data: array of Double): Double;
begin
  Result := specialize Extreme<Double>(Data, False);
end;

function MinIntValue(const Data: array of Integer): Integer;
begin
  Result := MinValue(Data);
end;

function MaxValue(const Data: array of Integer): Integer;
begin
  Result := specialize Extreme<Integer>(Data, True);
end;

function MaxValue(const Data: array of Single): Single;
begin
  Result := specialize Extreme<Single>(Data, True);
end;

function MaxValue(const Data: array of Double): Double;
begin
  Result := specialize Extreme<Double>(Data, True);
end;

function MaxIntValue(const Data: array of Integer): Integer;
begin
  Result := MaxValue(Data);
end;

function SumInt(const Data: array of Int64): Int64;
var
  Value: Int64;
begin
  Result := 0;
  for Value in Data do
    Inc(Result, Value);
end;

{ The sum of the Order-th powers of the distances from Centre. }
function PowerSum(Data: PDouble; Count: SizeInt; Centre: Double; Order: Integer): Double;
var
  Index, Turn: SizeInt;
  Term: Double;
begin
  Result := 0;
  for Index := 0 to Count - 1 do
  begin
    Term := Data[Index] - Centre;
    for Turn := 2 to Order do
      Term := Term * (Data[Index] - Centre);
    Result := Result + Term;
  end;
end;

type
  TDoubles = array of Double;

function Widened(const Data: array of Single): TDoubles;
var
  Index: SizeInt;
begin
  Result := nil;
  SetLength(Result, Length(Data));
  for Index := 0 to High(Data) do
    Result[Index] := Data[Index];
end;

function Sum(Data: PDouble; Count: Integer): Float;
begin
  Result := PowerSum(Data, Count, 0, 1);
end;

function Sum(const Data: array of Double): Float;
begin
  Result := Sum(PDouble(@Data), Length(Data));
end;

function Sum(const Data: array of Single): Float;
begin
  Result := Sum(Widened(Data));
end;

function SumOfSquares(Data: PDouble; Count: Integer): Float;
begin
  Result := PowerSum(Data, Count, 0, 2);
end;

function SumOfSquares(const Data: array of Double): Float;
begin
  Result := SumOfSquares(PDouble(@Data), Length(Data));
end;

function SumOfSquares(const Data: array of Single): Float;
begin
  Result := SumOfSquares(Widened(Data));
end;

function Mean(Data: PDouble; Count: Integer): Float;
begin
  Result := Sum(Data, Count) / Count;
end;

function Mean(const Data: array of Double): Float;
begin
  Result := Mean(PDouble(@Data), Length(Data));
end;

function Mean(const Data: array of Single): Float;
begin
  Result := Mean(Widened(Data));
end;

function Norm(Data: PDouble; Count: Integer): Float;
begin
  Result := Sqrt(SumOfSquares(Data, Count));
end;

function Norm(const Data: array of Double): Float;
begin
  Result := Norm(PDouble(@Data), Length(Data));
end;

function Norm(const Data: array of Single): Float;
begin
  Result := Norm(Widened(Data));
end;

function TotalVariance(Data: PDouble; Count: Integer): Float;
begin
  Result := PowerSum(Data, Count, Mean(Data, Count), 2);
end;

function TotalVariance(const Data: array of Double): Float;
begin
  Result := TotalVariance(PDouble(@Data), Length(Data));
end;

function TotalVariance(const Data: array of Single): Float;
begin
  Result := TotalVariance(Widened(Data));
end;

function Variance(Data: PDouble; Count: Integer): Float;
begin
  Result := TotalVariance(Data, Count) / Max(Count - 1, 1);
end;

function Variance(const Data: array of Double): Float;
begin
  Result := Variance(PDouble(@Data), Length(Data));
end;

function Variance(const Data: array of Single): Float;
begin
  Result := Variance(Widened(Data));
end;

function PopnVariance(Data: PDouble; Count: Integer): Float;
begin
  Result := TotalVariance(Data, Count) / Count;
end;

function PopnVariance(const Data: array of Double): Float;
begin
  Result := PopnVariance(PDouble(@Data), Length(Data));
end;

function PopnVariance(const Data: array of Single): Float;
begin
  Result := PopnVariance(Widened(Data));
end;

function StdDev(Data: PDouble; Count: Integer): Float;
begin
  Result := Sqrt(Variance(Data, Count));
end;

function StdDev(const Data: array of Double): Float;
begin
  Result := StdDev(PDouble(@Data), Length(Data));
end;

function StdDev(const Data: array of Single): Float;
begin
  Result := StdDev(Widened(Data));
end;

function PopnStdDev(Data: PDouble; Count: Integer): Float;
begin
  Result := Sqrt(PopnVariance(Data, Count));
end;

function PopnStdDev(const Data: array of Double): Float;
begin
  Result := PopnStdDev(PDouble(@Data), Length(Data));
end;

function PopnStdDev(const Data: array of Single): Float;
begin
  Result := PopnStdDev(Widened(Data));
end;

function SumInt(const Data: array of Integer): Int64;
var
  Value: Integer;
begin
  Result := 0;
  for Value in Data do
    Inc(Result, Value);
end;

function Mean(const Data: array of Integer): Float;
begin
  Result := SumInt(Data) / Length(Data);
end;

function Mean(const Data: array of Int64): Float;
begin
  Result := SumInt(Data) / Length(Data);
end;

procedure SumsAndSquares(const Data: array of Double; var Total, Squares: Float);
begin
  Total := Sum(Data);
  Squares := SumOfSquares(Data);
end;

procedure MeanAndStdDev(const Data: array of Double; var Average, Deviation: Float);
begin
  Average := Mean(Data);
  Deviation := StdDev(Data);
end;

procedure MomentSkewKurtosis(const Data: array of Double; out M1, M2, M3, M4, Skew, Kurtosis: Float);
begin
  M1 := Mean(Data);
  M2 := PopnVariance(Data);
  M3 := PowerSum(PDouble(@Data), Length(Data), M1, 3) / Length(Data);
  M4 := PowerSum(PDouble(@Data), Length(Data), M1, 4) / Length(Data);
  Skew := M3 / (M2 * Sqrt(M2));
  Kurtosis := M4 / Sqr(M2);
end;

function RandomRange(A, B: Integer): Integer;
begin
  Result := RandomRange(Int64(A), Int64(B));
end;

function RandomRange(A, B: Int64): Int64;
begin
  Result := Random(Abs(A - B)) + Min(A, B);
end;

function RandomFrom(const Values: array of Integer): Integer;
begin
  Result := Values[Random(Length(Values))];
end;

function RandomFrom(const Values: array of Int64): Int64;
begin
  Result := Values[Random(Length(Values))];
end;

function RandomFrom(const Values: array of Double): Double;
begin
  Result := Values[Random(Length(Values))];
end;

{ Marsaglia's polar method. }
function RandG(Average, Deviation: Float): Float;
var
  X, Square: Float;
begin
  repeat
    X := 2 * Random - 1;
    Square := Sqr(X) + Sqr(2 * Random - 1);
  until (Square < 1) and (Square > 0);
  Result := Average + Deviation * X * Sqrt(-2 * Ln(Square) / Square);
end;

{ What a payment of 1 in each period has grown to at the end. Each routine below solves
  Future + Present * (1 + Rate) ^ Periods + Payment * Annuity = 0 for one of its terms. }
function Annuity(Rate: Float; Periods: Integer; Time: TPaymentTime): Float;
begin
  if Rate = 0 then
    Exit(Periods);
  Result := (Power(1 + Rate, Periods) - 1) / Rate * (1 + Rate * Ord(Time));
end;

function FutureValue(Rate: Float; Periods: Integer; Instalment, Present: Float; Time: TPaymentTime): Float;
begin
  Result := -(Present * Power(1 + Rate, Periods) + Instalment * Annuity(Rate, Periods, Time));
end;

function PresentValue(Rate: Float; Periods: Integer; Instalment, Future: Float; Time: TPaymentTime): Float;
begin
  Result := -(Future + Instalment * Annuity(Rate, Periods, Time)) / Power(1 + Rate, Periods);
end;

function Payment(Rate: Float; Periods: Integer; Present, Future: Float; Time: TPaymentTime): Float;
begin
  Result := -(Future + Present * Power(1 + Rate, Periods)) / Annuity(Rate, Periods, Time);
end;

function NumberOfPeriods(Rate, Instalment, Present, Future: Float; Time: TPaymentTime): Float;
begin
  if Rate = 0 then
    Exit(-(Present + Future) / Instalment);
  Instalment := Instalment * (1 + Rate * Ord(Time));
  Result := Ln((Instalment - Future * Rate) / (Instalment + Present * Rate)) / LnXP1(Rate);
end;
