{$mode objfpc}{$modeswitch advancedrecords}
{ Shades an N x N picture of spheres with shadows, using records and overloaded operators. }
program Tracer;

type
  TVector = record
    X, Y, Z: double;
    class operator +(const A, B: TVector): TVector;
    class operator -(const A, B: TVector): TVector;
    class operator *(const A: TVector; Scale: double): TVector;
    function Dot(const Other: TVector): double;
    function Normalised: TVector;
  end;

  TSphere = record
    Centre: TVector;
    Radius: double;
  end;

function Vector(X, Y, Z: double): TVector;
begin
  Result.X := X;
  Result.Y := Y;
  Result.Z := Z;
end;

class operator TVector.+(const A, B: TVector): TVector;
begin
  Result := Vector(A.X + B.X, A.Y + B.Y, A.Z + B.Z);
end;

class operator TVector.-(const A, B: TVector): TVector;
begin
  Result := Vector(A.X - B.X, A.Y - B.Y, A.Z - B.Z);
end;

class operator TVector.*(const A: TVector; Scale: double): TVector;
begin
  Result := Vector(A.X * Scale, A.Y * Scale, A.Z * Scale);
end;

function TVector.Dot(const Other: TVector): double;
begin
  Result := X * Other.X + Y * Other.Y + Z * Other.Z;
end;

function TVector.Normalised: TVector;
begin
  Result := Self * (1 / Sqrt(Dot(Self)));
end;

var
  Spheres: array of TSphere;

{ The index of the nearest sphere on the ray, or -1. }
function Hit(const Start, Direction: TVector; out Distance: double): integer;
var
  I: integer;
  ToCentre: TVector;
  Along, Square: double;
begin
  Result := -1;
  Distance := 1E9;
  for I := 0 to High(Spheres) do
  begin
    ToCentre := Spheres[I].Centre - Start;
    Along := ToCentre.Dot(Direction);
    Square := Sqr(Along) - ToCentre.Dot(ToCentre) + Sqr(Spheres[I].Radius);
    if (Square > 0) and (Along > 0.125) and (Along - Sqrt(Square) < Distance) then
    begin
      Distance := Along - Sqrt(Square);
      Result := I;
    end;
  end;
end;

function Shade(const Direction, Light: TVector): double;
var
  Index: integer;
  Distance: double;
  Point: TVector;
begin
  Result := 0;
  Index := Hit(Vector(0, 0, 0), Direction, Distance);
  if Index < 0 then
    Exit;
  Point := Direction * Distance;
  if Hit(Point + Light * 0.25, Light, Distance) < 0 then
    Result := Abs((Point - Spheres[Index].Centre).Normalised.Dot(Light));
end;

var
  N, I, Row, Col: integer;
  Light: TVector;
  Total: double;

begin
  ReadLn(N);
  SetLength(Spheres, 25);
  for I := 0 to High(Spheres) do
  begin
    Spheres[I].Centre := Vector(2 * (I mod 5) - 4, 2 * (I div 5) - 4, 10 + I mod 3);
    Spheres[I].Radius := 0.75;
  end;
  Light := Vector(1, 2, -3).Normalised;
  Total := 0;
  for Row := 1 to N do
    for Col := 1 to N do
      Total := Total + Shade(Vector(Col - N div 2, Row - N div 2, N).Normalised, Light);
  WriteLn(Total / N / N:0:5);
end.
