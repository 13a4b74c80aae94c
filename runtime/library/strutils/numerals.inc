{ Numbers in other bases, and Roman numerals. }

const
  NumeralDigits: array[0..35] of Char = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

{ The value of a digit in any base up to 36, or -1. }
function DigitValue(Digit: Char): Integer;
begin
  Result := IndexByte(NumeralDigits, SizeOf(NumeralDigits), Ord(UpCase(Digit)));
end;

function Hex2Dec64(const Text: string): Int64;
begin
  if Text.StartsWith('$') then
    Exit(StrToInt64(Text));
  Result := StrToInt64('$' + Text);
end;

function Hex2Dec(const Text: string): LongInt;
begin
  Result := LongInt(Hex2Dec64(Text));
end;

function Dec2Numb(Value: LongInt; Width, Base: Byte): string;
begin
  if (Base < 2) or (Base > Length(NumeralDigits)) then
    raise EConvertError.CreateFmt('%d is not a valid base', [Base]);
  if Value = 0 then
    Result := '0'
  else
    Result := '';
  while Value > 0 do
  begin
    Result := NumeralDigits[Value mod Base] + Result;
    Value := Value div Base;
  end;
  Result := AddChar('0', Result, Width);
end;

function Numb2Dec(const Text: string; Base: Byte): LongInt;
var
  Digit: Char;
begin
  Result := 0;
  for Digit in Text do
    Result := Result * Base + DigitValue(Digit);
end;

{ Puts Separator between groups of Size characters, counted from the right. }
function Grouped(const Digits: string; Size: Integer; Separator: Char): string;
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 1 to Length(Digits) do
  begin
    Result := Result + Digits[Index];
    if (Size > 0) and (Index < Length(Digits)) and ((Length(Digits) - Index) mod Size = 0) then
      Result := Result + Separator;
  end;
end;

function Numb2USA(const Text: string): string;
begin
  Result := Grouped(Text, 3, ',');
end;

function IntToBin(Value: Int64; Digits: Integer): string;
var
  Index: Integer;
begin
  Result := StringOfChar('0', Digits);
  for Index := Digits downto 1 do
  begin
    Result[Index] := NumeralDigits[Value and 1];
    Value := Value shr 1;
  end;
end;

function IntToBin(Value: LongInt; Digits: Integer): string;
begin
  Result := IntToBin(Int64(Cardinal(Value)), Digits);
end;

function IntToBin(Value: LongInt; Digits, GroupSize: Integer): string;
begin
  if Digits > 32 then
    Digits := 32;
  Result := Grouped(IntToBin(Value, Digits), GroupSize, ' ');
end;

function IntToRoman(Value: LongInt): string;
const
  Amounts: array[0..12] of Integer = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);
  Numerals: array[0..12] of string[2] = ('M', 'CM', 'D', 'CD', 'C', 'XC', 'L', 'XL', 'X', 'IX', 'V', 'IV', 'I');
var
  Index: Integer;
begin
  Result := '';
  for Index := 0 to High(Amounts) do
    while Value >= Amounts[Index] do
    begin
      Result := Result + Numerals[Index];
      Dec(Value, Amounts[Index]);
    end;
end;

function RomanLetterValue(const Text: string; Index: SizeInt): Integer;
const
  Values: array[0..7] of Integer = (0, 1, 5, 10, 50, 100, 500, 1000);
begin
  if Index > Length(Text) then
    Exit(0);
  Result := Values[Pos(Text[Index], 'IVXLCDM')];
end;

{ Strict numerals are those that IntToRoman writes, up to MMMCMXCIX; relaxed ones may repeat letters freely. }
function TryRomanToInt(Text: string; out Value: LongInt; Strictness: TRomanConversionStrictness): Boolean;
var
  Index: SizeInt;
  Amount, Next, Limit: Integer;
  Negative: Boolean;
begin
  Negative := (Strictness <> rcsStrict) and Text.StartsWith('-');
  Text := UpperCase(Text.Substring(Ord(Negative)));
  Value := 0;
  Limit := High(Limit);
  Result := (Text <> '') or (Strictness = rcsDontCare);
  Index := 1;
  while Result and (Index <= Length(Text)) do
  begin
    Amount := RomanLetterValue(Text, Index);
    Next := RomanLetterValue(Text, Index + 1);
    Result := Amount > 0;
    if Amount < Next then
    begin
      Result := Result and ((Strictness = rcsDontCare) or ((Text[Index] in ['I', 'X', 'C']) and (Next <= 10 * Amount)));
      Amount := Next - Amount;
      Inc(Index);
    end;
    Result := Result and ((Strictness = rcsDontCare) or (Amount <= Limit));
    Limit := Amount;
    Inc(Value, Amount);
    Inc(Index);
  end;
  if Strictness = rcsStrict then
    Result := Result and (Value < 4000) and (IntToRoman(Value) = Text);
  if not Result then
    Value := 0
  else if Negative then
    Value := -Value;
end;

function RomanToInt(const Text: string; Strictness: TRomanConversionStrictness): LongInt;
begin
  if not TryRomanToInt(Text, Result, Strictness) and (Strictness <> rcsDontCare) then
    raise EConvertError.Create(Text + ' is not a valid Roman numeral');
end;

function RomanToIntDef(const Text: string; Fallback: LongInt; Strictness: TRomanConversionStrictness): LongInt;
begin
  if not TryRomanToInt(Text, Result, Strictness) then
    Result := Fallback;
end;
