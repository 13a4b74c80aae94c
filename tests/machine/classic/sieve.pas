program Sieve(input, output);
{$mode iso}

var crossed: array[2..60] of boolean; limit, i, j: integer;
begin
  read(limit);
  for i := 2 to 5 * limit do
    if not crossed[i] then
    begin
      if odd(i) and (i mod 4 = 1) then write(i);
      j := sqr(i);
      while j <= 60 do
      begin
        crossed[j] := true;
        j := j + i
      end
    end;
  writeln
end.
