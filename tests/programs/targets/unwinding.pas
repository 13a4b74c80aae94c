{ A raise passes frames with arguments on the stack, and C's convention, and the handler finds its values unchanged. }
program Unwinding;
{$mode objfpc}

type
  TCallback = function(N: LongInt): LongInt; cdecl;

function Wide(A, B, C, D, E, F, G, H, I, J, K, L: Int64; X, Y: Double): Double; noinline;
begin
  if A = 0 then
    raise TObject.Create;
  Result := Wide(A - 1, C, D, E, F, G, H, I, J, K, L, B, Y, X + 1) * X + B * C + D * E + F * G + H * I + J * K + L + Y;
end;

function Foreign(N: LongInt): LongInt; cdecl; noinline;
begin
  Result := N;
  if N > 0 then
    Result := Trunc(Wide(N, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0.5, 1.5));
end;

procedure Guarded(A, B, C, D, E, F, G, H, I, J: Int64; X: Double; Callback: TCallback); noinline;
begin
  try
    WriteLn(Callback(-A), ' ', Foreign(-B));
    WriteLn(Callback(A));
  except
    WriteLn('caught with ', A + B + C + D + E + F + G + H + I + J, ' and ', X:0:2);
  end;
  try
    WriteLn(Foreign(B));
  except
    WriteLn('caught with ', A * J);
  end;
end;

var
  Turn: Integer;
  Sum: Double;
begin
  Sum := 0;
  for Turn := 1 to 2 do
  begin
    Guarded(Turn, 2, 3, 4, 5, 6, 7, 8, 9, 10, Turn / 4, @Foreign);
    Sum := Sum + Turn / 8;
  end;
  WriteLn(Sum:0:3);
end.
