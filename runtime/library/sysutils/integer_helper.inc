{ The helper of one integer type, TNumber. }

{$ifndef HELPER_BODIES}
type
  TNumberHelper = type helper for TNumber
  const
    MinValue = Low(TNumber);
    MaxValue = High(TNumber);
    Size = SizeOf(TNumber);
  public
    class function Parse(const Text: string): TNumber; static;
    class function TryParse(const Text: string; out Value: TNumber): Boolean; static;
    function ToString: string;
    function ToHexString(Digits: Integer = 2 * SizeOf(TNumber)): string;
    function ToBinString: string;
    function ToBoolean: Boolean;
    function ToSingle: Single;
    function ToDouble: Double;
    function ToExtended: Extended;
    function SetBit(Index: Byte): TNumber;
    function ClearBit(Index: Byte): TNumber;
    function ToggleBit(Index: Byte): TNumber;
    function TestBit(Index: Byte): Boolean;
  end;
{$else}
class function TNumberHelper.Parse(const Text: string): TNumber;
begin
  if not TryParse(Text, Result) then
    InvalidInteger(Text);
end;

class function TNumberHelper.TryParse(const Text: string; out Value: TNumber): Boolean;
var
  ErrorAt: Integer;
begin
  Val(Text, Value, ErrorAt);
  Result := ErrorAt = 0;
end;

function TNumberHelper.ToString: string;
begin
  Str(Self, Result);
end;

function TNumberHelper.ToHexString(Digits: Integer): string;
begin
  Result := IntToHex(QWord(Self) and (High(QWord) shr (64 - 8 * Size)), Digits);
end;

function TNumberHelper.ToBinString: string;
begin
  Result := BinStr(Int64(Self), 8 * Size);
end;

function TNumberHelper.ToBoolean: Boolean;
begin
  Result := Self <> 0;
end;

function TNumberHelper.ToDouble: Double;
begin
  Result := Self;
end;

function TNumberHelper.ToSingle: Single;
begin
  Result := Self;
end;

function TNumberHelper.ToExtended: Extended;
begin
  Result := Self;
end;

function TNumberHelper.SetBit(Index: Byte): TNumber;
begin
  Self := Self or TNumber(QWord(1) shl Index);
  Result := Self;
end;

function TNumberHelper.ClearBit(Index: Byte): TNumber;
begin
  Self := Self and not TNumber(QWord(1) shl Index);
  Result := Self;
end;

function TNumberHelper.ToggleBit(Index: Byte): TNumber;
begin
  Self := Self xor TNumber(QWord(1) shl Index);
  Result := Self;
end;

function TNumberHelper.TestBit(Index: Byte): Boolean;
begin
  Result := Odd(QWord(Self) shr Index);
end;
{$endif}
