{ Random gives fpc's numbers, and assigning RandSeed starts them again. }
program RandomSequence;

var
  Pass, Draw: Integer;
  X: Double;
begin
  for Pass := 1 to 2 do
  begin
    RandSeed := 42;
    for Draw := 1 to 5 do
      Write(Random(100), ' ');
    for Draw := 1 to 1000 do
      X := Random;
    WriteLn(X:0:9, ' ', Random(-100), ' ', Random(1000000000000));
  end;
end.
