{ Sums of two Doubles, which carry the extra digits that keep the elementary functions close to correctly rounded.
  The methods are Dekker's and Knuth's. They need no fused multiply-add, so every target gets the same bits. }

function PairOf(Head, Tail: Double): TPair; inline;
begin
  Result.Head := Head;
  Result.Tail := Tail;
end;

function Rounded(const X: TPair): Double; inline;
begin
  Result := X.Head + X.Tail;
end;

{ The exact sum, if Large is 0 or has at least the exponent of Small. }
function OrderedSum(Large, Small: Double): TPair; inline;
var
  Head: Double;
begin
  Head := Large + Small;
  Result := PairOf(Head, Large - Head + Small);
end;

function ExactSum(A, B: Double): TPair; inline;
var
  Head, FromB: Double;
begin
  Head := A + B;
  FromB := Head - A;
  Result := PairOf(Head, (A - (Head - FromB)) + (B - FromB));
end;

{ The first 26 bits. The product of two such numbers is exact. }
function UpperHalf(X: Double): Double; inline;
begin
  Result := BitsToReal(RealToBits(X) and -(Int64(1) shl 27));
end;

{ Good to about 76 bits. }
function PairProduct(const A, B: TPair): TPair;
var
  UpperA, UpperB: Double;
begin
  UpperA := UpperHalf(A.Head);
  UpperB := UpperHalf(B.Head);
  Result := OrderedSum(UpperA * UpperB, UpperA * (B.Head - UpperB + B.Tail) + (A.Head - UpperA + A.Tail) * Rounded(B));
end;

function PairQuotient(const A, B: TPair): TPair;
var
  Inverse, Head, UpperB: Double;
begin
  Inverse := 1 / Rounded(B);
  Head := UpperHalf(Rounded(A) * Inverse);
  UpperB := UpperHalf(B.Head);
  Result := OrderedSum(Head, (A.Head - Head * UpperB + A.Tail - Head * (B.Head - UpperB + B.Tail)) * Inverse);
end;
