{ The decimal digits of an integer. They are stored backwards from Stop, which needs IntegerRoom bytes before it. }

const
  IntegerRoom = 24;

type
  TIntegerChars = array[0..IntegerRoom] of Char;

{ Splits a number below 10^8 into halves, quarters and single digits, side by side in one word. The first digit is
  in the lowest byte. The factors are 2^20 / 100 and 2^10 / 10, rounded up. }
function EightDigits(Value: Int64): Int64; inline;
var
  Upper: Int64;
begin
  Upper := Int64(QWord(Value) div 10000);
  Result := Upper + (Value - Upper * 10000) shl 32;
  Upper := (Result * 10486) shr 20 and $0000007F0000007F;
  Result := Upper + (Result - Upper * 100) shl 16;
  Upper := (Result * 103) shr 10 and $000F000F000F000F;
  Result := Upper + (Result - Upper * 10) shl 8;
end;

{ Gives the start of the digits. }
function StoreDigits(Stop: PChar; Value: QWord): PChar;
const
  Zeros = $3030303030303030;
  LastDigit = $0100000000000000;
var
  Rest: QWord;
  Digits: Int64;
begin
  repeat
    Rest := Value div 100000000;
    Digits := EightDigits(Int64(Value - Rest * 100000000));
    Dec(Stop, 8);
    PInt64(Stop)^ := NtoLE(Digits or Zeros);
    Value := Rest;
  until Value = 0;
  Result := Stop + TrailingZeros(QWord(Digits or LastDigit)) shr 3;
end;

{ Puts a minus sign before Start if IsNegative. }
function StoreSign(Start: PChar; IsNegative: Boolean): PChar; inline;
begin
  Result := Start;
  if IsNegative then
  begin
    Dec(Result);
    Result^ := '-';
  end;
end;

function StoreInteger(Stop: PChar; Value: Int64): PChar; inline;
begin
  Result := StoreSign(StoreDigits(Stop, QWord(Abs(Value))), Value < 0);
end;

function IsDigit(C: Char): Boolean; inline;
begin
  Result := (C >= '0') and (C <= '9');
end;
