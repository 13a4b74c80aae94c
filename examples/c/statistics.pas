{ Pascal routines for the C program in main.c.

    kpa build statistics.pas --emit obj && cc main.c statistics.o -o main }
program Statistics;
{$mode objfpc}{$H+}

var
  Title: string;

function Weight(Index: LongInt): Single; cdecl; external name 'weight';

function WeightedMean(Values: PDouble; Count: LongInt): Double; cdecl; public name 'weighted_mean';
var
  Index: LongInt;
  Weights: Double = 0;
begin
  Result := 0;
  for Index := 0 to Count - 1 do
  begin
    Result := Result + Values[Index] * Weight(Index);
    Weights := Weights + Weight(Index);
  end;
  Result := Result / Weights;
end;

procedure Report(Name: PChar; Value: Double); cdecl; public name 'report';
begin
  WriteLn(Title, ' of ', Name, ': ', Value:0:2);
end;

begin
  Title := 'Mean';
end.
