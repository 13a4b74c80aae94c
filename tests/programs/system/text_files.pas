{ Words, numbers and lines are read whole where they straddle two fillings of the buffer. }
program TextFiles;

const
  Count = 20000;

var
  F: Text;
  Index, Number, Wrong: LongInt;
  X: Double;
  Line: AnsiString;
  Short: string[4];
begin
  Assign(F, 'numbers.tmp');
  Rewrite(F);
  SetTextLineEnding(F, #13#10);
  for Index := 1 to Count do
    WriteLn(F, -Index * 7919, Index / 8:12:3);
  Close(F);
  Append(F);
  WriteLn(F, StringOfChar('x', 150000));
  Write(F, 'no line end');
  Reset(F);
  Wrong := 0;
  for Index := 1 to Count do
  begin
    ReadLn(F, Number, X);
    if (Number <> -Index * 7919) or (X * 8 <> Index) then
      Inc(Wrong);
  end;
  ReadLn(F, Line);
  WriteLn(Wrong, ' ', Length(Line));
  Read(F, Short, Line);
  WriteLn(Short, '|', Line, '|', Eoln(F), ' ', Eof(F));
  Read(F, Number);
  WriteLn(Number);
  Close(F);
  Rename(F, 'renamed.tmp');
  Erase(F);
  WriteStr(Line, 12:4, ' ', True, StringOfChar('.', 300));
  ReadStr(Line, Number, Short);
  WriteLn(Length(Line), ' ', Number, Short);
end.
