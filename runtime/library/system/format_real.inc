{ The fixed and the exponential notation of reals. Like an integer's digits, they are stored backwards from Stop. }

const
  { The longest text has the 309 whole digits of the largest Double, and MaxDecimals. }
  MaxDecimals = 340;
  RealRoom = 680;
  CurrencyDecimals = 4;

type
  TRealChars = array[0..RealRoom] of Char;

  TRealStyle = record
    DefaultWidth, ExponentDigits: Int64;
    { The most digits after the point, in exponential and in fixed notation. }
    MostPlaces, MostDecimals: Int64;
    { Fixed notation that is longer than this gives way to the exponential one. }
    LongestFixed: Int64;
    ExponentLetter: Char;
    { Whether a negative number that is rounded to zero keeps its sign. }
    HasNegativeZero: Boolean;
  end;

const
  DoubleDigits = 17;
  SingleDigits = 10;
  DoubleStyle: TRealStyle = (DefaultWidth: 24; ExponentDigits: 3; MostPlaces: DoubleDigits - 1; MostDecimals: 216;
    LongestFixed: 255; ExponentLetter: 'E'; HasNegativeZero: True);
  SingleStyle: TRealStyle = (DefaultWidth: 16; ExponentDigits: 2; MostPlaces: SingleDigits - 1; MostDecimals: 216;
    LongestFixed: 255; ExponentLetter: 'E'; HasNegativeZero: True);
  CurrencyStyle: TRealStyle = (DefaultWidth: 25; ExponentDigits: 2; MostPlaces: 216; MostDecimals: 216;
    LongestFixed: 255; ExponentLetter: 'E'; HasNegativeZero: True);
  StandardStyle: TRealStyle = (DefaultWidth: 24; ExponentDigits: 3; MostPlaces: MaxDecimals; MostDecimals: MaxDecimals;
    LongestFixed: RealRoom; ExponentLetter: 'e'; HasNegativeZero: False);

{ Whether digits that are cut off, Rest out of Whole, count as a half. As in fpc, so do four or more digits that go
  4, 9s, 8 or 9 and one more, which makes 2.675 round as it was written. Padding is not counted. }
function CountsAsHalf(Rest, Whole: Int64; Kind: TDigitKind): Boolean; inline;
begin
  if (Kind = PaddedDigits) and (2 * Rest < Whole) and (2 * Rest >= Whole - Whole shr 7) then
    while Rest mod 10 = 0 do
    begin
      Rest := Rest div 10;
      Whole := Whole div 10;
    end;
  Result := Rest + 20 * Ord((Whole >= 10000) and (Kind <> ExactDigits)) >= Whole shr 1;
end;

{ The digits of Decimal in units of 10^Exponent, without the zeros that may have to follow them. }
function RoundedDigits(const Decimal: TDecimal; Exponent: Int64): Int64;
var
  Whole: Int64;
begin
  Dec(Exponent, Decimal.Exponent);
  if Exponent <= 0 then
    Exit(Decimal.Digits);
  if Exponent > High(PowersOfTen) then
    Exit(0);
  Whole := PowersOfTen[Exponent];
  Result := Int64(QWord(Decimal.Digits) div QWord(Whole));
  Inc(Result, Ord(CountsAsHalf(Decimal.Digits - Result * Whole, Whole, Decimal.Kind)));
end;

{ Puts zeros before Start until it reaches Limit. }
function StoreZeros(Start, Limit: PChar): PChar; inline;
begin
  Result := Start;
  while Result > Limit do
  begin
    Dec(Result);
    Result^ := '0';
  end;
end;

{ Stores Digits and so many Zeros, with a point before the last Decimals of them and a digit before the point. }
function StoreWithPoint(Stop: PChar; Digits, Zeros, Decimals: Int64): PChar;
var
  Place: PChar;
begin
  Result := Stop;
  if Digits <> 0 then
    Result := StoreDigits(StoreZeros(Stop, Stop - Zeros), QWord(Digits));
  Result := StoreZeros(Result, Stop - Decimals - 1);
  if Decimals = 0 then
    Exit;
  Dec(Result);
  Place := Result;
  repeat
    Place^ := Place[1];
    Inc(Place);
  until Place = Stop - Decimals - 1;
  Place^ := '.';
end;

function StoreFixed(Stop: PChar; const Decimal: TDecimal; Decimals: Int64; const Style: TRealStyle): PChar; inline;
var
  Digits: Int64;
begin
  Digits := RoundedDigits(Decimal, -Decimals);
  Result := StoreWithPoint(Stop, Digits, Decimal.Exponent + Decimals, Decimals);
  Result := StoreSign(Result, Decimal.IsNegative and (Style.HasNegativeZero or (Digits <> 0)));
end;

{ How many digits follow the point when exponential notation fills Width. }
function PlacesIn(Width: Int64; const Style: TRealStyle): Int64; inline;
begin
  Result := Larger(Width - Style.ExponentDigits - Length('-0.E+'), 1);
end;

function StoreExponential(Stop: PChar; const Decimal: TDecimal; Width: Int64; const Style: TRealStyle): PChar; inline;
var
  Places, Exponent, Digits: Int64;
begin
  Places := Smaller(PlacesIn(Width, Style), Style.MostPlaces);
  Exponent := Decimal.Exponent + Decimal.Count - 1;
  Digits := RoundedDigits(Decimal, Exponent - Places);
  if (Places + 1 < Decimal.Count) and (Digits = PowersOfTen[Places + 1]) then
  begin
    Digits := PowersOfTen[Places];
    Inc(Exponent);
  end;
  Result := StoreZeros(StoreDigits(Stop, QWord(Abs(Exponent))), Stop - Style.ExponentDigits) - 2;
  Result[0] := Style.ExponentLetter;
  Result[1] := '+';
  if Exponent < 0 then
    Result[1] := '-';
  Result := StoreWithPoint(Result, Digits, Places + 1 - Decimal.Count, Places) - 1;
  Result^ := ' ';
  if Decimal.IsNegative and (Style.HasNegativeZero or (Digits <> 0)) then
    Result^ := '-';
end;

function FieldWidth(Width: Int64; const Style: TRealStyle): Int64; inline;
begin
  Result := Width;
  if Width = NoWidth then
    Result := Style.DefaultWidth;
end;

function StoreDecimal(Stop: PChar; const Decimal: TDecimal; Width, Decimals: Int64; const Style: TRealStyle): PChar;
begin
  if Decimals >= 0 then
  begin
    Result := StoreFixed(Stop, Decimal, Smaller(Decimals, Style.MostDecimals), Style);
    if Stop - Result <= Style.LongestFixed then
      Exit;
  end;
  Result := StoreExponential(Stop, Decimal, Width, Style);
end;

function StoreReal(Stop: PChar; Value: Double; Width, Decimals: Int64; const Style: TRealStyle): PChar;
const
  Names: array[0..2] of array[0..3] of Char = ('+Inf', '-Inf', ' Nan');
var
  Decimal: TDecimal;
  Name: Int64;
begin
  if IsFinite(Value) then
  begin
    RealToDecimal(Value, Smaller(Style.MostPlaces + 1, DoubleDigits), Decimal);
    Exit(StoreDecimal(Stop, Decimal, Width, Decimals, Style));
  end;
  Name := Ord(Value < 0) + 2 * Ord(IsNan(Value));
  MoveBytes(Stop - 4, @Names[Name], 4);
  Result := Stop - 4 + Name shr 1;
end;

function StoreCurrency(Stop: PChar; Value, Width, Decimals: Int64): PChar;
var
  Decimal: TDecimal;
begin
  Decimal.Digits := Abs(Value);
  Decimal.Count := Stop - StoreDigits(Stop, QWord(Decimal.Digits));
  Decimal.Exponent := -CurrencyDecimals * Ord(Value <> 0);
  Decimal.IsNegative := Value < 0;
  Decimal.Kind := ExactDigits;
  Result := StoreDecimal(Stop, Decimal, Width, Decimals, CurrencyStyle);
end;
