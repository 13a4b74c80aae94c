{ Pascal calls the C library, which calls back.

    kpa build calls_c.pas --emit obj && cc calls_c.o -lm -o calls_c }
program CallsC;
{$mode objfpc}

type
  TComparison = function(A, B: PLongInt): LongInt; cdecl;

procedure qsort(Items: Pointer; Count, Size: SizeUInt; Compare: TComparison); cdecl; external 'c';
function atoi(Digits: PChar): LongInt; cdecl; external 'c';
function hypot(X, Y: Double): Double; cdecl; external 'm';

function Descending(A, B: PLongInt): LongInt; cdecl;
begin
  Result := Ord(A^ < B^) - Ord(A^ > B^);
end;

var
  Numbers: array[1..5] of LongInt = (3, -1, 4, 1, 5);
  Number: LongInt;
begin
  qsort(@Numbers, Length(Numbers), SizeOf(LongInt), @Descending);
  for Number in Numbers do
    Write(Number, ' ');
  WriteLn(atoi('-42'), ' ', hypot(3, 4):0:1);
end.
