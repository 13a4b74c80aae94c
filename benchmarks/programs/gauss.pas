{$mode objfpc}
{ Solves eight systems of N linear equations by elimination, in dynamic arrays of arrays. }
program Gauss;

type
  TVector = array of double;
  TMatrix = array of TVector;

function MakeSystem(N, Kind: integer): TMatrix;
var
  Row, Col: integer;
begin
  Result := nil;
  SetLength(Result, N, N + 1);
  for Row := 0 to N - 1 do
    for Col := 0 to N do
      Result[Row, Col] := (Row * Col + Kind * Col) mod 17 + 10 * N * Ord(Row = Col);
end;

procedure Eliminate(var A: TMatrix);
var
  Pivot, Row, Col: integer;
  Factor: double;
begin
  for Pivot := 0 to High(A) do
    for Row := Pivot + 1 to High(A) do
    begin
      Factor := A[Row, Pivot] / A[Pivot, Pivot];
      for Col := Pivot to Length(A) do
        A[Row, Col] := A[Row, Col] - Factor * A[Pivot, Col];
    end;
end;

function Substitute(const A: TMatrix): TVector;
var
  Row, Col: integer;
  Rest: double;
begin
  Result := nil;
  SetLength(Result, Length(A));
  for Row := High(A) downto 0 do
  begin
    Rest := A[Row, Length(A)];
    for Col := Row + 1 to High(A) do
      Rest := Rest - A[Row, Col] * Result[Col];
    Result[Row] := Rest / A[Row, Row];
  end;
end;

var
  N, Kind: integer;
  A: TMatrix;
  X, Total: double;

begin
  ReadLn(N);
  Total := 0;
  for Kind := 1 to 8 do
  begin
    A := MakeSystem(N, Kind);
    Eliminate(A);
    for X in Substitute(A) do
      Total := Total + X;
  end;
  WriteLn(Total:0:6);
end.
