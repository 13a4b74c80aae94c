{ A property implements an interface for its class. }
{$mode objfpc}{$H+}{$interfaces corba}
program Delegation;
type
  ICounter = interface ['counter']
    function Next(Step: Integer): Integer;
    procedure Describe(out Text: string);
  end;
  TCounter = class(ICounter)
    Count: Integer;
    function Next(Step: Integer): Integer;
    procedure Describe(out Text: string);
  end;
  TMachine = class(ICounter)
    FCounter: ICounter;
    property Counter: ICounter read FCounter implements ICounter;
  end;

function TCounter.Next(Step: Integer): Integer; begin Inc(Count, Step); Result := Count end;
procedure TCounter.Describe(out Text: string); begin Str(Count, Text) end;

var Machine: TMachine; Counter: ICounter; Text: string;
begin
  Machine := TMachine.Create;
  Machine.FCounter := TCounter.Create;
  Counter := Machine;
  Counter.Next(2);
  WriteLn(Counter.Next(3));
  Counter.Describe(Text);
  WriteLn(Text);
end.
