{ The test of a real divisor lets every number through but the two zeros, a NaN too. }
program DivisorKinds;

uses Math;

var
  Divisors: array[1..5] of Double;
  Round, I: Integer;

begin
  Divisors[1] := 4;
  Divisors[2] := -4;
  Divisors[3] := NaN;
  Divisors[4] := Infinity;
  Divisors[5] := -0.0;
  for Round := 1 to 2 do
    for I := 1 to 3 + Round do
      WriteLn(1 / Divisors[I]:0:2);
end.
