{ Each of the standard's errors that needs shadow memory, beside the nearest thing that is allowed. }
{$mode iso}{$modeswitch class}{$modeswitch exceptions}
program StandardErrors(output);
uses SysUtils;
type
  Shape = record case Round: boolean of true: (Radius: integer); false: (Width, Height: integer) end;
  Cell = record case boolean of true: (Number: integer); false: (Letter: char) end;
  Letters = packed array[1..3] of char;
var
  Figure, Copied: Shape; Mixed, Twin: Cell; Made: ^Shape; First, Second: ^integer; Numbers: file of integer;
  Spelling: Letters; Loose: array[1..3] of char; Members: set of char; Unset, Sink, Step: integer; Large: real;

function Forgetful(Gives: boolean): integer;
begin if Gives then Forgetful := 1 end;

procedure Count;
var Index: integer;
begin for Index := 1 to 2 do Sink := Index; Sink := Index end;

procedure Holding(var Held: integer; Action: integer);
begin
  case Action of
    0: Held := 1;
    1: Figure.Round := false;
    2: dispose(First);
    3: put(Numbers)
  end
end;

procedure Attempt(Step: integer);
begin
  case Step of
    1: Sink := Unset;
    2: begin Unset := -1515870811; Sink := Unset end;
    3: Sink := Forgetful(true) + Forgetful(false);
    4: Count;
    5: Members := Members + ['a'];
    6: begin Figure.Round := false; Figure.Width := 1; Copied := Figure; Sink := Copied.Width end;
    7: Sink := Copied.Height;
    8: Sink := Figure.Radius;
    9: begin Figure.Round := true; Sink := Figure.Radius end;
    10: begin Mixed.Number := 1; Mixed.Letter := 'a'; Twin := Mixed; Sink := ord(Twin.Letter) end;
    11: Sink := Twin.Number;
    12: begin Holding(Figure.Radius, 0); Figure.Round := false; Figure.Round := true end;
    13: Holding(Figure.Radius, 1);
    14: begin new(Made, true); Made^.Round := true; Made^.Radius := 1; Copied := Made^ end;
    15: Made^.Round := false;
    16: dispose(Made);
    17: dispose(Made, true);
    18: begin new(First); Second := First; Holding(First^, 2) end;
    19: begin new(First); Second := First; dispose(First); new(First); Second^ := 1 end;
    20: begin new(Made); with Made^ do dispose(Made) end;
    21: begin rewrite(Numbers); Numbers^ := 1; put(Numbers); put(Numbers) end;
    22: begin Numbers^ := 1; Holding(Numbers^, 3) end;
    23: begin Spelling[1] := 'a'; Spelling[3] := 'c'; write(Spelling) end;
    24: unpack(Spelling, Loose, 1);
    25: begin Sink := maxint; Sink := (Sink + 1) div 2 end;
    26: begin Large := 1e200; Large := Large * Large end;
    27: write(Step:Step - 27)
  end
end;

begin
  for Step := 1 to 27 do
    try
      Attempt(Step);
      writeln(Step:2, ' passes')
    except
      on Error: Exception do writeln(Step:2, ' ', Error.ClassName)
    end
end.
