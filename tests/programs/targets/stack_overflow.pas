{ Frames larger than the guard region do not step over it, and the output so far is kept. }
program StackOverflow;

procedure Descend(N: LongInt); var Area: array[0..2999999] of Byte; begin Area[N] := 1; Descend(N + 1); Write(Area[N div 2]) end;

begin
  WriteLn('before');
  Descend(0);
end.
