program Euclid;

function Gcd(a, b: LongInt): LongInt;
var
  r: LongInt;
begin
  while b <> 0 do
  begin
    r := a mod b;
    a := b;
    b := r
  end;
  Gcd := a
end;

var
  a, b: LongInt;
begin
  ReadLn(a, b);
  WriteLn(Gcd(a, b))
end.
