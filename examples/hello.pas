program Hello;
begin
  WriteLn('Hello from kpa');
end.
