{$mode objfpc}{$R+}
{ Products whose outer trips may run together: into one of their own factors, and with an index that fails midway. }
program MatrixProducts;

uses
  SysUtils;

type
  TMatrix = array[1..11, 1..11] of double;

var
  A, B, C: TMatrix;

procedure Multiply(var X, Y, Z: TMatrix; Columns, Terms: integer);
var
  I, J, K: integer;
  Sum: double;
begin
  for I := 1 to 3 do
    for J := 1 to Columns do
    begin
      Sum := 0;
      for K := 1 to Terms do
        Sum := Sum + X[I, K] * Y[K, J];
      Z[I, J] := Sum / 8;
    end;
end;

var
  Kind, I, J: integer;
  Total: double;

begin
  for Kind := 1 to 7 do
  begin
    for I := 1 to 11 do
      for J := 1 to 11 do
      begin
        A[I, J] := (I + 2 * J) mod 3;
        B[I, J] := (I * J) mod 4;
        C[I, J] := 0;
      end;
    try
      case Kind of
        1: Multiply(A, B, C, 11, 11);
        2: Multiply(A, B, A, 11, 11);
        3: Multiply(A, B, B, 10, 9);
        4: Multiply(A, B, C, 14, 11);
        5: Multiply(A, B, C, 11, 12);
        6: Multiply(A, B, A, 9, 0);
        7: Multiply(A, B, C, 5, 1);
      end;
    except
      on ERangeError do
        Write('stopped ');
    end;
    Total := 0;
    for I := 1 to 3 do
      for J := 1 to 11 do
        Total := Total + J * (A[I, J] + B[I, J] + C[I, J]);
    WriteLn(Total:0:4);
  end;
end.
