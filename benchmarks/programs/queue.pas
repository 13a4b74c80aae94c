{$mode delphi}
{ Floods N random mazes breadth first, with a generic ring buffer behind a class. }
program Queue;

const
  Side = 300;
  Unseen = -1;
  Wall = -2;

type
  TRing<T> = class
  private
    FItems: array of T;
    FHead, FCount: integer;
    procedure Grow;
  public
    procedure Push(const Item: T);
    function Pop: T;
    property Count: integer read FCount;
  end;

  TCell = record
    Row, Col: integer;
  end;

procedure TRing<T>.Grow;
var
  Old, I: integer;
begin
  Old := Length(FItems);
  SetLength(FItems, 2 * Old + 8);
  for I := 0 to FHead - 1 do
    FItems[Old + I] := FItems[I];
end;

procedure TRing<T>.Push(const Item: T);
begin
  if FCount = Length(FItems) then
    Grow;
  FItems[(FHead + FCount) mod Length(FItems)] := Item;
  Inc(FCount);
end;

function TRing<T>.Pop: T;
begin
  Result := FItems[FHead];
  FHead := (FHead + 1) mod Length(FItems);
  Dec(FCount);
end;

var
  Steps: array[1..Side, 1..Side] of integer;
  Seed: int64;

procedure MakeMaze;
var
  Row, Col: integer;
begin
  for Row := 1 to Side do
    for Col := 1 to Side do
    begin
      Seed := Seed * 48271 mod 2147483647;
      if Seed mod 5 = 0 then
        Steps[Row, Col] := Wall
      else
        Steps[Row, Col] := Unseen;
    end;
end;

function Farthest(Pending: TRing<TCell>): integer;
const
  Down: array[1..4] of integer = (-1, 1, 0, 0);
  Right: array[1..4] of integer = (0, 0, -1, 1);
var
  Cell, Next: TCell;
  Way: integer;
begin
  Cell.Row := Side div 2;
  Cell.Col := Side div 2;
  Steps[Cell.Row, Cell.Col] := 0;
  Pending.Push(Cell);
  while Pending.Count > 0 do
  begin
    Cell := Pending.Pop;
    for Way := 1 to 4 do
    begin
      Next.Row := Cell.Row + Down[Way];
      Next.Col := Cell.Col + Right[Way];
      if (Next.Row >= 1) and (Next.Row <= Side) and (Next.Col >= 1) and (Next.Col <= Side) and
        (Steps[Next.Row, Next.Col] = Unseen) then
      begin
        Steps[Next.Row, Next.Col] := Steps[Cell.Row, Cell.Col] + 1;
        Pending.Push(Next);
      end;
    end;
  end;
  Result := Steps[Cell.Row, Cell.Col];
end;

var
  Pending: TRing<TCell>;
  N, Maze: integer;
  Total: int64;

begin
  ReadLn(N);
  Seed := 8;
  Pending := TRing<TCell>.Create;
  Total := 0;
  for Maze := 1 to N do
  begin
    MakeMaze;
    Total := Total + Farthest(Pending);
  end;
  Pending.Free;
  WriteLn(Total);
end.
