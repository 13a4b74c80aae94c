{ The checks that ranges cannot rule out fire exactly at the edges. }
{$mode objfpc}{$H+}{$R+}{$Q+}
program IntegerEdges;
uses SysUtils;
var Least, Most, MinusOne: Int64; Huge, Zero: QWord; Long: LongInt; Card: Cardinal; Tiny: ShortInt; Step: Integer;

begin
  Least := Low(Int64); Most := High(Int64); MinusOne := -1; Huge := High(QWord); Zero := 0;
  Long := Low(LongInt); Card := High(Cardinal); Tiny := -128;
  for Step := 1 to 18 do
    try
      case Step of
        1: WriteLn(Least + Most);
        2: WriteLn(Most - MinusOne);
        3: WriteLn(Least * MinusOne);
        4: WriteLn(-Least);
        5: WriteLn(Least div MinusOne);
        6: WriteLn(Least mod MinusOne);
        7: WriteLn(Huge + 1);
        8: WriteLn(Zero - 1);
        9: WriteLn(Huge div 10, ' ', Huge mod 10, ' ', Huge shr 63);
        10: Most := Huge;
        11: Huge := MinusOne;
        12: WriteLn(Long div MinusOne, ' ', Int64(Long) * Long, ' ', Long shr 31);
        13: Long := Card;
        14: WriteLn(Card + Card, ' ', Long - Card);
        15: WriteLn(Tiny div 3, ' ', Tiny mod 3, ' ', Tiny and 255, ' ', not Tiny, ' ', Abs(Tiny));
        16: Dec(Tiny);
        17: WriteLn(Long div LongInt(Zero));
        18: WriteLn(Trunc(Huge * 1.0));
      end;
    except
      on Error: Exception do WriteLn(Step, ' ', Error.ClassName);
    end;
end.
