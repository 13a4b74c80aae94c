{$mode iso}
program MarkedIsoInput(input, output);
var
  i: integer;
begin
  read(i);
  writeln(i:1)
end.
