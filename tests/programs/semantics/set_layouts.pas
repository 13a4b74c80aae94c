{ Sets of every size and first member agree with each other, and lie in memory with their lowest members first. }
{$mode delphi}
program SetLayouts;
type TOne = set of 0..7; TThree = set of 8..30; TEight = set of 64..127; TLate = set of 200..215; TAll = set of Byte;
var One: TOne; Three: TThree; Eight: TEight; Late: TLate; All: TAll; Low, High: Integer;

procedure Show(const Members: TAll);
var Member: Integer;
begin
  for Member := -300 to 300 do if Member in Members then Write(Member, ' ');
  WriteLn;
end;

begin
  Low := 2; High := 4;
  One := [Low..High, 7, High..Low]; Show(One);
  Three := [Low * 4..High * 3, 30] - [9]; Show(Three);
  Eight := [64, 124 + Low..123 + High]; Exclude(Eight, 126); Include(Eight, 100); Show(Eight);
  Late := [200 + Low, 215]; Show(Late);
  All := One + Three + Eight + Late; All := All - [High]; All := All + [Low * 100]; Show(All);
  Late := All * [200..255]; Show(Late >< [202, 203]);
  WriteLn(One <= All, Three <= All, All >= Eight, Late = [200, 202, 215], One <> [], High + 60 in Eight, High in Eight);
  WriteLn(PByte(@Late)[0], ' ', PByte(@Late)[1], ' ', PByte(@Eight)[0], ' ', PByte(@Eight)[7]);
end.
