{$mode iso}
{ The standard fills a wide field with digits, never leaves fixed notation, and has no negative zero. }
program RealFields(output);

var
  lines: text;
  c: char;
  count: integer;
begin
  writeln(123456.789, 123456.789:1, -0.5:28, -0.001:5:1);
  rewrite(lines);
  write(lines, 1e300:1:1, 0.5:1:1000, 0.5:1000);
  reset(lines);
  count := 0;
  while not eoln(lines) do
  begin
    read(lines, c);
    count := count + 1
  end;
  writeln(count:1)
end.
