{ Exact conversion between binary reals and decimal digits.

  Both ways come down to the whole part of N * 5^Fives * 2^Twos, and whether anything was cut off. Everyday numbers
  need one wide multiplication for that; the others go through a long integer. }

const
  PowersOfTen: array[0..18] of Int64 = (
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000, 100000000000,
    1000000000000, 10000000000000, 100000000000000, 1000000000000000, 10000000000000000, 100000000000000000,
    1000000000000000000);
  { No Double, and no point halfway between two, has more significant digits. }
  MaxExactDigits = 768;

type
  { Large enough for MaxExactDigits digits, and for the power of five that takes them below the smallest Double. }
  TLongInteger = record
    Count: Int64;
    IsInexact: Boolean;
    Limbs: array[0..89] of LongWord;
  end;

  { What the digits are: the start of a real's; those with zeros after them, because they ran out or were rounded up;
    or all that a Currency has. }
  TDigitKind = (CutDigits, PaddedDigits, ExactDigits);

  { The number Digits * 10^Exponent. Digits has Count digits, or is 0. }
  TDecimal = record
    Digits, Count, Exponent: Int64;
    IsNegative: Boolean;
    Kind: TDigitKind;
  end;

{ Exponent is in 0..27. }
function PowerOfFive(Exponent: Int64): Int64; inline;
var
  Half: Int64;
begin
  Half := Exponent shr 1;
  Result := (PowersOfTen[Half] shr Half) * (PowersOfTen[Exponent - Half] shr (Exponent - Half));
end;

{ N := N * Factor + Carry, for a Factor below 2^31. }
procedure MultiplyAdd(var N: TLongInteger; Factor, Carry: Int64); noinline;
var
  Index: Int64;
begin
  Index := 0;
  while (Index < N.Count) or (Carry <> 0) do
  begin
    if Index < N.Count then
      Inc(Carry, N.Limbs[Index] * Factor);
    N.Limbs[Index] := LongWord(Carry);
    Carry := Carry shr 32;
    Inc(Index);
  end;
  N.Count := Index;
end;

procedure StartLongInteger(out N: TLongInteger; Value: Int64); inline;
begin
  N.Count := 0;
  N.IsInexact := False;
  MultiplyAdd(N, 0, Value);
end;

{ Gives the remainder. }
function DivideLongInteger(var N: TLongInteger; Divisor: Int64): Int64; inline;
var
  Index, Rest, Quotient: Int64;
begin
  Rest := 0;
  for Index := N.Count - 1 downto 0 do
  begin
    Rest := Rest shl 32 + N.Limbs[Index];
    Quotient := Int64(QWord(Rest) div QWord(Divisor));
    N.Limbs[Index] := Quotient;
    Dec(Rest, Quotient * Divisor);
  end;
  if Rest <> 0 then
    N.IsInexact := True;
  if (N.Count > 0) and (N.Limbs[N.Count - 1] = 0) then
    Dec(N.Count);
  Result := Rest;
end;

{ Makes N the whole part of N * 5^Fives * 2^Twos, and gives its low 64 bits. All multiplications come first. }
function Scale(var N: TLongInteger; Fives, Twos: Int64): Int64; cold;
var
  Step, Factor: Int64;
  IsGrowing: Boolean;
begin
  while (Fives <> 0) or (Twos <> 0) do
  begin
    IsGrowing := (Fives > 0) or (Twos > 0);
    if (Fives > 0) or (Twos = 0) or ((Fives < 0) and (Twos < 0)) then
    begin
      Step := Larger(Smaller(Fives, 13), -13);
      Dec(Fives, Step);
      Factor := PowerOfFive(Abs(Step));
    end
    else
    begin
      Step := Larger(Smaller(Twos, 30), -30);
      Dec(Twos, Step);
      Factor := Int64(1) shl Abs(Step);
    end;
    if IsGrowing then
      MultiplyAdd(N, Factor, 0)
    else
      DivideLongInteger(N, Factor);
  end;
  Result := 0;
  for Step := N.Count - 1 downto 0 do
    Result := Result shl 32 + N.Limbs[Step];
end;

{ The same for a word, without telling what was cut off. }
function ScaleWord(Value, Fives, Twos: Int64): Int64; inline;
var
  N: TLongInteger;
  Power: Int64;
