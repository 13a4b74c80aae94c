program Divisors;

procedure Reduce(var a, b: integer);
var x, y, rest: integer;
begin
  x := abs(a);
  y := abs(b);
  while y <> 0 do
  begin
    rest := x mod y;
    x := y;
    y := rest
  end;
  a := a div x;
  b := b div x
end;

var top, bottom: integer;
begin
  read(top);
  top := -7 * top;
  bottom := 105;
  Reduce(top, bottom);
  writeln(top:4, bottom:4)
end.
