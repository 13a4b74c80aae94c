{ The expected values are the correctly rounded ones. }
program ElementaryFunctions;

const
  Arguments: array[1..9] of Double = (1e-9, 0.1, 0.5, 1, 1.5707963267948966, 3.141592653589793, 10, 700, 1e22);

var
  X, Y: Double;
begin
  for X in Arguments do
  begin
    WriteLn(Sin(X), Cos(-X), ArcTan(-X), Ln(X));
    Y := Exp(-X);
    WriteLn(Y);
  end;
end.
