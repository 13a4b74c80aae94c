program RecordToC;
type TPoint = record X, Y: Double end;
function Norm(Point: TPoint): Double; cdecl; external name 'norm';
begin
end.
