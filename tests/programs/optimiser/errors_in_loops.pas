{$mode objfpc}{$R+}{$Q+}
{ A check that fails in a transformed loop does so on the same trip, with the same work done. }
program ErrorsInLoops;

uses
  SysUtils;

var
  A, B: array[1..40] of longint;
  Rows: array of array of longint;
  Steps: longint;

procedure AddAll(Last: integer);
var
  I: integer;
begin
  for I := 1 to Last do
    A[I] := A[I] + B[I];
end;

procedure NumberRow(Row, First: integer);
var
  Col: integer;
begin
  for Col := First downto 0 do
  begin
    Inc(Steps);
    Rows[Row, Col] := Col;
  end;
end;

procedure Stride(Start, Step, Limit: longint);
begin
  while Start <= Limit do
  begin
    Inc(Steps);
    Start := Start + Step;
  end;
end;

procedure CountFrom(Start: longint);
var
  I: integer;
begin
  for I := 1 to 40 do
    if B[I] > 0 then
      Inc(Start);
  Steps := Start;
end;

{$push}{$R-}{$Q-}
procedure WrapRound(Start, Limit: shortint);
var
  Count: integer;
begin
  Count := 0;
  repeat
    Inc(Count);
    Start := Start + 50;
  until Start > Limit;
  Steps := Count;
end;
{$pop}

var
  Kind, Size, I: integer;
  Total: int64;

begin
  SetLength(Rows, 2, 10);
  for Kind := 1 to 6 do
    for Size in [1, 9, 10, 22, 41] do
    begin
      Steps := 0;
      for I := 1 to 40 do
      begin
        A[I] := I;
        B[I] := 100;
      end;
      try
        case Kind of
          1: AddAll(Size);
          2:
            begin
              B[Size mod 40 + 1] := MaxInt;
              AddAll(40);
            end;
          3: NumberRow(Size div 20, Size mod 20);
          4: Stride(MaxInt - 100, 7, MaxInt - Size + 1);
          5: CountFrom(MaxInt - Size);
          6: WrapRound(Size, 120);
        end;
      except
        on E: Exception do
          Write(E.ClassName, ' ');
      end;
      Total := 0;
      for I := 1 to 40 do
        Total := Total + A[I];
      WriteLn(Kind, ' ', Size, ' ', Steps, ' ', Total);
    end;
end.
