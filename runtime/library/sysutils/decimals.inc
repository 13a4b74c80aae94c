{ The decimal digits of a real, from which every float format is laid out. }

type
  { The number is 0.Digits times ten to the power Point. Zero has no digits, and no other has trailing zeros. }
  TDecimal = record
    Negative: Boolean;
    Digits: ShortString;
    Point: Integer;
  end;

  { Free Pascal rounds the binary value in Format, and the digits that Write would print in FloatToStrF. }
  TDigitSource = (dsExact, dsPrinted);

const
  DoubleDigits = 17;
  ExactDigits = 21;
  ExponentBits = QWord($7FF) shl 52;

function BitsOf(Value: Double): QWord; inline;
begin
  Result := PQWord(@Value)^;
end;

function IsFinite(Value: Double): Boolean;
begin
  Result := BitsOf(Value) and ExponentBits <> ExponentBits;
end;

function NonFiniteText(Value: Double): string;
begin
  if BitsOf(Value) shl 12 <> 0 then
    Result := 'Nan'
  else if Value > 0 then
    Result := '+Inf'
  else
    Result := '-Inf';
end;

procedure DropTrailingZeros(var Number: TDecimal);
var
  Count: Integer;
begin
  Count := Length(Number.Digits);
  while (Count > 0) and (Number.Digits[Count] = '0') do
    Dec(Count);
  SetLength(Number.Digits, Count);
  if Count = 0 then
    Number.Point := 1;
end;

{ Keeps Count digits; a half goes away from zero. }
procedure RoundDecimal(var Number: TDecimal; Count: Integer);
begin
  if Count >= Length(Number.Digits) then
    Exit;
  if (Count >= 0) and (Number.Digits[Count + 1] >= '5') then
  begin
    while (Count > 0) and (Number.Digits[Count] = '9') do
      Dec(Count);
    if Count = 0 then
    begin
      Count := 1;
      Number.Digits[1] := '0';
      Inc(Number.Point);
    end;
    Inc(Number.Digits[Count]);
  end;
  SetLength(Number.Digits, Larger(Count, 0));
  DropTrailingZeros(Number);
end;

function ExactDecimal(Value: Double): TDecimal;
begin
  Result.Negative := Value < 0;
  Result.Point := LeadingDigits(Value, Result.Digits);
  DropTrailingZeros(Result);
  RoundDecimal(Result, ExactDigits);
end;

{ Reads what Str wrote, in either notation. }
function ParsedDecimal(const Text: ShortString): TDecimal;
var
  Index, Exponent, ErrorAt: Integer;
  InFraction: Boolean;
begin
  Result.Negative := Pos('-', Text) = 1;
  Result.Digits := '';
  Result.Point := 0;
  InFraction := False;
  for Index := 1 to Length(Text) do
    if Text[Index] = 'E' then
    begin
      Val(Copy(Text, Index + 1, 5), Exponent, ErrorAt);
      Inc(Result.Point, Exponent);
      Break;
    end
    else if Text[Index] = '.' then
      InFraction := True
    else if (Text[Index] = '0') and (Result.Digits = '') then
      Dec(Result.Point, Ord(InFraction))
    else if Text[Index] in ['0'..'9'] then
    begin
      Result.Digits := Result.Digits + Text[Index];
      Inc(Result.Point, Ord(not InFraction));
    end;
  DropTrailingZeros(Result);
end;

function SignificantDigits(Value: Double; Count: Integer; Source: TDigitSource): TDecimal;
var
  Text: ShortString;
begin
  if Source = dsExact then
  begin
    Result := ExactDecimal(Value);
    RoundDecimal(Result, Count);
  end
  else
  begin
    Str(Value:Count + 7, Text);
    Result := ParsedDecimal(Text);
  end;
end;

function DecimalPlaces(Value: Double; Places: Integer; Source: TDigitSource): TDecimal;
var
  Text: ShortString;
begin
  if Source = dsExact then
    Result := ExactDecimal(Value)
  else
  begin
    Str(Value:0:Places, Text);
    Result := ParsedDecimal(Text);
  end;
  RoundDecimal(Result, Result.Point + Places);
end;

function CurrencyDecimal(Value: Currency): TDecimal;
begin
  Result.Negative := Value < 0;
  Str(QWord(Abs(PInt64(@Value)^)), Result.Digits);
  Result.Point := Length(Result.Digits) - 4;
  DropTrailingZeros(Result);
end;

{ Number Index among the digits, which may lie before the first or after the last. }
function DigitAt(const Number: TDecimal; Index: Integer): Char;
begin
  Result := '0';
  if (Index >= 1) and (Index <= Length(Number.Digits)) then
    Result := Number.Digits[Index];
end;

function HasSign(const Number: TDecimal): Boolean;
begin
  Result := Number.Negative and (Number.Digits <> '');
end;
