{ The helper of one real type, TNumber. }

{$ifndef HELPER_BODIES}
type
  TNumberHelper = type helper for TNumber
  const
    MaxValue: TNumber = LargestNumber;
    MinValue: TNumber = -LargestNumber;
    Epsilon: TNumber = LeastNumber;
    PositiveInfinity: TNumber = 1.0 / 0.0;
    NegativeInfinity: TNumber = -1.0 / 0.0;
    NaN: TNumber = 0.0 / 0.0;
    Size = SizeOf(TNumber);
  public
    class function Parse(const Text: string): TNumber; static;
    class function TryParse(const Text: string; out Value: TNumber): Boolean; static;
    class function IsNan(Value: TNumber): Boolean; static;
    class function IsInfinity(Value: TNumber): Boolean; static;
    function IsNan: Boolean;
    function IsInfinity: Boolean;
    function ToString: string;
    function ToString(Style: TFloatFormat; Precision, Digits: Integer): string;
  end;
{$else}
class function TNumberHelper.Parse(const Text: string): TNumber;
begin
  Result := StrToFloat(Text);
end;

class function TNumberHelper.TryParse(const Text: string; out Value: TNumber): Boolean;
begin
  Result := TryStrToFloat(Text, Value);
end;

class function TNumberHelper.IsNan(Value: TNumber): Boolean;
begin
  Result := not IsFinite(Value) and not IsInfinity(Value);
end;

class function TNumberHelper.IsInfinity(Value: TNumber): Boolean;
begin
  Result := BitsOf(Abs(Value)) = ExponentBits;
end;

function TNumberHelper.IsNan: Boolean;
begin
  Result := IsNan(Self);
end;

function TNumberHelper.IsInfinity: Boolean;
begin
  Result := IsInfinity(Self);
end;

function TNumberHelper.ToString: string;
begin
  Result := FloatToStr(Self);
end;

function TNumberHelper.ToString(Style: TFloatFormat; Precision, Digits: Integer): string;
begin
  Result := FloatToStrF(Self, Style, Precision, Digits);
end;
{$endif}
