{ Reals and currency amounts to and from text. }

{ The Put routines append to Text. Every program that calls Format holds them, so they make no temporary strings. }
procedure PutChar(var Text: string; Symbol: Char); noinline;
begin
  Text := Text + Symbol;
end;

{ Without the sign. Whole digits come before the point. Thousands is #0 for no grouping. }
procedure PutFixed(var Text: string; const Number: TDecimal; Whole, Places: Integer; Point, Thousands: Char);
var
  Index: Integer;
begin
  for Index := Smaller(Whole, 1) to Whole + Larger(Places, 0) do
  begin
    if Index = Whole + 1 then
      PutChar(Text, Point);
    PutChar(Text, DigitAt(Number, Index));
    if (Index < Whole) and ((Whole - Index) mod 3 = 0) and (Thousands <> #0) then
      PutChar(Text, Thousands);
  end;
end;

procedure PutExponent(var Text: string; Exponent, Width: Integer; ShowPlus: Boolean);
var
  Digits: ShortString;
  Index: Integer;
begin
  if (Exponent < 0) or ShowPlus then
    PutChar(Text, '+-'[1 + Ord(Exponent < 0)]);
  Str(Abs(Exponent), Digits);
  for Index := Length(Digits) + 1 to Width do
    PutChar(Text, '0');
  Text := Text + Digits;
end;

procedure PutCurrency(var Text: string; const Number: TDecimal; Places: Integer; const Settings: TFormatSettings);
const
  Layouts: array[0..19] of string[5] = ('$1', '1$', '$ 1', '1 $',
    '($1)', '-$1', '$-1', '$1-', '(1$)', '-1$', '1-$', '1$-',
    '-1 $', '-$ 1', '1 $-', '$ 1-', '$ -1', '1- $', '($ 1)', '(1 $)');
  FirstNegative = 4;
var
  Layout, Index: Integer;
begin
  Layout := Settings.CurrencyFormat and 3;
  if HasSign(Number) then
    Layout := FirstNegative + Settings.NegCurrFormat and 15;
  for Index := 1 to Length(Layouts[Layout]) do
    case Layouts[Layout][Index] of
      '$': Text := Text + Settings.CurrencyString;
      '1': PutFixed(Text, Number, Number.Point, Places, Settings.DecimalSeparator, Settings.ThousandSeparator);
    else
      PutChar(Text, Layouts[Layout][Index]);
    end;
end;

{ Lays out a number that is already rounded for its style. }
function StyledText(const Number: TDecimal; Style: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string;
var
  Whole: Integer;
begin
  Result := '';
  if Style = ffCurrency then
  begin
    PutCurrency(Result, Number, Digits, Settings);
    Exit;
  end;
  if HasSign(Number) then
    PutChar(Result, '-');
  Whole := Number.Point;
  if (Style = ffExponent) or (Style = ffGeneral) and ((Whole > Precision) or (Whole < -4)) then
    Whole := 1;
  case Style of
    ffGeneral: Precision := Length(Number.Digits);
    ffFixed, ffNumber: Precision := Whole + Digits;
    ffExponent, ffCurrency: ;
  end;
  PutFixed(Result, Number, Whole, Precision - Whole, Settings.DecimalSeparator,
    Chr(Ord(Settings.ThousandSeparator) * Ord(Style = ffNumber)));
  if (Whole <> Number.Point) or (Style = ffExponent) and (Digits > 0) then
  begin
    PutChar(Result, 'E');
    PutExponent(Result, Number.Point - 1, Smaller(Digits, 4) * Ord(Style = ffExponent), Style = ffExponent);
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
  Result := StyledText(SignificantDigits(Value, 15, dsPrinted), ffGeneral, 15, 0, Settings);
end;

function FloatToStr(Value: Double): string;
begin
  Result := FloatToStr(Value, DefaultFormatSettings);
end;

function FloatToStr(Value: Single): string;
begin
  if not IsFinite(Value) then
    Exit(NonFiniteText(Value));
  Result := StyledText(SignificantDigits(Value, 10, dsExact), ffGeneral, 15, 0, DefaultFormatSettings);
end;

function FloatToStr(Value: Currency): string;
begin
  Result := AmountText(Value, ffGeneral, 15, 0, DefaultFormatSettings);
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
