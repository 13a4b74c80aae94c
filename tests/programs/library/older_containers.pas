{ The fgl and Contnrs units. }
program OlderContainers;
{$mode objfpc}{$H+}
uses SysUtils, Contnrs, fgl;

type
  TNoisy = class
    Name: string;
    constructor Create(const AName: string);
    destructor Destroy; override;
  end;

constructor TNoisy.Create(const AName: string);
begin
  Name := AName;
end;

destructor TNoisy.Destroy;
begin
  Write('~', Name, ' ');
end;

function ByLength(const Left, Right: string): Integer;
begin
  Result := Length(Left) - Length(Right);
end;

procedure GenericLists;
var
  Words: specialize TFPGList<string>;
  Owner: specialize TFPGObjectList<TNoisy>;
  Item: string;
begin
  Words := specialize TFPGList<string>.Create;
  for Item in 'one three two eleven six a'.Split([' ']) do
    Words.Add(Item);
  Words.Insert(1, 'four'); Words.Remove('a'); Words.Move(0, 3); Words.Sort(@ByLength);
  for Item in Words do
    Write(Item, ' ');
  WriteLn(Words.IndexOf('four'), Words.First, Words.Last, Words.Remove('six'), Words.Count);
  try Words.Delete(9) except on E: EListError do WriteLn(E.Message) end;
  Words.Free;
  Owner := specialize TFPGObjectList<TNoisy>.Create;
  Owner.Add(TNoisy.Create('a')); Owner.Add(TNoisy.Create('b')); Owner.Add(TNoisy.Create('c'));
  Owner.Delete(1);
  Owner[0] := TNoisy.Create('d');
  Owner.Free;
  WriteLn;
end;

procedure Maps;
var
  Map: specialize TFPGMap<string, Integer>;
  Index: Integer;
begin
  Map := specialize TFPGMap<string, Integer>.Create;
  Map['pear'] := 1; Map.Add('fig', 2); Map['apple'] := 3; Map['pear'] := Map['pear'] + 10;
  Write(Map.Keys[0], Map.IndexOf('fig'), ' ');
  Map.Sorted := True;
  WriteLn(Map.Add('date', 4), Map.Add('fig', 5), Map.Find('grape', Index), Index, Map.Remove('apple'), Map.IndexOfData(11));
  for Index := 0 to Map.Count - 1 do
    Write(Map.Keys[Index], '=', Map.Data[Index], ' ');
  try WriteLn(Map['none']) except on E: EListError do WriteLn(Map.TryGetData('none', Index)) end;
  Map.Free;
end;

procedure ObjectLists;
var
  List: TFPObjectList;
  Stack: TObjectStack;
  Queue: TQueue;
  Index: PtrInt;
begin
  List := TFPObjectList.Create(True);
  Stack := TObjectStack.Create;
  List.Add(TNoisy.Create('a')); List.Add(TObject.Create); List.Add(TNoisy.Create('b'));
  Stack.Push(List.Extract(List.First));
  Write(List.FindInstanceOf(TNoisy, True, 0), TNoisy(Stack.Peek).Name, ' ');
  List[1] := Stack.Pop;
  List.Free;
  Queue := TQueue.Create;
  for Index := 1 to 9 do
  begin
    Queue.Push(Pointer(Index));
    if Odd(Index) then
      Write(PtrInt(Queue.Pop));
  end;
  WriteLn(Queue.Count, Stack.Pop = nil);
  Queue.Free;
  Stack.Free;
end;

procedure Tables;
var
  Table: TFPStringHashTable;
  List: TFPHashObjectList;
begin
  Table := TFPStringHashTable.Create;
  Table['a'] := '1'; Table.Add('b', '2'); Table['a'] := '3'; Table.Delete('b');
  WriteLn(Table['a'], Table['b'], Table.Count, THTStringNode(Table.Find('a')).Data, Table.Find('b') = nil);
  try Table.Add('a', '') except on E: EDuplicate do WriteLn(E.Message) end;
  Table.Free;
  List := TFPHashObjectList.Create;
  List.Add('x', TNoisy.Create('a')); List.Add('y', TNoisy.Create('b')); List.Delete(0);
  Write(List.FindIndexOf('y'), List.NameOfIndex(0), TNoisy(List.Find('y')).Name, List.Find('x') = nil, ' ');
  List.Free;
  WriteLn;
end;

begin
  GenericLists;
  Maps;
  ObjectLists;
  Tables;
end.
