program Towers;

type Tally = record left, right: longint end;

function Count(disks: longint): longint;
var moves: Tally;

  procedure Shift(n, source, target: longint);
  begin
    if n > 0 then
    begin
      Shift(n - 1, source, 6 - source - target);
      case target of
        1: inc(moves.left);
        2: ;
        3: inc(moves.right, 100);
        4, 5: dec(moves.left)
      end;
      Shift(n - 1, 6 - source - target, target)
    end
  end;

begin
  moves.left := 0;
  moves.right := 0;
  Shift(disks, 1, 3);
  Count := moves.left + moves.right
end;

begin
  writeln(Count(6))
end.
