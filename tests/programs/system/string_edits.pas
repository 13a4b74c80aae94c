{ Strings are edited in place only when nothing else refers to them, also when the text comes from the string itself. }
program StringEdits;

{$mode objfpc}{$H+}

var
  S, Kept: string;
  Short: string[8];
  Index, Found: Integer;
begin
  S := StringOfChar('a', 3) + 'bcd';
  Kept := S;
  Delete(S, 2, 2);
  Insert(S, S, 3);
  S := S + S;
  WriteLn(Kept, ' ', S);
  Delete(S, 0, 2);
  Delete(S, 12, MaxInt);
  Insert('<', S, -5);
  Insert('>', S, 99);
  WriteLn(S, ' ', Copy(S, -2, 4), ' ', Copy(S, 12, 9), ' ', Pos('', S), ' ', Pos('cd', S, 7));
  Delete(S, 1, Length(S));
  WriteLn(Pointer(S) = nil);
  Short := 'abcdef';
  Insert(Short, Short, 3);
  Delete(Short, 7, 9);
  WriteLn(Short);
  Found := 0;
  for Index := 0 to 40 do
    Inc(Found, Pos('aab', StringOfChar('a', Index) + 'b' + StringOfChar('a', 40 - Index)));
  WriteLn(Found);
  for Index := 1 to 300000 do
    S := S + Chr(Ord('a') + Index mod 26);
  WriteLn(Length(S), ' ', Copy(S, 299998, 5), ' ', UpCase(Kept), ' ', HexStr(255, 4), ' ', BinStr(5, 4));
end.
