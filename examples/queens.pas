{ Places eight queens so that none attacks another, in standard Pascal. }
{$mode iso}
program Queens(output);

const
  Size = 8;

type
  Lines = set of 1..16;

var
  Solutions: integer;

procedure Place(Row: integer; Columns, Rising, Falling: Lines);
var
  Column: integer;
begin
  if Row > Size then
    Solutions := Solutions + 1
  else
    for Column := 1 to Size do
      if not ((Column in Columns) or (Row + Column in Rising) or (Size + Row - Column in Falling)) then
        Place(Row + 1, Columns + [Column], Rising + [Row + Column], Falling + [Size + Row - Column])
end;

begin
  Solutions := 0;
  Place(1, [], [], []);
  writeln(Solutions:1, ' solutions')
end.
