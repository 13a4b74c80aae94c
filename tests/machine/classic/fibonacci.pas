program Fibonacci;

function Fib(n: longint): longint;
begin
  if n < 2 then Fib := n else Fib := Fib(n - 1) + Fib(n - 2)
end;

var n: longint;
begin
  readln(n);
  writeln(Fib(n), ' ', Fib(Fib(5)) - 20)
end.
