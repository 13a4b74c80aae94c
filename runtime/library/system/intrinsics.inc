{ Operations that the compiler expands in place. A count is never negative. }

procedure MoveBytes(Destination, Source: Pointer; Count: Int64); external 'intrinsic' name 'move';
procedure FillBytes(Destination: Pointer; Value, Count: Int64); external 'intrinsic' name 'fill';
function CompareBytes(A, B: Pointer; Count: Int64): Int64; external 'intrinsic' name 'compare';
function SearchBytes(Bytes: Pointer; Value, Count: Int64): Int64; external 'intrinsic' name 'search';

function MultiplyHigh(A, B: QWord): QWord; external 'intrinsic' name 'multiply_high_unsigned';
function LeadingZeros(Value: QWord): Int64; external 'intrinsic' name 'leading_zeros';
function TrailingZeros(Value: QWord): Int64; external 'intrinsic' name 'trailing_zeros';
function CountOnes(Value: QWord): Int64; external 'intrinsic' name 'count_ones';
function SwapBytes(Value: QWord): QWord; external 'intrinsic' name 'swap_bytes';
function RotateLeft(Value: QWord; Distance: Int64): QWord; external 'intrinsic' name 'rotate_left';

function Nearest(X: Double): Double; external 'intrinsic' name 'nearest';
function RoundDown(X: Double): Double; external 'intrinsic' name 'floor';
function RealToInteger(X: Double): Int64; external 'intrinsic' name 'real_to_signed';
function RealToBits(X: Double): Int64; external 'intrinsic' name 'real_to_bits';
function BitsToReal(Bits: Int64): Double; external 'intrinsic' name 'bits_to_real';

procedure RaiseToHandler; noreturn; external 'intrinsic' name 'raise';
procedure ProgramMain; external 'intrinsic' name 'program_main';
procedure FinalizeUnits; external 'intrinsic' name 'finalize_units';

function Smaller(A, B: Int64): Int64; inline;
begin
  if A < B then
    Result := A
  else
    Result := B;
end;

function Larger(A, B: Int64): Int64; inline;
begin
  if A > B then
    Result := A
  else
    Result := B;
end;
