{ Comparing and choosing. }

function Min(A, B: Integer): Integer;
begin
  Result := specialize IfThen<Integer>(A < B, A, B);
end;

function Min(A, B: Int64): Int64;
begin
  Result := specialize IfThen<Int64>(A < B, A, B);
end;

function Min(A, B: QWord): QWord;
begin
  Result := specialize IfThen<QWord>(A < B, A, B);
end;

function Min(A, B: Single): Single;
begin
  Result := specialize IfThen<Single>(A < B, A, B);
end;

function Min(A, B: Double): Double;
begin
  Result := specialize IfThen<Double>(A < B, A, B);
end;

function Max(A, B: Integer): Integer;
begin
  Result := specialize IfThen<Integer>(A > B, A, B);
end;

function Max(A, B: Int64): Int64;
begin
  Result := specialize IfThen<Int64>(A > B, A, B);
end;

function Max(A, B: QWord): QWord;
begin
  Result := specialize IfThen<QWord>(A > B, A, B);
end;

function Max(A, B: Single): Single;
begin
  Result := specialize IfThen<Single>(A > B, A, B);
end;

function Max(A, B: Double): Double;
begin
  Result := specialize IfThen<Double>(A > B, A, B);
end;

function IfThen(Condition: Boolean; IfTrue: Integer; IfFalse: Integer): Integer;
begin
  Result := specialize IfThen<Integer>(Condition, IfTrue, IfFalse);
end;

function IfThen(Condition: Boolean; IfTrue: Int64; IfFalse: Int64): Int64;
begin
  Result := specialize IfThen<Int64>(Condition, IfTrue, IfFalse);
end;

function IfThen(Condition: Boolean; IfTrue: Double; IfFalse: Double): Double;
begin
  Result := specialize IfThen<Double>(Condition, IfTrue, IfFalse);
end;

function InRange(Value, Lowest, Highest: Integer): Boolean;
begin
  Result := (Value >= Lowest) and (Value <= Highest);
end;

function InRange(Value, Lowest, Highest: Int64): Boolean;
begin
  Result := (Value >= Lowest) and (Value <= Highest);
end;

function InRange(Value, Lowest, Highest: Double): Boolean;
begin
  Result := (Value >= Lowest) and (Value <= Highest);
end;

function EnsureRange(Value, Lowest, Highest: Integer): Integer;
begin
  Result := Min(Max(Value, Lowest), Highest);
end;

function EnsureRange(Value, Lowest, Highest: Int64): Int64;
begin
  Result := Min(Max(Value, Lowest), Highest);
end;

function EnsureRange(Value, Lowest, Highest: Double): Double;
begin
  Result := Min(Max(Value, Lowest), Highest);
end;

function Sign(Value: Integer): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function Sign(Value: Int64): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function Sign(Value: QWord): TValueSign;
begin
  Result := Ord(Value > 0);
end;

function Sign(Value: Double): TValueSign;
begin
  Result := Ord(Value > 0) - Ord(Value < 0);
end;

function CompareValue(A, B: Integer): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(A, B: Int64): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(A, B: QWord): TValueRelationship;
begin
  Result := Ord(A > B) - Ord(A < B);
end;

function CompareValue(A, B: Double; Delta: Double): TValueRelationship;
begin
  Result := (Ord(A > B) - Ord(A < B)) * Ord(Abs(A - B) > Delta);
end;

const
  { What counts as no difference where the caller names no Epsilon. }
  SingleResolution = 1e-4;
  DoubleResolution = 1e-12;

function IsZero(Value: Double; Epsilon: Double): Boolean;
begin
  Result := Abs(Value) <= IfThen(Epsilon = 0, DoubleResolution, Epsilon);
end;

function IsZero(Value: Single; Epsilon: Single): Boolean;
begin
  Result := Abs(Value) <= IfThen(Epsilon = 0, SingleResolution, Epsilon);
end;

function IsWithin(A, B, Epsilon, Resolution: Double): Boolean;
begin
  if Epsilon = 0 then
    Epsilon := Max(Min(Abs(A), Abs(B)) * Resolution, Resolution);
  Result := Abs(A - B) <= Epsilon;
end;

function SameValue(A, B: Double; Epsilon: Double): Boolean;
begin
  Result := IsWithin(A, B, Epsilon, DoubleResolution);
end;

function SameValue(A, B: Single; Epsilon: Single): Boolean;
begin
  Result := IsWithin(A, B, Epsilon, SingleResolution);
end;

function IsNan(Value: Double): Boolean;
begin
  Result := Value.IsNan;
end;

function IsInfinite(Value: Double): Boolean;
begin
  Result := Value.IsInfinity;
end;
