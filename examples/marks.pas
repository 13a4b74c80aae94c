{ A mistake that kpa catches: the loop runs one step too far. }
program Marks;

var
  Mark: array[1..10] of Integer;

procedure Clear(Count: Integer);
var
  I: Integer;
begin
  for I := 1 to Count do
    Mark[I] := 0;
end;

begin
  Clear(11);
end.
