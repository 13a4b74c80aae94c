{ Reals and currency amounts to and from text. }

{ Without the sign. Thousands is #0 for no grouping. }
function FixedText(const Number: TDecimal; Places: Integer; Point, Thousands: Char): string;
var
  Index: Integer;
begin
  if Number.Point > 0 then
    Result := DigitRun(Number, 1, Number.Point)
  else
    Result := '0';
  if Thousands <> #0 then
    for Index := 1 to (Number.Point - 1) div 3 do
      Insert(Thousands, Result, Number.Point - 3 * Index + 1);
  if Places > 0 then
    Result := Result + Point + DigitRun(Number, Number.Point + 1, Places);
end;

function MantissaText(const Number: TDecimal; Count: Integer; Point: Char): string;
begin
  Result := SignText(Number) + DigitRun(Number, 1, 1);
  if Count > 1 then
    Result := Result + Point + DigitRun(Number, 2, Count - 1);
end;

function ExponentText(Exponent, Width: Integer; ShowPlus: Boolean): string;
begin
  Result := IntToStr(Abs(Exponent)).PadLeft(Width, '0');
  if Exponent < 0 then
    Result := '-' + Result
  else if ShowPlus then
    Result := '+' + Result;
end;

function GeneralText(const Number: TDecimal; Precision: Integer; Point: Char): string;
begin
  if (Number.Point > Precision) or (Number.Point < -4) then
    Result := MantissaText(Number, Length(Number.Digits), Point) + 'E' + IntToStr(Number.Point - 1)
  else
    Result := SignText(Number) + FixedText(Number, Length(Number.Digits) - Number.Point, Point, #0);
end;

function CurrencyText(const Number: TDecimal; Places: Integer; const Settings: TFormatSettings): string;
const
  Positive: array[0..3] of string[5] = ('$1', '1$', '$ 1', '1 $');
  Negative: array[0..15] of string[5] = ('($1)', '-$1', '$-1', '$1-', '(1$)', '-1$', '1-$', '1$-',
    '-1 $', '-$ 1', '1 $-', '$ 1-', '$ -1', '1- $', '($ 1)', '(1 $)');
var
  Layout: string[5];
  Index: Integer;
begin
  if SignText(Number) = '' then
    Layout := Positive[Settings.CurrencyFormat and 3]
  else
    Layout := Negative[Settings.NegCurrFormat and 15];
  Result := '';
  for Index := 1 to Length(Layout) do
    case Layout[Index] of
      '$': Result := Result + Settings.CurrencyString;
      '1': Result := Result + FixedText(Number, Places, Settings.DecimalSeparator, Settings.ThousandSeparator);
    else
      Result := Result + Layout[Index];
    end;
end;

{ Lays out a number that is already rounded for its style. }
function StyledText(const Number: TDecimal; Style: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  case Style of
    ffGeneral:
      Result := GeneralText(Number, Precision, Settings.DecimalSeparator);
    ffExponent:
      begin
        Result := MantissaText(Number, Precision, Settings.DecimalSeparator);
        if (Digits > 0) or (Number.Point <> 1) then
          Result := Result + 'E' + ExponentText(Number.Point - 1, Smaller(Digits, 4), True);
      end;
    ffFixed:
      Result := SignText(Number) + FixedText(Number, Digits, Settings.DecimalSeparator, #0);
    ffNumber:
      Result := SignText(Number) + FixedText(Number, Digits, Settings.DecimalSeparator, Settings.ThousandSeparator);
    ffCurrency:
      Result := CurrencyText(Number, Digits, Settings);
  end;
end;

{ Puts the defaults in place of negative counts, and keeps both within what can be shown. }
procedure LimitDigits(Style: TFloatFormat; var Precision, Digits: Integer; const Settings: TFormatSettings);
begin
  if (Precision < 0) or (Precision > DoubleDigits) then
    Precision := DoubleDigits;
  if Style = ffExponent then
    Precision := Larger(Precision, 2);
  if (Digits < 0) and (Style = ffCurrency) then
    Digits := Settings.CurrencyDecimals
  else if Digits < 0 then
    Digits := 2;
  Digits := Smaller(Digits, 18);
end;

function RealText(Value: Double; Style: TFloatFormat; Precision, Digits: Integer; Source: TDigitSource;
  const Settings: TFormatSettings): string;
var
  Number: TDecimal;
begin
  if not IsFinite(Value) then
    Exit(NonFiniteText(Value));
  LimitDigits(Style, Precision, Digits, Settings);
  if Style in [ffGeneral, ffExponent] then
    Number := SignificantDigits(Value, Larger(Precision, 2), Source)
  else
    Number := DecimalPlaces(Value, Digits, Source);
  Result := StyledText(Number, Style, Precision, Digits, Settings);
end;

function AmountText(Value: Currency; Style: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
const
  CurrencyDigits = 19;
var
  Number: TDecimal;
  AllDigits: Boolean;
begin
  AllDigits := (Style = ffGeneral) and (Precision < 0);
  LimitDigits(Style, Precision, Digits, Settings);
  if AllDigits then
    Precision := CurrencyDigits;
  Number := CurrencyDecimal(Value);
  if Style in [ffGeneral, ffExponent] then
    RoundDecimal(Number, Larger(Precision, 2))
  else
    RoundDecimal(Number, Number.Point + Digits);
  Result := StyledText(Number, Style, Precision, Digits, Settings);
end;

function FloatToStrF(Value: Double; Style: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
begin
  Result := RealText(Value, Style, Precision, Digits, dsPrinted, Settings);
end;

function FloatToStrF(Value: Double; Style: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Value, Style, Precision, Digits, DefaultFormatSettings);
end;

function FloatToStr(Value: Double; const Settings: TFormatSettings): string;
begin
  if not IsFinite(Value) then
    Exit(NonFiniteText(Value));
  Result := GeneralText(SignificantDigits(Value, 15, dsPrinted), 15, Settings.DecimalSeparator);
end;

function FloatToStr(Value: Double): string;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function FloatToStr(Value: Single): string;
begin
  if not IsFinite(Value) then
    Exit(NonFiniteText(Value));
  Result := GeneralText(SignificantDigits(Value, 10, dsExact), 15, DefaultFormatSettings.DecimalSeparator);
end;

function FloatToStr(Value: Int64): string;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function TryStrToFloat(const Text: string; out Value: Double; const Settings: TFormatSettings): Boolean;
var
  Plain: string;
  ErrorAt: Integer;
begin
  Value := 0;
  Plain := Trim(Text);
  if Settings.DecimalSeparator <> '.' then
  begin
    if Pos('.', Plain) > 0 then
      Exit(False);
    Plain := StringReplace(Plain, Settings.DecimalSeparator, '.', []);
  end;
  Val(Plain, Value, ErrorAt);
  Result := (Plain <> '') and (ErrorAt = 0);
end;

function TryStrToFloat(const Text: string; out Value: Double): Boolean;
begin
  Result := TryStrToFloat(Text, Value, DefaultFormatSettings);
end;

function TryStrToFloat(const Text: string; out Value: Single): Boolean;
var
  Wide: Double;
begin
  Result := TryStrToFloat(Text, Wide);
  Value := Wide;
end;

function StrToFloat(const Text: string; const Settings: TFormatSettings): Double;
begin
  if not TryStrToFloat(Text, Result, Settings) then
    ConvertError(Text, 'is an invalid float');
end;

function StrToFloat(const Text: string): Double;
begin
  Result := StrToFloat(Text, DefaultFormatSettings);
end;

function StrToFloatDef(const Text: string; Fallback: Double; const Settings: TFormatSettings): Double;
begin
  if not TryStrToFloat(Text, Result, Settings) then
    Result := Fallback;
end;

function StrToFloatDef(const Text: string; Fallback: Double): Double;
begin
  Result := StrToFloatDef(Text, Fallback, DefaultFormatSettings);
end;

function CurrToStrF(Value: Currency; Style: TFloatFormat; Digits: Integer; const Settings: TFormatSettings): string;
begin
  Result := AmountText(Value, Style, -1, Digits, Settings);
end;

function CurrToStrF(Value: Currency; Style: TFloatFormat; Digits: Integer): string;
begin
  Result := CurrToStrF(Value, Style, Digits, DefaultFormatSettings);
end;

function CurrToStr(Value: Currency; const Settings: TFormatSettings): string;
begin
  Result := CurrToStrF(Value, ffGeneral, 0, Settings);
end;

function CurrToStr(Value: Currency): string;
begin
  Result := CurrToStr(Value, DefaultFormatSettings);
end;

function FitsCurrency(Value: Double): Boolean;
begin
  Result := IsFinite(Value) and (Abs(Value) < High(Int64) div 10000);
end;

function FloatToCurr(Value: Double): Currency;
begin
  if not FitsCurrency(Value) then
    ConvertError(FloatToStr(Value), 'is an invalid currency');
  Result := Value;
end;

function TryStrToCurr(const Text: string; out Value: Currency): Boolean;
var
  Number: Double;
begin
  Result := TryStrToFloat(Text, Number) and FitsCurrency(Number);
  if Result then
    Value := Number;
end;

function StrToCurr(const Text: string): Currency;
begin
  Result := FloatToCurr(StrToFloat(Text));
end;

function StrToCurrDef(const Text: string; Fallback: Currency): Currency;
begin
  if not TryStrToCurr(Text, Result) then
    Result := Fallback;
end;
