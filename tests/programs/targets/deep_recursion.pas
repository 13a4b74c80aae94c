{ The stack holds a million nested calls, and a frame of many pages. }
program DeepRecursion;
{$mode objfpc}

function Nest(N: LongInt): LongInt;
begin
  if N = 0 then
    Exit(1);
  Result := (Nest(N - 1) * 3 + N) mod 1000;
end;

function Large(N: LongInt): LongInt;
var
  Area: array[1..500000] of LongInt;
begin
  Area[N + 1] := N;
  Area[500000 - N] := 1;
  if N > 0 then
    Inc(Area[N + 1], Large(N - 1));
  Result := Area[N + 1] + Area[500000 - N];
end;

begin
  WriteLn(Nest(1000000), ' ', Large(2));
end.
