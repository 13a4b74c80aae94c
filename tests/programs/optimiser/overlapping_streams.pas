{$mode objfpc}{$R-}{$Q-}
{ Loops that may be vectorised or become block operations, at every small distance between source and target. }
program OverlappingStreams;

type
  TBytes = array[0..99] of byte;
  TWords = array[0..99] of smallint;
  TLongs = array[0..99] of longint;
  TReals = array[0..99] of double;

var
  Memory: array[0..1999] of byte;
  Hash: cardinal;

procedure Scramble;
var
  I: integer;
begin
  for I := 0 to High(Memory) do
    Memory[I] := (I * I * 7 + I) mod 251;
end;

procedure Digest;
var
  I: integer;
begin
  for I := 0 to High(Memory) do
    Hash := (int64(Hash) * 31 + Memory[I]) and $FFFFFFFF;
end;

procedure CopyUp(var Target, Source: TLongs; Last: integer);
var
  I: integer;
begin
  for I := 0 to Last do
    Target[I] := Source[I];
end;

procedure CopyDown(var Target, Source: TBytes; Last: integer);
var
  I: integer;
begin
  for I := Last downto 0 do
    Target[I] := Source[I];
end;

procedure LargerDown(var Target, Source: TWords; Last: integer);
var
  I: integer;
  Larger: smallint;
begin
  for I := Last downto 1 do
  begin
    Larger := Source[I - 1] * 3;
    if Target[I] > Larger then
      Larger := Target[I];
    Target[I] := Larger;
  end;
end;

procedure StoreThenLoad(var Target, Source: TBytes; Last: integer);
var
  I: integer;
begin
  for I := 0 to Last do
  begin
    Target[I] := Target[I] xor 5;
    Source[I] := Source[I] + Ord(Source[I] > 200);
  end;
end;

procedure AddFirst(var Target, Source: TLongs; Last: integer);
var
  I: integer;
begin
  for I := 0 to Last do
    Target[I] := Target[I] + Source[3];
end;

procedure Sum(var Target, Source: TLongs; Last: integer);
var
  I: integer;
  Total: int64;
begin
  Total := 1;
  for I := 0 to Last do
    if Source[I] < 0 then
      Total := Total + Source[I];
  Target[0] := Total shr 8;
end;

procedure Smooth(var Target, Source: TReals; Last: integer);
var
  I: integer;
begin
  for I := 0 to Last do
    Target[I] := Source[I] * 0.5 + Source[I + 1];
end;

var
  Kind, Distance, Last, I: integer;
  Reals: array[0..199] of double;

begin
  for Kind := 1 to 6 do
  begin
    Hash := 0;
    for Distance := -19 to 19 do
      for Last in [0, 3, 4, 13, 16, 41] do
      begin
        Scramble;
        case Kind of
          1: CopyUp(TLongs((@Memory[500 + Distance])^), TLongs((@Memory[500])^), Last);
          2: CopyDown(TBytes((@Memory[500 + Distance])^), TBytes((@Memory[500])^), Last);
          3: LargerDown(TWords((@Memory[500 + Distance])^), TWords((@Memory[500])^), Last);
          4: StoreThenLoad(TBytes((@Memory[500 + Distance])^), TBytes((@Memory[500])^), Last);
          5: AddFirst(TLongs((@Memory[500 + Distance])^), TLongs((@Memory[500])^), Last);
          6: Sum(TLongs((@Memory[500 + Distance])^), TLongs((@Memory[500])^), Last);
        end;
        Digest;
      end;
    WriteLn(Kind, ' ', Hash);
  end;
  for Distance := -3 to 3 do
  begin
    for I := 0 to High(Reals) do
      Reals[I] := I mod 7;
    Smooth(TReals((@Reals[50 + Distance])^), TReals((@Reals[50])^), 20);
    WriteLn(Reals[60]:0:4, ' ', Reals[67]:0:4);
  end;
end.
