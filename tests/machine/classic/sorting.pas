program Sorting;

type Row = array[1..8] of integer;

procedure Exchange(var a, b: integer);
var old: integer;
begin
  old := a; a := b; b := old
end;

procedure WriteSorted(r: Row);
var i, j: integer;
begin
  for i := 1 to 8 do
  begin
    for j := 8 downto i + 1 do
      if r[j] < r[i] then Exchange(r[i], r[j]);
    write(r[i], ' ')
  end;
  writeln
end;

var numbers: Row; i: integer;
begin
  for i := 1 to 8 do numbers[i] := i * i * 7 mod 23 - 5;
  WriteSorted(numbers);
  writeln(numbers[1])
end.
