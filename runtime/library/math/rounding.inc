{ Rounding, division with a remainder, and the mask of real errors. }

function Floor64(X: Float): Int64;
begin
  Result := Trunc(X);
  Dec(Result, Ord(Result > X));
end;

function Ceil64(X: Float): Int64;
begin
  Result := Trunc(X);
  Inc(Result, Ord(Result < X));
end;

function Floor(X: Float): Integer;
begin
  Result := Integer(Floor64(X));
end;

function Ceil(X: Float): Integer;
begin
  Result := Integer(Ceil64(X));
end;

{ X in units of ten to the power Digits. Only exact powers of ten take part, so 1 / 10 never does. }
function InUnits(X: Double; Digits: Integer): Double;
begin
  if Digits < 0 then
    Result := X * Power(10, -Digits)
  else
    Result := X / Power(10, Digits);
end;

function RoundTo(X: Double; Digits: TRoundToRange): Double;
begin
  Result := InUnits(Round(InUnits(X, Digits)), -Digits);
end;

function SimpleRoundTo(X: Double; Digits: TRoundToRange): Double;
begin
  Result := InUnits(Int(InUnits(X, Digits) + 0.5 * Sign(X)), -Digits);
end;

function FMod(A, B: Double): Double;
begin
  Result := A - B * Int(A / B);
end;

operator mod(A, B: Float): Float;
begin
  Result := FMod(A, B);
end;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: Word);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend: LongInt; Divisor: Word; var Quotient, Remainder: SmallInt);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: DWord; var Quotient, Remainder: DWord);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

procedure DivMod(Dividend, Divisor: LongInt; var Quotient, Remainder: LongInt);
begin
  Quotient := Dividend div Divisor;
  Remainder := Dividend mod Divisor;
end;

const
  { These never stop a program. }
  AlwaysMasked = [exDenormalized, exUnderflow, exPrecision];

function GetExceptionMask: TFPUExceptionMask;
var
  Error: TFPUException;
begin
  Result := AlwaysMasked;
  for Error in TFPUException do
    if Odd(MaskedRealErrors shr Ord(Error)) then
      Include(Result, Error);
end;

{ Gives the previous mask. }
function SetExceptionMask(const Mask: TFPUExceptionMask): TFPUExceptionMask;
var
  Error: TFPUException;
begin
  Result := GetExceptionMask;
  MaskedRealErrors := 0;
  for Error in Mask do
    Inc(MaskedRealErrors, 1 shl Ord(Error));
end;

{ A real error is raised at once or not at all, so none is ever pending. }
procedure ClearExceptions(RaisePending: Boolean);
begin
end;
