{ Runs N generations of Conway's Life on a board with a dead border. }
program Life;

const
  Size = 128;

type
  TBoard = array[0..Size + 1, 0..Size + 1] of byte;

var
  board, next: TBoard;
  n, generation, row, col, alive: longint;
  seed: int64;

function Neighbours(row, col: longint): longint;
var
  dr, dc, count: longint;
begin
  count := 0;
  for dr := -1 to 1 do
    for dc := -1 to 1 do
      if (dr <> 0) or (dc <> 0) then
        count := count + board[row + dr, col + dc];
  Neighbours := count;
end;

procedure Step;
var
  row, col, count: longint;
begin
  for row := 1 to Size do
    for col := 1 to Size do
    begin
      count := Neighbours(row, col);
      if (count = 3) or ((count = 2) and (board[row, col] = 1)) then
        next[row, col] := 1
      else
        next[row, col] := 0;
    end;
  board := next;
end;

begin
  readln(n);
  seed := 6;
  for row := 1 to Size do
    for col := 1 to Size do
    begin
      seed := seed * 48271 mod 2147483647;
      board[row, col] := ord(seed mod 3 = 0);
    end;
  for generation := 1 to n do
    Step;
  alive := 0;
  for row := 1 to Size do
    for col := 1 to Size do
      alive := alive + board[row, col];
  writeln(alive);
end.
