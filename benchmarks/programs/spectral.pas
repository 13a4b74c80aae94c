{ Finds the spectral norm of an N x N matrix whose entries are computed, by the power method. }
program Spectral;

type
  TVector = array[0..4999] of double;
  TEntry = function(i, j: longint): double;

var
  u, v, between: TVector;
  n, i: longint;
  uv, vv: double;

function Entry(i, j: longint): double;
begin
  Entry := 1 / ((i + j) * (i + j + 1) div 2 + i + 1);
end;

function Transposed(i, j: longint): double;
begin
  Transposed := Entry(j, i);
end;

procedure Apply(matrix: TEntry; const source: TVector; var target: TVector);
var
  i, j: longint;
begin
  for i := 0 to n - 1 do
  begin
    target[i] := 0;
    for j := 0 to n - 1 do
      target[i] := target[i] + matrix(i, j) * source[j];
  end;
end;

procedure ApplySquare(const source: TVector; var target: TVector);
begin
  Apply(@Entry, source, between);
  Apply(@Transposed, between, target);
end;

begin
  readln(n);
  for i := 0 to n - 1 do
    u[i] := 1;
  for i := 1 to 10 do
  begin
    ApplySquare(u, v);
    ApplySquare(v, u);
  end;
  uv := 0;
  vv := 0;
  for i := 0 to n - 1 do
  begin
    uv := uv + u[i] * v[i];
    vv := vv + v[i] * v[i];
  end;
  writeln(sqrt(uv / vv):0:9);
end.
