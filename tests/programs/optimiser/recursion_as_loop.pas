{$R-}{$Q-}
{ Recursion that becomes a loop wraps as the calls would, and still overflows the stack if it never ends. }
program RecursionAsLoop;

function Factorial(n: integer): integer;
begin
  if n = 0 then
    Factorial := 1
  else
    Factorial := n * Factorial(n - 1);
end;

function Triangle(n: int64): int64;
begin
  if n = 0 then
    Triangle := 0
  else
    Triangle := Triangle(n - 1) + n;
end;

begin
  writeln(Factorial(0), ' ', Factorial(7), ' ', Factorial(11), ' ', Triangle(1000));
  writeln(Triangle(-1));
end.
