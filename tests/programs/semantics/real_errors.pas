{ Each error of real arithmetic is its own exception, and is masked by its own bit. }
{$mode objfpc}
program RealErrors;
uses SysUtils, Math;
var Zero, One: Double;

procedure TryAll;
var Step: Integer;
begin
  for Step := 1 to 3 do
    try
      case Step of
        1: Write(Zero / Zero:0);
        2: Write(One / Zero:0);
        3: Write(Sqrt(-One):0);
      end;
    except
      on Error: Exception do Write('[', Error.ClassName, ']');
    end;
  WriteLn;
end;

begin
  Zero := 0; One := 1;
  TryAll;
  SetExceptionMask([exPrecision, exInvalidOp]); TryAll;
  SetExceptionMask([exPrecision, exZeroDivide]); TryAll;
end.
