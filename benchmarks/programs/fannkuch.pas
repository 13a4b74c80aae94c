{ Flips the pancakes of every permutation of 1..N, and finds the most flips that one needs. }
program Fannkuch;

type
  TPermutation = array[1..12] of integer;

var
  current: TPermutation;
  n, i, most: integer;
  total: int64;

function Flips(p: TPermutation): integer;
var
  count, left, right, kept: integer;
begin
  count := 0;
  while p[1] <> 1 do
  begin
    left := 1;
    right := p[1];
    while left < right do
    begin
      kept := p[left];
      p[left] := p[right];
      p[right] := kept;
      inc(left);
      dec(right);
    end;
    inc(count);
  end;
  Flips := count;
end;

procedure Permute(size: integer);
var
  turn, i, first, count: integer;
begin
  if size = 1 then
  begin
    count := Flips(current);
    total := total + count;
    if count > most then
      most := count;
  end
  else
    for turn := 1 to size do
    begin
      Permute(size - 1);
      first := current[1];
      for i := 1 to size - 1 do
        current[i] := current[i + 1];
      current[size] := first;
    end;
end;

begin
  readln(n);
  for i := 1 to n do
    current[i] := i;
  most := 0;
  total := 0;
  Permute(n);
  writeln(most, ' ', total);
end.
