{ A with statement fixes a record's place but follows a variable of a class; New sets the tags that it names. }
{$mode objfpc}
program WithAndNew;
type
  TBox = class Size: Integer end;
  TShape = record Size: Integer; case Sides: Byte of 0: (); 3, 4: (case IsFilled: Boolean of True: (Colour: Byte); False: ()) end;
var Box, Other: TBox; Shape, First: ^TShape;
begin
  Box := TBox.Create; Other := TBox.Create; Other.Size := 2;
  with Box do begin Box := Other; WriteLn(Size) end;
  New(Shape, 4, True); Shape^.Size := 1; First := Shape;
  with Shape^ do begin New(Shape); Shape^.Size := 2; WriteLn(Size, ' ', Sides, ' ', IsFilled) end;
  Dispose(First, 4, True);
end.
