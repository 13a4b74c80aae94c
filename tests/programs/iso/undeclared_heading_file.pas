{$mode iso}
{ A file in the heading needs no declaration, and is temporary when no argument names it. }
program UndeclaredHeadingFile(output, scratch);

var
  n: integer;

procedure fill;
begin
  rewrite(scratch);
  writeln(scratch, 6 * 7)
end;

begin
  fill;
  reset(scratch);
  read(scratch, n);
  writeln(n:1)
end.
