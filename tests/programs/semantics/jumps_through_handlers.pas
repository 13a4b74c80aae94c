{ Break, Continue and Exit run each finally part and free each exception that they pass. }
{$mode objfpc}
program JumpsThroughHandlers;
type TError = class Number: Integer; constructor Create(N: Integer); destructor Destroy; override; end;

constructor TError.Create(N: Integer); begin Number := N end;
destructor TError.Destroy; begin Write('free', Number, ' ') end;

function Walk: Integer;
var Step: Integer;
begin
  Result := 0;
  while True do
    for Step := 1 to 9 do
      try
        try
          try
            if Step = 1 then Continue;
            raise TError.Create(Step);
          finally
            Write('inner', Step, ' ');
            if Step = 3 then raise TError.Create(30);
          end;
        except
          on Error: TError do
          begin
            Inc(Result);
            if Result = 2 then Continue;
            if Result = 3 then Break;
            if Result = 4 then Exit(40);
          end;
        end;
        Write('end ');
      finally
        WriteLn('outer', Step);
        if Result = 40 then Inc(Result);
      end;
end;

begin
  WriteLn(Walk);
end.
