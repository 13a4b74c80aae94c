program CurrentRoutine;

procedure Outer;
  procedure Inner;
  begin
    WriteLn({$I %CURRENTROUTINE%})
  end;
begin
  Inner;
  WriteLn({$I %CURRENTROUTINE%})
end;

begin
  Outer;
  WriteLn({$I %CURRENTROUTINE%})
end.
