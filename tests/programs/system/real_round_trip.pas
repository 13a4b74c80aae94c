{ Any Double comes back from its text with the same bits, and Val rounds hard cases correctly. }
program RealRoundTrip;

procedure ShowBits(const Numeral: AnsiString);
var
  X: Double;
  Code: Integer;
begin
  Val(Numeral, X, Code);
  WriteLn(HexStr(PInt64(@X)^, 16), ' ', Code);
end;

var
  Bits: Int64;
  X, Y: Double;
  Line: string;
  Trial, Code, Lost: Integer;
begin
  RandSeed := 1;
  Lost := 0;
  for Trial := 1 to 2000 do
  begin
    Bits := Random(Int64($7FF0000000000000));
    Move(Bits, X, SizeOf(X));
    Str(X, Line);
    Val(Line, Y, Code);
    if (Code <> 0) or (X <> Y) then
      Inc(Lost);
  end;
  WriteLn(Lost, ' lost');
  ShowBits('9007199254740993');
  ShowBits('9007199254740993.' + StringOfChar('0', 900) + '1');
  ShowBits('2.2250738585072011e-308');
  ShowBits('2.4703282292062327e-324');
  ShowBits('2.4703282292062328e-324');
  ShowBits('1.7976931348623158e308');
  ShowBits('1.7976931348623159e308');
  ShowBits('-1e-99999999999999999999');
end.
