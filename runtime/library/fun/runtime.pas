{ What a Fun program runs on. The compiler adds the program's functions to this, and finds its parts by name. }
program FunRuntime;

{$mode objfpc}{$R-}{$Q-}

{$I fun/collector.inc}

var
  { Takes the first free place on the shadow stack. The compiler gives this its value. }
  FunMain: function(Top: PPointer): Int64;

procedure FunPrint(Value: Int64); public name 'fun_print';
begin
  WriteLn(Value);
end;

begin
  ExitCode := FunMain(@FunRoots[0]) and 255;
end.
