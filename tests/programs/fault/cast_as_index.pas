program CastAsIndex;
type TDay = (Monday, Tuesday);
var Hours: array[TDay] of Integer; Number: Integer;
begin
  Number := 2;
  Hours[TDay(Number)] := 8;
end.
