{ Nested routines see a conformant array's bounds without naming them, and a value parameter is a copy. }
{$mode iso}
program ConformantInNested(output);
var Grid: array[1..2, -1..1] of integer;

procedure Corners(Cells: array[Top..Bottom: integer; Left..Right: integer] of integer);
  procedure Show(var Row: array[First..Last: integer] of integer);
  begin Row[First] := 0; write(Row[Last]:3) end;
  procedure Both;
  begin Show(Cells[1]); Show(Cells[2]) end;
begin Both; writeln(Cells[Top, Left]:3, Bottom:3, Right:3) end;

begin
  Grid[1, -1] := 5; Grid[1, 1] := 6; Grid[2, 1] := 7;
  Corners(Grid);
  writeln(Grid[1, -1]:3)
end.
