{ A part of an array as a var parameter, and what directives know and change. }
type
  TLevel = (Quiet, Normal = 4, Loud);
const
  Level = Loud;
var
  Numbers: array[1..6] of LongInt = (1, 2, 3, 4, 5, 6);
  Number: LongInt;
  Third: Single = 3;

procedure Negate(var Part: array of LongInt);
var
  Index: Integer;
begin
  for Index := 0 to High(Part) do
    Part[Index] := -Part[Index];
end;

begin
  Negate(Numbers[2..3]);
  Negate(Slice(Numbers, 2));
  for Number in Numbers do
    Write(Number, ' ');
  {$if (Level = Loud) and (Ord(Loud) = 5) and not (Level in [Quiet, Normal])}
  WriteLn('loud');
  {$endif}
  Number := 16777217;
  {$MINFPCONSTPREC 64}
  WriteLn(Number * 1.0:0:1);
  {$EXCESSPRECISION ON}
  WriteLn(Third / Sqr(Third):0:12);
end.
