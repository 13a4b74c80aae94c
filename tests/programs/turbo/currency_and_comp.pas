{ An amount is rounded when it is stored, not at each step, and a Comp keeps all its digits. }
uses
  SysUtils;
var
  Price, Share: Currency;
  Tax: Double;
  Big, Next: Comp;
begin
  Price := 10;
  Share := Price / 3 * 3;
  WriteLn(Share:0:4, ' ', Price / 3:0:6);
  WriteLn(Price / 3 > 3.3333, ' ', FloatToStr(Price / 3));
  Price := 19.99;
  Tax := Price * 0.075;
  Share := Price * 0.075 * 1000 + 1;
  WriteLn(Tax:0:5, ' ', Share:0:4, ' ', Trunc(-Price));
  Price := 0.0015;
  Share := Price * 0.5;
  WriteLn(Share:0:4);
  Big := 123456789012345678;
  Next := Big + 1;
  WriteLn(Next > Big, ' ', Trunc(Next));
  Next := Next * 3 - Big;
  WriteLn(Next:0:0);
end.
