{ Generics.Collections and Generics.Defaults, with the order in which Free Pascal lists a dictionary. }
program GenericContainers;
{$mode delphi}
uses SysUtils, Generics.Defaults, Generics.Collections;

type
  TPoint = record
    X, Y: Integer;
  end;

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

function ByX(constref Left, Right: TPoint): Integer;
begin
  Result := Left.X - Right.X;
end;

procedure Lists;
var
  Numbers: TList<SmallInt>;
  Words: TList<string>;
  Points: TList<TPoint>;
  Reals: TArray<Double>;
  Point: TPoint;
  Number: SmallInt;
  Index: SizeInt;
begin
  Numbers := TList<SmallInt>.Create;
  Numbers.AddRange([5, -3, 9, 0, -300]);
  Numbers.Insert(1, 7); Numbers.Remove(9); Numbers.Sort; Numbers.Reverse; Numbers.Move(0, 2); Numbers.InsertRange(1, [1, 1]);
  for Number in Numbers do
    Write(Number, ' ');
  WriteLn(Numbers.First, Numbers.Last, ' ', Numbers.IndexOf(1), Numbers.LastIndexOf(1), Numbers.Contains(4), Numbers.Capacity);
  try Numbers[40] := 1 except on E: Exception do WriteLn(E.ToString) end;
  Numbers.Free;

  Words := TList<string>.Create;
  Words.AddRange(string('pear fig Apple figs date').Split([' ']));
  Words.Sort;
  WriteLn(Words.BinarySearch('figs', Index), Index, Words.BinarySearch('g', Index), Index);
  Words.DeleteRange(1, 2);
  Words.Exchange(0, 2);
  WriteLn(string.Join(',', Words.ToArray), ' ', Words.ExtractIndex(1), Words.Count);
  Words.Free;

  Points := TList<TPoint>.Create(TComparer<TPoint>.Construct(ByX));
  for Index := 1 to 200 do
  begin
    Point.X := Index * Index mod 23;
    Point.Y := Index;
    Points.Add(Point);
  end;
  Points.Sort;
  for Point in Points do
    Write(Point.Y, ' ');
  Points.Free;
  Reals := [2.5, -1, 0.25];
  TArrayHelper<Double>.Sort(Reals);
  WriteLn(Reals[0]:0:2, ' ', Reals[2]:0:2, ' ', TComparer<QWord>.Default.Compare(High(QWord), 1) > 0);
end;

procedure Queues;
var
  Queue: TQueue<string>;
  Stack: TStack<Integer>;
  Index: Integer;
  Item: string;
begin
  Queue := TQueue<string>.Create;
  Stack := TStack<Integer>.Create;
  for Index := 1 to 14 do
  begin
    Queue.Enqueue(IntToStr(Index));
    if Index mod 3 = 0 then
      Stack.Push(StrToInt(Queue.Dequeue));
  end;
  for Item in Queue do
    Write(Item, ' ');
  WriteLn(Queue.Peek, ' ', Queue.Count, ' ', Stack.Pop, Stack.Peek, Stack.Count);
  Stack.Clear;
  try Stack.Pop except on E: Exception do WriteLn(E.ToString) end;
  Queue.Free;
  Stack.Free;
end;

procedure Dictionaries;
var
  Counts: TDictionary<string, Integer>;
  Squares: TDictionary<Integer, Int64>;
  Pair: TPair<string, Integer>;
  Item: string;
  Index: Integer;
begin
  Counts := TDictionary<string, Integer>.Create;
  for Item in string('the quick brown fox jumps over the lazy dog and the cat').Split([' ']) do
    if Counts.TryGetValue(Item, Index) then
      Counts[Item] := Index + 1
    else
      Counts.Add(Item, 1);
  Counts.Remove('fox');
  Counts.AddOrSetValue('dog', 9);
  for Pair in Counts do
    Write(Pair.Key, '=', Pair.Value, ' ');
  WriteLn(Counts.ContainsKey('fox'), Counts.ContainsValue(3), Counts.ExtractPair('cat').Value, Counts.Keys.Count);
  try Counts.Add('the', 0) except on E: Exception do WriteLn(E.ToString) end;
  try WriteLn(Counts['none']) except on E: Exception do WriteLn(E.ToString) end;
  Counts.Free;

  Squares := TDictionary<Integer, Int64>.Create;
  for Index := -30 to 30 do
    Squares.Add(Index, Index * Index);
  for Index := -10 to 10 do
    Squares.Remove(3 * Index);
  for Index in Squares.Keys do
    Write(Index, ' ');
  WriteLn(Length(Squares.Values.ToArray));
  Squares.Free;
end;

procedure Sets;
var
  Hashed: THashSet<Char>;
  Sorted: TSortedSet<Integer>;
  Letter: Char;
  Index: Integer;
begin
  Hashed := THashSet<Char>.Create;
  for Letter in 'abracadabra' do
    Write(Ord(Hashed.Add(Letter)));
  for Letter in Hashed do
    Write(Letter);
  WriteLn(Hashed.Remove('a'), Hashed.Remove('a'), Hashed.Count);
  Hashed.Free;
  Sorted := TSortedSet<Integer>.Create;
  for Index := 1 to 40 do
    Sorted.Add(Index * Index mod 31 - 9);
  for Index := 1 to 10 do
    Sorted.Remove(2 * Index);
  for Index in Sorted do
    Write(Index, ' ');
  WriteLn(Sorted.Count, Sorted.Contains(-9));
  Sorted.Free;
end;

procedure Owners;
var
  List: TObjectList<TNoisy>;
  Table: TObjectDictionary<Integer, TNoisy>;
begin
  List := TObjectList<TNoisy>.Create;
  List.AddRange([TNoisy.Create('a'), TNoisy.Create('b'), TNoisy.Create('c'), TNoisy.Create('d')]);
  List.Delete(1);
  Table := TObjectDictionary<Integer, TNoisy>.Create([doOwnsValues]);
  Table.Add(1, List.ExtractIndex(0));
  Table.AddOrSetValue(1, TNoisy.Create('e'));
  List.Free;
  Table.Free;
  WriteLn;
end;

begin
  Lists;
  Queues;
  Dictionaries;
  Sets;
  Owners;
end.
