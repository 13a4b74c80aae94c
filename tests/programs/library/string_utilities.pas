{ The StrUtils unit. }
program StringUtilities;
{$mode objfpc}{$H+}
uses SysUtils, StrUtils;

const
  Line = 'one two,  three two';
var
  Rest: string;
begin
  WriteLn(PosEx('two', Line, 6), ' ', RPos('t', Line), ' ', NPos('t', Line, 2), ' ', PosSet([',', 'w'], Line), ' ',
    ContainsText(Line, 'THREE'), StartsStr('one', Line), EndsText('TWO', Line), IndexText('B', ['a', 'b']),
    IsWild('name.pas', 'n*.p?s', False));
  WriteLn(LeftStr(Line, 3), MidStr(Line, 5, 3), RightStr(Line, 2), '|', ReplaceText(Line, 'TWO', '2'), '|', ReverseString('abc'),
    DupeString('-=', 2), StuffString('abcd', 2, 2, 'X'), '|', DelSpace1(Line), '|', DelChars(Line, 'e'));
  WriteLn(PadLeft('a', 3), PadRight('b', 3), PadCenter('c', 4), AddChar('0', '7', 3), TrimSet('xxaxx', ['x']), IfThen(False, 'y', 'n'),
    StringsReplace('abc', ['a', 'b'], ['b', 'c'], [rfReplaceAll]));
  WriteLn(WordCount(Line, StdWordDelims), ExtractWord(3, Line, [' ', ',']), ExtractDelimited(2, Line, [',']), '|',
    AnsiProperCase(Line, StdWordDelims), '|', string.Join('/', SplitString(Line, ' ')));
  Rest := Line;
  WriteLn(Copy2SpaceDel(Rest), '|', Rest, '|', Soundex('Tymczak'), ' ', NaturalCompareText('a10', 'a9'));
  WriteLn(IntToRoman(1994), ' ', RomanToInt('MMXXIV'), ' ', Dec2Numb(255, 4, 16), ' ', Numb2Dec('777', 8), ' ', Hex2Dec('ff'), ' ',
    IntToBin(5, 8), ' ', Numb2USA('1234567'));
end.
