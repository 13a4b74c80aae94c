{ A for loop reaches the ends of every type, takes its bounds once, and sees what other routines do to its variable. }
program ForLoops;
var Wide: Int64; Huge: QWord; Small: Byte; Digit: 0..9; Index, Limit, Trips: LongInt;

procedure Skip; begin Inc(Index, 2) end;

begin
  for Wide := High(Int64) - 1 to High(Int64) do Write(Wide, ' ');
  for Wide := Low(Int64) + 1 downto Low(Int64) do Write(Wide, ' ');
  WriteLn;
  for Huge := High(QWord) - 1 to High(QWord) do Write(Huge, ' ');
  for Huge := 1 downto 0 do Write(Huge, ' ');
  WriteLn;
  Trips := 0;
  for Small := 0 to 255 do Inc(Trips);
  WriteLn(Trips, ' ', Small);
  Limit := 3;
  for Index := 1 to Limit do begin Inc(Limit); Write(Index) end;
  for Index := 1 to 10 do begin Write(' ', Index); Skip end;
  WriteLn;
  Digit := 4; Limit := -1;
  for Digit := 0 to Limit do Write('never');
  for Index := 1 to 10 do if Index = 6 then Break;
  WriteLn(Digit, Index);
end.
