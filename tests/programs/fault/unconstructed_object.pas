program UnconstructedObject;
type TShape = object constructor Init; procedure Draw; virtual; end;
constructor TShape.Init; begin end;
procedure TShape.Draw; begin end;
var Shape: ^TShape;
begin
  New(Shape);
  Shape^.Draw;
end.
