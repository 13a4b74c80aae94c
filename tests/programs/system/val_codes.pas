{ Val takes fpc's bases and signs, and gives the place of the first wrong character. }
program ValCodes;

type
  TColour = (Red, Green);

const
  Numerals: array[1..19] of string = ('', '  12', '12 ', '-', '+5', '$FF', '-$FF', '0x1f', '%102', '&17', '12x4', '1.',
    '.5', '1e', '1.5e2', '-inf', '9223372036854775807', '9223372036854775808', '-9223372036854775808');

var
  Numeral: string;
  Whole: Int64;
  Small: SmallInt;
  Unsigned: QWord;
  X: Double;
  Money: Currency;
  Colour: TColour;
  Code: Integer;
begin
  for Numeral in Numerals do
  begin
    Val(Numeral, Whole, Code);
    Write('"', Numeral, '" ', Whole, '/', Code);
    Val(Numeral, X, Code);
    WriteLn(' ', X:0:2, '/', Code);
  end;
  Val('$FFFF', Small, Code);
  WriteLn(Small);
  Val('18446744073709551615', Unsigned, Code);
  WriteLn(Unsigned);
  Val('-12.3456', Money, Code);
  WriteLn(Money:0:4);
  Val('GREEN', Colour, Code);
  WriteLn(Colour:7, '|', Code);
  Val('grey', Colour, Code);
  WriteLn(Code);
end.
