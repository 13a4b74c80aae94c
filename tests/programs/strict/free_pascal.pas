{ Outside the standard's mode, strict checks find what is wrong and let the idioms of Turbo Pascal pass. }
{$mode objfpc}{$H+}
program FreePascal;
uses SysUtils;
type
  TPun = record case Byte of 0: (Whole: LongWord); 1: (Bytes: array[0..3] of Byte) end;
  TNamed = record Name: string; Count: Integer end;
  TThing = class Size: Integer end;
var Zero, Sink, Step: Integer;

procedure Attempt(Step: Integer);
var Bytes: array[0..3] of Byte; Pun: TPun; Named: TNamed; Thing: TThing; Block: PInteger; Number: Integer;
begin
  case Step of
    1: Sink := Zero + Length(Named.Name);
    2: Sink := Named.Count;
    3: begin FillChar(Bytes[0], 4, $A5); Sink := Bytes[3] end;
    4: begin Pun.Whole := $A5A5A5A5; Sink := Pun.Bytes[1] end;
    5: if TryStrToInt('-1515870811', Number) then Sink := Number;
    6: begin Thing := TThing.Create; Thing.Free; TThing.Create; Sink := Thing.Size end;
    7: begin Thing := TThing.Create; Thing.Free; Thing.Free end;
    8: begin GetMem(Block, 8); FreeMem(Block); Block^ := 1 end;
    9: begin New(Block); Sink := Block^ end;
    10: begin for Number := 1 to 2 do ; Sink := Number end;
  end;
end;

begin
  for Step := 1 to 10 do
    try
      Attempt(Step);
      WriteLn(Step:2, ' passes');
    except
      on Error: Exception do WriteLn(Step:2, ' ', Error.ClassName);
    end;
end.
