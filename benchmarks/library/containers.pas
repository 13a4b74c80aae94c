{ Works one container hard: "containers NAME SIZE" fills, searches and empties it until two million items have gone
  through, and prints a checksum. Without arguments it lists the names. }
program Containers;
{$mode delphi}
uses SysUtils, Classes, Contnrs, fgl, Generics.Collections;

var
  Size: Integer;
  Numbers: TArray<Integer>;
  Words: TArray<string>;
  Sum: Int64;

function ByAddress(Left, Right: Pointer): Integer;
begin
  Result := Ord(PtrUInt(Left) > PtrUInt(Right)) - Ord(PtrUInt(Left) < PtrUInt(Right));
end;

function ByValue(const Left, Right: Integer): Integer;
begin
  Result := Ord(Left > Right) - Ord(Left < Right);
end;

procedure PointerList;
var
  List: TFPList;
  Index: Integer;
begin
  List := TFPList.Create;
  for Index in Numbers do
    List.Add(Pointer(PtrUInt(Index)));
  List.Sort(ByAddress);
  for Index := 0 to List.Count - 1 do
    Inc(Sum, PtrUInt(List[Index]) xor Index);
  List.Free;
end;

procedure ObjectList;
var
  List: Contnrs.TObjectList;
  Index: Integer;
begin
  List := Contnrs.TObjectList.Create;
  for Index := 1 to Size do
    List.Add(TObject.Create);
  for Index := 0 to List.Count - 1 do
    Inc(Sum, List[Index].InstanceSize);
  List.Free;
end;

procedure StringList;
var
  List: TStringList;
  Item: string;
begin
  List := TStringList.Create;
  for Item in Words do
    List.Add(Item);
  List.Sorted := True;
  for Item in Words do
    Inc(Sum, List.IndexOf(Item));
  List.Free;
end;

procedure StringListText;
var
  List: TStringList;
  Item: string;
begin
  List := TStringList.Create;
  for Item in Words do
    List.Add(Item);
  List.Text := List.Text;
  for Item in List do
    Inc(Sum, Length(Item));
  List.Free;
end;

procedure MemoryStream;
var
  Stream: TMemoryStream;
  Index: Integer;
begin
  Stream := TMemoryStream.Create;
  for Index in Numbers do
    Stream.WriteDWord(Index);
  Stream.Position := 0;
  for Index := 1 to Size do
    Inc(Sum, Stream.ReadDWord);
  Stream.Free;
end;

procedure Builder;
var
  Text: TStringBuilder;
  Item: string;
begin
  Text := TStringBuilder.Create;
  for Item in Words do
    Text.Append(Item).Append(' ');
  Inc(Sum, Length(Text.ToString));
  Text.Free;
end;

procedure HashList;
var
  List: TFPHashList;
  Item: string;
begin
  List := TFPHashList.Create;
  for Item in Words do
    List.Add(Item, List);
  for Item in Words do
    Inc(Sum, List.FindIndexOf(Item));
  List.Free;
end;

procedure HashTable;
var
  Table: TFPStringHashTable;
  Item: string;
begin
  Table := TFPStringHashTable.Create;
  for Item in Words do
    Table.Add(Item, Item);
  for Item in Words do
    Inc(Sum, Length(Table[Item]));
  Table.Free;
end;

procedure FglList;
var
  List: TFPGList<Integer>;
  Number: Integer;
begin
  List := TFPGList<Integer>.Create;
  for Number in Numbers do
    List.Add(Number);
  List.Sort(ByValue);
  for Number in List do
    Inc(Sum, Number);
  List.Free;
end;

procedure FglMap;
var
  Map: TFPGMap<Integer, Integer>;
  Number: Integer;
begin
  Map := TFPGMap<Integer, Integer>.Create;
  for Number in Numbers do
    Map.Add(Number, 1);
  Map.Sorted := True;
  for Number in Numbers do
    Inc(Sum, Map[Number]);
  Map.Free;
end;

procedure GenericList;
var
  List: TList<Integer>;
  Number: Integer;
begin
  List := TList<Integer>.Create;
  for Number in Numbers do
    List.Add(Number);
  for Number in List do
    Inc(Sum, Number);
  for Number := 0 to List.Count - 1 do
    List[Number] := List[Number] + 1;
  List.Free;
end;

procedure GenericSort;
var
  List: TList<string>;
begin
  List := TList<string>.Create;
  List.AddRange(Words);
  List.Sort;
  Inc(Sum, Length(List.Last));
  List.Free;
