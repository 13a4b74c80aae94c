{ Calls in one statement run in Free Pascal's order. }
{$mode objfpc}{$H+}
program EvaluationOrder;
var Cells: array[0..9] of Integer; Top: Integer; Text: string;

function N(Value: Integer): Integer; begin Write(Value); Result := Value end;
function S(Value: Integer): string; begin Write(Value); Result := 's' end;
function Pop: Integer; begin Dec(Top); Result := Top end;
procedure Three(A, B, C: Integer); begin WriteLn(' ', A, B, C) end;
procedure Many(const Items: array of Integer); begin WriteLn end;

begin
  Three(N(1), N(2), N(3));
  Top := 5; Three(Top, Pop, Top);
  Many([N(1), N(2), N(3)]);
  Cells[N(1)] := N(2) + N(3) * N(4); WriteLn;
  Text := S(1) + S(2); WriteLn;
  Text := S(1) + S(2) + S(3); WriteLn;
  Top := 5; Cells[Top] := Pop; WriteLn(Cells[4], Cells[5]);
  Top := 5; Inc(Top, Pop); WriteLn(Top);
  if (N(0) > 0) and (N(1) > 0) or (N(2) > 0) or (N(3) > 0) then WriteLn;
end.
