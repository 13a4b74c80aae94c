{ Writes 50 random expressions into short strings, and evaluates each N times by recursive descent. }
program Parser;

const
  Modulus = 10007;

var
  seed: int64;

function Rand(range: longint): longint;
begin
  seed := seed * 48271 mod 2147483647;
  Rand := seed mod range;
end;

procedure Compose(var line: string; depth: integer);
const
  Operators: string[3] = '+-*';
var
  digits: string[7];
begin
  if depth = 0 then
  begin
    str(Rand(1000), digits);
    line := line + digits;
  end
  else
  begin
    line := line + '(';
    Compose(line, depth - 1);
    line := line + ' ' + Operators[1 + Rand(3)] + ' ';
    Compose(line, Rand(depth));
    line := line + ')';
  end;
end;

function Evaluate(line: string): longint;
var
  place: integer;
  ch: char;

  procedure Advance;
  begin
    repeat
      inc(place);
      if place <= length(line) then
        ch := line[place]
      else
        ch := '.';
    until ch <> ' ';
  end;

  function Expression: longint;
  var
    sum: longint;
    sign: char;

    function Factor: longint;
    var
      number: longint;
    begin
      number := 0;
      if ch = '(' then
      begin
        Advance;
        number := Expression();
        Advance;
      end
      else
        while ch in ['0'..'9'] do
        begin
          number := 10 * number + ord(ch) - ord('0');
          Advance;
        end;
      Factor := number;
    end;

    function Term: longint;
    var
      product: longint;
    begin
      product := Factor;
      while ch = '*' do
      begin
        Advance;
        product := product * Factor mod Modulus;
      end;
      Term := product;
    end;

  begin
    sum := Term;
    while ch in ['+', '-'] do
    begin
      sign := ch;
      Advance;
      if sign = '+' then
        sum := (sum + Term) mod Modulus
      else
        sum := (sum - Term) mod Modulus;
    end;
    Expression := sum;
  end;

begin
  place := 0;
  Advance;
  Evaluate := Expression;
end;

var
  lines: array[1..50] of string;
  n, pass, i: longint;
  total: int64;

begin
  readln(n);
  seed := 4;
  for i := 1 to high(lines) do
  begin
    lines[i] := '';
    Compose(lines[i], 5);
  end;
  total := 0;
  for pass := 1 to n do
    for i := 1 to high(lines) do
      total := total + Evaluate(lines[i]);
  writeln(total);
end.