begin
  if (Fives >= 0) and (Fives <= 27) and (Twos < 0) and (Twos > -64) then
  begin
    Power := PowerOfFive(Fives);
    Exit(Int64(MultiplyHigh(QWord(Value), QWord(Power))) shl (64 + Twos) or (Value * Power) shr -Twos);
  end;
  StartLongInteger(N, Value);
  Result := Scale(N, Fives, Twos);
end;

{ Ten's logarithm of Bits * 2^Twos, rounded down, or one less. }
function DecimalOrder(Bits, Twos: Int64): Int64; inline;
const
  { Ten's logarithm of two, times 2^18. }
  DigitsPerBit = 78913;
begin
  Result := SarInt64((Twos + 63 - LeadingZeros(QWord(Bits))) * DigitsPerBit, 18);
end;

function LeadingDigits(Value: Double; out Digits: ShortString): Int64;
const
  LeastCount = 25;
var
  N: TLongInteger;
  Chars: array[0..LeastCount + IntegerRoom] of Char;
  Start, Stop: PChar;
  Bits, Twos, Tens: Int64;
begin
  Bits := Significand(Value, Twos);
  Tens := LeastCount - 1 - DecimalOrder(Bits or 1, Twos);
  StartLongInteger(N, Bits);
  Scale(N, Tens, Twos + Tens);
  Stop := @Chars[High(Chars)];
  Start := Stop;
  { A leading 1 keeps the zeros of each nine digits. }
  while N.Count > 0 do
    Start := StoreDigits(Start, QWord(DivideLongInteger(N, 1000000000) + 1000000000)) + 1;
  while (Start < Stop) and (Start^ = '0') do
    Inc(Start);
  SetString(Digits, Start, Stop - Start);
  Result := Stop - Start - Tens;
end;

{ The first Precision digits, at most 17, of a finite value; a tie goes to the even digit. }
procedure RealToDecimal(Value: Double; Precision: Int64; out Decimal: TDecimal);
var
  Bits, Twos, Tens, Halves, BitsCut: Int64;
begin
  Bits := Significand(Value, Twos);
  Tens := Precision - 1;
  Halves := 0;
  if Bits <> 0 then
  begin
    Dec(Tens, DecimalOrder(Bits, Twos));
    Halves := ScaleWord(Bits, Tens, Twos + Tens + 1);
  end;
  if Halves >= 2 * PowersOfTen[Precision] - 1 then
  begin
    Halves := Int64(QWord(Halves) div 10);
    Dec(Tens);
  end;
  BitsCut := -(TrailingZeros(QWord(Bits)) + Twos + Tens);
  if (Halves and 3 = 1) and (Tens >= 0) and (BitsCut = 1) then
    Dec(Halves);
  Decimal.Digits := (Halves + 1) shr 1;
  Decimal.Count := Precision;
  Decimal.Exponent := -Tens;
  Decimal.IsNegative := RealToBits(Value) < 0;
  Decimal.Kind := TDigitKind(Ord(Odd(Halves) or ((Tens >= 0) and (BitsCut <= 0))));
end;

{ The Double nearest to N * 10^Exponent, where N has Count digits; a tie goes to the even one. }
function LongIntegerToReal(var N: TLongInteger; Count, Exponent: Int64): Double; cold;
const
  { Two's logarithm of ten, times 2^16. }
  BitsPerDigit = 217706;
var
  Bits, Twos, Spare, Half: Int64;
begin
  if (N.Count = 0) or (Count + Exponent < -324) then
    Exit(0);
  if Count + Exponent > 309 then
    Exit(BitsToReal(InfinityBits));
  Twos := Larger(SarInt64((Count + Exponent) * BitsPerDigit, 16) - 60, LeastExponent - 2);
  Bits := Scale(N, Exponent, Exponent - Twos);
  Spare := Larger(63 - FractionBits - LeadingZeros(QWord(Bits or 1)), LeastExponent - Twos);
  Half := Int64(1) shl (Spare - 1);
  Bits := Bits or Ord(N.IsInexact);
  Bits := (Bits + Half - 1 + (Bits shr Spare) and 1) shr Spare;
  Twos := Smaller(Twos + Spare - LeastExponent, 2 * ExponentBias);
  Result := BitsToReal(Bits + Twos shl FractionBits);
  if not IsFinite(Result) or (RealToBits(Result) < 0) then
    Result := BitsToReal(InfinityBits);
end;
