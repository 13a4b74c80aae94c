{ SysUtils' conversions, Format and string routines. }
program Conversions;
{$mode objfpc}{$H+}
uses SysUtils;

const
  Reals: array[0..7] of Double = (0, 1, -1.5, 0.125, 2.675, 1234567.891, 1e15, -0.004);
  Pictures: array[0..4] of string = ('0.00', '#,##0.###', '000.0E+00', '0.0;(0.0);zero', '"x"#');

var
  Value: Double;
  Picture, Name: string;
  Number: Integer;
begin
  for Value in Reals do
  begin
    WriteLn(FloatToStr(Value), Format(' %f %.1f %.4e %.6g %n %m ', [Value, Value, Value, Value, Value, Value]),
      FloatToStrF(Value, ffFixed, 15, 2), ' ', FloatToStrF(Value, ffExponent, 4, 2), ' ', FloatToStrF(Value, ffGeneral, 5, 0));
    for Picture in Pictures do
      Write(FormatFloat(Picture, Value), '|');
    WriteLn;
  end;
  WriteLn(Format('%5d|%-5d|%.3d|%x|%u|%*s|%-4.2s|%1:d|%%', [1, 2, -3, 255, -1, 3, 'a', 'bcd']));
  try Format('%d', ['a']) except on E: EConvertError do WriteLn(E.Message) end;
  try StrToInt('12x') except on E: EConvertError do WriteLn(E.Message) end;
  try StrToFloat('1,5') except on E: EConvertError do WriteLn(E.Message) end;
  WriteLn(StrToInt('$1F'), ' ', StrToIntDef(' 7', 0), StrToIntDef('7 ', 0), ' ', IntToHex(-2, 4), ' ', BoolToStr(True),
    StrToBool('true'), ' ', CurrToStr(StrToCurr('1.23456')));
  WriteLn(FloatToStr(1.25e-6), ' ', FormatFloat('0.0e-0', 1.25e-6));
  WriteLn(SScanf('ab 12', '%s %d', [@Name, @Number]), Name, Number);
  WriteLn(UpperCase('aé_z'), LowerCase('AZ'), CompareText('a_', 'AB'), CompareStr('a', 'c'), '|', Trim(#9' a '), '|',
    QuotedStr('it''s'), StringReplace('aAa', 'a', 'bb', [rfReplaceAll, rfIgnoreCase]), IsValidIdent('1a'));
  WriteLn(CompareStr('a long shared start, then x', 'a long shared start, then a'), ' ',
    CompareText('A Long shared START', 'a long shared start'), ' ', CompareText('12345b78', '12345A78'));
  WriteLn(WrapText('the quick brown fox jumps over the lazy dog', '|', [' '], 16));
end.
