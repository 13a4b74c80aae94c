{ Value parameters are copies, and appending in place shows nowhere else, whatever names the same memory. }
{$mode objfpc}{$H+}{$modeswitch arrayoperators}
program Aliasing;
type TTriple = array[1..3] of Integer; TList = array of Integer;
var Text, Other: string; Short: string[9]; Triple: TTriple; List, Twin: TList; Item: Integer;

procedure Overwrite(Given: string); begin Text := 'gone'; Text := Text + '!'; WriteLn(Given) end;
procedure Poke(Given: string); begin Text[1] := '#'; WriteLn(Given) end;
procedure Through(Given: TTriple; var Part: Integer); begin Part := 9; WriteLn(Given[1]) end;
procedure Open(Given: array of Integer); begin Triple[2] := 8; Given[0] := 7; WriteLn(Given[0], Given[1]) end;
procedure Drop(Given: TList); begin List := nil; SetLength(List, 2); WriteLn(Given[1]) end;

function Grown: Integer;
begin SetLength(List, 1000); Result := 5 end;

begin
  Text := StringOfChar('a', 3); Overwrite(Text);
  Poke(Text);
  Triple[1] := 1; Triple[2] := 2; Through(Triple, Triple[1]);
  Open(Triple); WriteLn(Triple[1]);
  List := [1, 2]; Drop(List);
  List[1] := Grown; WriteLn(List[1]);

  Text := StringOfChar('b', 2); Other := Text;
  Text := Text + 'c'; Text := Text + Text + Text[1] + Copy(Text, 2, 2); WriteLn(Text, ' ', Other);
  Text := Copy(Text, 3, 4); Insert(Text, Text, 2); WriteLn(Text);
  Short := 'xyz'; Short := Short + Short + Short[2] + Short; WriteLn(Short);
  Short := Copy(Short, 2, 3); Short := '<' + Short; WriteLn(Short);
  List := [1, 2]; Twin := List; List := List + List; List := List + [3] + List;
  for Item in List do Write(Item);
  WriteLn(' ', Length(Twin));
end.
