{ Extended and Double mix in the units' routines, a constant quotient may be infinite, and no real follows the end. }
program RealCorners;
{$mode objfpc}{$H+}{$R-}{$Q-}
uses SysUtils, Math;
var
  Wide, Other: Extended;
  Plain: Double;
  Wides: array[0..1] of Extended = (1, 2);
  Floats: array of Float;
begin
  Floats := [3, 5];
  WriteLn(TryStrToFloat('1.5', Wide), Wide.ToString, ' ', Mean(Wides):0:1, ' ', MaxValue(Floats):0:1, ' ', Max(Wide, 2):0:1);
  SinCos(0, Wide, Other);
  MeanAndStdDev(Wides, Wide, Other);
  Plain := 1 / 0;
  WriteLn(FloatToStr(Wide), ' ', IsInfinite(Plain), IsZero(Other), SScanf('2.5', '%f', [@Wide]), Wide:0:1);
  try
    Read(Plain);
  except
    on E: EInOutError do WriteLn(E.ErrorCode);
  end;
end.
