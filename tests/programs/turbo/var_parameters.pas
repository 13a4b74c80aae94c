{ Variables that stand for a var parameter of another type. }
{$P+}
type
  TShape = object
    Left: LongInt;
    constructor Init;
    function Size: LongInt;
  end;
  TBox = object(TShape)
    Corners: array[1..4] of Int64;
  end;
var
  Count: 0..1000;
  Letter: 'a'..'z';
  Tiny: string[3];
  Small: string[6];
  Box: TBox;
  Number: PInteger;

procedure Advance(var N: Integer; var C: Char);
begin
  Inc(N);
  Inc(C);
end;

procedure Stretch(var S: OpenString);
  procedure Double;
  begin
    S := S + S;
  end;
begin
  Double;
  Insert('<', S, 1);
end;

procedure Fill(var First, Second: string);
begin
  WriteLn(High(First), ' ', SizeOf(Second));
  First := 'abcdefgh';
  Second := 'xy';
  Stretch(Second);
  Second := Second + '123';
end;

constructor TShape.Init;
begin
end;

function TShape.Size: LongInt;
begin
  Size := SizeOf(Self);
end;

begin
  Count := 5;
  Letter := 'b';
  Advance(Count, Letter);
  WriteLn(Count, Letter);
  Fill(Tiny, Small);
  WriteLn(Tiny, ' ', Small);
  Box.Init;
  WriteLn(Box.Size = SizeOf(TBox), ' ', SizeOf(Number^));
end.
