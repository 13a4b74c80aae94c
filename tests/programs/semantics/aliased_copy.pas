{$mode objfpc}
{ A copy of an array into itself keeps it, and a comparison that is always true still checks its operand. }
program AliasedCopy;

var
  Numbers: array of Integer;
  Index: Integer = 3;

procedure CopyFrom(var Source: specialize TArray<Integer>);
begin
  Numbers := Copy(Source);
end;

begin
  Numbers := [4, 5, 6];
  CopyFrom(Numbers);
  WriteLn(Length(Numbers), ' ', Numbers[2]);
  if Byte(Numbers[Index]) <= 999 then
    WriteLn('not checked');
end.
