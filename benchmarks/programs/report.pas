{$mode objfpc}{$H+}
{ Formats N lines of a report, and takes each apart again with SysUtils' routines. }
program Report;

uses
  SysUtils;

const
  Towns: array[0..4] of string = ('Basel', 'Bern', 'Geneva', 'Lausanne', 'Zurich');

var
  N, I, Bar: integer;
  Line, Field: string;
  Total: int64;

begin
  ReadLn(N);
  Total := 0;
  for I := 1 to N do
  begin
    Line := Format('%8d|%-10s|%10.2f|%.4x', [I, Towns[I mod 5], I / 4, I and $FFFF]);
    Bar := Pos('|', Line);
    Field := Trim(Copy(Line, 1, Bar - 1));
    Total := Total + StrToInt(Field) + Length(IntToStr(Total));
    Line := StringReplace(UpperCase(Line), '|', ', ', [rfReplaceAll]);
    Total := Total + Length(Line) + Ord(Line[12]);
  end;
  WriteLn(Total);
end.
