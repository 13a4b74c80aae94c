{ The lists of Classes. }
program ClassLists;
{$mode objfpc}{$H+}
uses SysUtils, Classes;

function ByValue(Left, Right: Pointer): Integer;
begin
  Result := PtrInt(Left) - PtrInt(Right);
end;

function ByLength(List: TStringList; Left, Right: Integer): Integer;
begin
  Result := Length(List[Left]) - Length(List[Right]);
end;

procedure Show(List: TStrings);
var
  Item: string;
begin
  Write(List.Count, ' ');
  for Item in List do
    Write('<', Item, '>');
  WriteLn;
end;

procedure Pointers;
var
  List: TList;
  Item: Pointer;
  Index: PtrInt;
begin
  List := TList.Create;
  for Index := 1 to 9 do
    List.Add(Pointer(Index * 7 mod 9));
  List.Insert(1, Pointer(20)); List.Delete(0); List.Exchange(0, 1); List.Move(0, 3); List.Pack;
  WriteLn(List.Remove(Pointer(8)), ' ', List.IndexOf(Pointer(20)), ' ', PtrInt(List.Last), ' ', PtrInt(List.Extract(Pointer(3))));
  List.Sort(@ByValue);
  for Item in List do
    Write(PtrInt(Item), ' ');
  try List.Delete(40) except on E: EListError do WriteLn(E.Message) end;
  try List.Count := -1 except on E: EListError do WriteLn(E.Message) end;
  try List.Capacity := 1 except on E: EListError do WriteLn(E.Message) end;
  List.Clear;
  WriteLn(List.First = nil);
  List.Free;
end;

procedure Texts(List: TStringList);
begin
  List.Text := 'one'#13#10'two'#13'three'#10#10'a "b", c';
  Show(List);
  WriteLn(List.CommaText);
  List.CommaText := 'a b,"c d" , ,"e""f"g,';
  Show(List);
  List.Delimiter := ';';
  List.StrictDelimiter := True;
  List.DelimitedText := 'a b;"c;d"; e ;;';
  Show(List);
  WriteLn(List.DelimitedText, ' ', List.CommaText);
  List.Clear;
  List.Add('');
  WriteLn(List.CommaText, Length(List.Text) - Length(LineEnding));
  List.LineBreak := '--';
  List.Text := 'a--b-c--';
  List.AddStrings(['x', 'y']);
  List.SkipLastLineBreak := True;
  WriteLn(List.Text);
end;

procedure Pairs(List: TStringList);
begin
  List.CommaText := 'a=1,B=2=3,plain';
  List.Values['c'] := '4';
  List.Values['A'] := '';
  List.AddPair('d', '5').Add('%d=%s', [6, 'six']);
  Show(List);
  WriteLn(List.Values['b'], '|', List.Names[1], '|', List.Names[2], '|', List.ValueFromIndex[2], '|', List.IndexOfName('D'));
  List.ValueFromIndex[0] := '';
  Show(List);
end;

procedure Sorting(List: TStringList);
var
  Index: Integer;
begin
  List.CommaText := 'pear,Fig,apple,_x,banana';
  List.Objects[1] := List;
  try List.Find('a', Index) except on E: Exception do WriteLn(E.ToString) end;
  List.CustomSort(@ByLength);
  Show(List);
  List.Sorted := True;
  WriteLn(List.Add('FIG'), List.Add('cherry'), List.Find('d', Index), Index, List.IndexOf('PEAR'), List.IndexOfObject(List));
  List.Duplicates := dupAccept;
  List.Add('PEAR');
  Show(List);
  List.Duplicates := dupError;
  try List.Add('fig') except on E: Exception do WriteLn(E.ToString) end;
  try List.Insert(0, 'x') except on E: Exception do WriteLn(E.ToString) end;
  try List[99] := List[98] except on E: Exception do WriteLn(E.ToString) end;
  List.CaseSensitive := True;
  Show(List);
  List.Sorted := False;
  List.Move(0, 2); List.Exchange(0, 1); List.Delete(3);
  Show(List);
  WriteLn(ExtractStrings([';'], [' '], ' a;; b c;"d;e"', List));
  Show(List);
end;

procedure Run(Test: Pointer);
type
  TTest = procedure(List: TStringList);
var
  List: TStringList;
begin
  List := TStringList.Create;
  TTest(Test)(List);
  List.Free;
end;

var
  Bits: TBits;
begin
  Pointers;
  Run(@Texts);
  Run(@Pairs);
  Run(@Sorting);
  Bits := TBits.Create(3);
  Bits[0] := True;
  Bits[70] := True;
  WriteLn(Bits.Size, Bits[70], Bits.OpenBit);
  try WriteLn(Bits[71]) except on E: Exception do WriteLn(E.ToString) end;
  Bits.Free;
end.
