{ Integers and truth values to and from text. }
procedure ConvertError(const Text, Complaint: string);
begin
  raise EConvertError.Create('"' + Text + '" ' + Complaint);
end;

procedure InvalidInteger(const Text: string);
begin
  ConvertError(Text, 'is an invalid integer');
end;

function IntToStr(Value: LongInt): string;
begin
  Result := IntToStr(Int64(Value));
end;

function IntToStr(Value: Int64): string;
begin
  Str(Value, Result);
end;

function IntToStr(Value: QWord): string;
begin
  Str(Value, Result);
end;

function UIntToStr(Value: QWord): string;
begin
  Result := IntToStr(Value);
end;

function IntToHex(Value: QWord; Digits: Integer): string;
var
  Needed: Integer;
begin
  Needed := 1;
  while (Needed < 16) and (Value shr (4 * Needed) <> 0) do
    Inc(Needed);
  Result := StringOfChar('0', Digits - Needed) + HexStr(Value, Needed);
end;

function IntToHex(Value: Int64; Digits: Integer): string;
begin
  Result := IntToHex(QWord(Value), Digits);
end;

function IntToHex(Value: LongInt; Digits: Integer): string;
begin
  Result := IntToHex(QWord(Cardinal(Value)), Digits);
end;

function IntToHex(Value: Byte): string;
begin
  Result := HexStr(Value, 2);
end;

function IntToHex(Value: ShortInt): string;
begin
  Result := HexStr(Value, 2);
end;

function IntToHex(Value: Word): string;
begin
  Result := HexStr(Value, 4);
end;

function IntToHex(Value: SmallInt): string;
begin
  Result := HexStr(Value, 4);
end;

function IntToHex(Value: Cardinal): string;
begin
  Result := HexStr(Int64(Value), 8);
end;

function IntToHex(Value: LongInt): string;
begin
  Result := HexStr(Value, 8);
end;

function IntToHex(Value: QWord): string;
begin
  Result := HexStr(Value, 16);
end;

function IntToHex(Value: Int64): string;
begin
  Result := HexStr(Value, 16);
end;

function TryStrToInt64(const Text: string; out Value: Int64): Boolean;
var
  ErrorAt: Integer;
begin
  Val(Text, Value, ErrorAt);
  Result := ErrorAt = 0;
end;

function TryStrToQWord(const Text: string; out Value: QWord): Boolean;
var
  ErrorAt: Integer;
begin
  Val(Text, Value, ErrorAt);
  Result := ErrorAt = 0;
end;

{ A number that needs more than 32 bits wraps, as it does in Free Pascal 3.2. }
function TryStrToInt(const Text: string; out Value: LongInt): Boolean;
var
  Wide: Int64;
begin
  Result := TryStrToInt64(Text, Wide);
  Value := LongInt(Wide);
end;

function TryStrToDWord(const Text: string; out Value: Cardinal): Boolean;
var
  Wide: QWord;
begin
  Result := TryStrToQWord(Text, Wide) and (Wide <= High(Cardinal));
  Value := Cardinal(Wide);
end;

function TryStrToUInt64(const Text: string; out Value: QWord): Boolean;
begin
  Result := TryStrToQWord(Text, Value);
end;

function TryStrToUInt(const Text: string; out Value: Cardinal): Boolean;
begin
  Result := TryStrToDWord(Text, Value);
end;

function StrToInt(const Text: string): LongInt;
begin
  Result := LongInt(StrToInt64(Text));
end;

function StrToInt64(const Text: string): Int64;
begin
  if not TryStrToInt64(Text, Result) then
    InvalidInteger(Text);
end;

function StrToQWord(const Text: string): QWord;
begin
  if not TryStrToQWord(Text, Result) then
    InvalidInteger(Text);
end;

function StrToDWord(const Text: string): Cardinal;
begin
  if not TryStrToDWord(Text, Result) then
    InvalidInteger(Text);
end;

function StrToUInt64(const Text: string): QWord;
begin
  Result := StrToQWord(Text);
end;

function StrToUInt(const Text: string): Cardinal;
begin
  Result := StrToDWord(Text);
end;

function StrToIntDef(const Text: string; Fallback: LongInt): LongInt;
begin
  Result := LongInt(StrToInt64Def(Text, Fallback));
end;

function StrToInt64Def(const Text: string; Fallback: Int64): Int64;
begin
  if not TryStrToInt64(Text, Result) then
    Result := Fallback;
end;

function StrToQWordDef(const Text: string; Fallback: QWord): QWord;
begin
  if not TryStrToQWord(Text, Result) then
    Result := Fallback;
end;

function StrToDWordDef(const Text: string; Fallback: Cardinal): Cardinal;
begin
  if not TryStrToDWord(Text, Result) then
    Result := Fallback;
end;

function StrToUInt64Def(const Text: string; Fallback: QWord): QWord;
begin
  Result := StrToQWordDef(Text, Fallback);
end;

function StrToUIntDef(const Text: string; Fallback: Cardinal): Cardinal;
begin
  Result := StrToDWordDef(Text, Fallback);
end;

procedure FillBoolStrs;
begin
  if TrueBoolStrs = nil then
    TrueBoolStrs := ['True'];
  if FalseBoolStrs = nil then
    FalseBoolStrs := ['False'];
end;

function BoolToStr(Value: Boolean; const IfTrue, IfFalse: string): string;
begin
  if Value then
    Result := IfTrue
  else
    Result := IfFalse;
end;

function BoolToStr(Value: Boolean; UseBoolStrs: Boolean): string;
begin
  if not UseBoolStrs then
    Exit(BoolToStr(Value, '-1', '0'));
  FillBoolStrs;
  Result := BoolToStr(Value, TrueBoolStrs[0], FalseBoolStrs[0]);
end;

function IsAmong(const Text: string; const Names: array of string): Boolean;
var
  Index: SizeInt;
begin
  for Index := 0 to High(Names) do
    if SameText(Text, Names[Index]) then
      Exit(True);
  Result := False;
end;

function TryStrToBool(const Text: string; out Value: Boolean): Boolean;
var
  Number: Double;
begin
  FillBoolStrs;
  Result := TryStrToFloat(Text, Number);
  if Result then
    Value := Number <> 0
  else
  begin
    Value := IsAmong(Text, TrueBoolStrs);
    Result := Value or IsAmong(Text, FalseBoolStrs);
  end;
end;

function StrToBool(const Text: string): Boolean;
begin
  if not TryStrToBool(Text, Result) then
    ConvertError(Text, 'is not a valid boolean.');
end;

function StrToBoolDef(const Text: string; Fallback: Boolean): Boolean;
begin
  if not TryStrToBool(Text, Result) then
    Result := Fallback;
end;

class function TBooleanHelper.Parse(const Text: string): Boolean;
begin
  Result := StrToBool(Text);
end;

class function TBooleanHelper.TryToParse(const Text: string; out Value: Boolean): Boolean;
begin
  Result := TryStrToBool(Text, Value);
end;

function TBooleanHelper.ToInteger: Integer;
begin
  Result := Ord(Self);
end;

function TBooleanHelper.ToString(UseBoolStrs: TUseBoolStrs): string;
begin
  Result := BoolToStr(Self, UseBoolStrs = TUseBoolStrs.True);
end;
