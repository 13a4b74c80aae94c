{ Sorting stays quick for equal items and against McIlroy's adversary, and survives a comparison that is no order. }
program SortWorstCases;
{$mode objfpc}
uses Classes;

const
  Size = 2000;
  Unsettled = Size;

var
  Values: array[0..Size - 1] of Integer;
  Comparisons, Settled, Candidate: Integer;

{ Decides an item's value as late as it can, so that each pivot turns out to be the smallest item. }
function Adversary(Left, Right: Pointer): Integer;
var
  A, B: PInteger;
begin
  Inc(Comparisons);
  A := @Values[PtrInt(Left)];
  B := @Values[PtrInt(Right)];
  if (A^ = Unsettled) and (B^ = Unsettled) then
  begin
    if PtrInt(Left) = Candidate then A^ := Settled else B^ := Settled;
    Inc(Settled);
  end;
  if A^ = Unsettled then
    Candidate := PtrInt(Left)
  else if B^ = Unsettled then
    Candidate := PtrInt(Right);
  Result := A^ - B^;
end;

function Equal(Left, Right: Pointer): Integer;
begin
  Inc(Comparisons);
  Result := 0;
end;

function AlwaysLess(Left, Right: Pointer): Integer;
begin
  Inc(Comparisons);
  Result := -1;
end;

var
  List: TFPList;

procedure Sort(Compare: TListSortCompare);
begin
  Comparisons := 0;
  List.Sort(Compare);
  WriteLn(Comparisons < 100 * Size);
end;

var
  Index, Disorders: PtrInt;
begin
  List := TFPList.Create;
  for Index := 0 to Size - 1 do
  begin
    Values[Index] := Unsettled;
    List.Add(Pointer(Index));
  end;
  Sort(@Adversary);
  Disorders := 0;
  for Index := 1 to Size - 1 do
    Inc(Disorders, Ord(Values[PtrInt(List[Index - 1])] > Values[PtrInt(List[Index])]));
  WriteLn(Disorders);
  Sort(@Equal);
  Sort(@AlwaysLess);
  List.Free;
end.