end;

procedure QueueAndStack;
var
  Queue: TQueue<Integer>;
  Stack: TStack<Integer>;
  Number: Integer;
begin
  Queue := TQueue<Integer>.Create;
  Stack := TStack<Integer>.Create;
  for Number in Numbers do
    Queue.Enqueue(Number);
  while Queue.Count > 0 do
    Stack.Push(Queue.Dequeue);
  while Stack.Count > 0 do
    Inc(Sum, Stack.Pop);
  Queue.Free;
  Stack.Free;
end;

procedure NumberDictionary;
var
  Table: TDictionary<Integer, Integer>;
  Number: Integer;
begin
  Table := TDictionary<Integer, Integer>.Create;
  for Number in Numbers do
    Table.Add(Number, 1);
  for Number in Numbers do
    Inc(Sum, Table[Number] + Ord(Table.ContainsKey(Number + 1)));
  for Number in Numbers do
    Table.Remove(Number);
  Table.Free;
end;

procedure WordDictionary;
var
  Table: TDictionary<string, Integer>;
  Item: string;
begin
  Table := TDictionary<string, Integer>.Create;
  for Item in Words do
    Table.AddOrSetValue(Item, 1);
  for Item in Words do
    Inc(Sum, Table[Item]);
  for Item in Table.Keys do
    Inc(Sum, Length(Item));
  Table.Free;
end;

procedure UseSet(Members: TCustomSet<Integer>);
var
  Number: Integer;
begin
  for Number in Numbers do
    Members.Add(Number);
  for Number in Numbers do
    Inc(Sum, Ord(Members.Contains(Number xor 1)));
  Members.Free;
end;

procedure HashSet;
begin
  UseSet(THashSet<Integer>.Create);
end;

procedure SortedSet;
begin
  UseSet(TSortedSet<Integer>.Create);
end;

const
  Works: array[1..17] of record
    Name: string;
    Run: TProcedure;
  end = (
    (Name: 'TFPList'; Run: PointerList), (Name: 'TObjectList'; Run: ObjectList),
    (Name: 'TStringList.Sorted'; Run: StringList), (Name: 'TStringList.Text'; Run: StringListText),
    (Name: 'TMemoryStream'; Run: MemoryStream), (Name: 'TStringBuilder'; Run: Builder),
    (Name: 'TFPHashList'; Run: HashList), (Name: 'TFPStringHashTable'; Run: HashTable),
    (Name: 'TFPGList'; Run: FglList), (Name: 'TFPGMap'; Run: FglMap),
    (Name: 'TList'; Run: GenericList), (Name: 'TList.Sort'; Run: GenericSort),
    (Name: 'TQueue+TStack'; Run: QueueAndStack), (Name: 'TDictionary.Integer'; Run: NumberDictionary),
    (Name: 'TDictionary.string'; Run: WordDictionary), (Name: 'THashSet'; Run: HashSet),
    (Name: 'TSortedSet'; Run: SortedSet));

var
  { Small runs take turns with several batches, or the processor would learn their branches by heart. }
  Batches: array of record
    Numbers: TArray<Integer>;
    Words: TArray<string>;
  end;

{ Distinct numbers in no order: the steps of a generator whose period is 2^30. }
procedure MakeBatches;
var
  Batch, Index: Integer;
  State: Int64;
begin
  SetLength(Batches, 1 + 50000 div Size);
  State := 1;
  for Batch := 0 to High(Batches) do
    with Batches[Batch] do
    begin
      SetLength(Numbers, Size);
      SetLength(Words, Size);
      for Index := 0 to Size - 1 do
      begin
        State := (State * 1103515245 + 12345) mod (1 shl 30);
        Numbers[Index] := State;
        Words[Index] := 'w' + IntToStr(State);
      end;
    end;
end;

var
  Work, Turn: Integer;
  Start: QWord;
begin
  Size := StrToIntDef(ParamStr(2), 1000);
  MakeBatches;
  for Work := Low(Works) to High(Works) do
    if ParamCount = 0 then
      WriteLn(Works[Work].Name)
    else if Works[Work].Name = ParamStr(1) then
    begin
      Start := GetTickCount64;
      for Turn := 1 to 2000000 div Size do
      begin
        Numbers := Batches[Turn mod Length(Batches)].Numbers;
        Words := Batches[Turn mod Length(Batches)].Words;
        Works[Work].Run();
      end;
      WriteLn('checksum ', Sum, ', ', GetTickCount64 - Start, ' ms');
    end;
end.
