{ Format and its inverse, SScanf. A specifier is '%' [index ':'] ['-'] [width] ['.' precision] letter. }

function TryGetInteger(const Argument: TVarRec; out Value: Int64): Boolean;
begin
  Result := Argument.VType in [vtInteger, vtInt64, vtQWord];
  if Argument.VType = vtInteger then
    Value := Argument.VInteger
  else if Result then
    Value := Argument.VInt64^;
end;

{ Each of these tells whether the argument suits the specifier. }
function TryFormatInteger(const Argument: TVarRec; Letter: Char; Precision: Integer; out Text: string): Boolean;
var
  Value: Int64;
  Digits: ShortString;
  Index: Integer;
begin
  Result := TryGetInteger(Argument, Value);
  if not Result then
    Exit;
  if (Letter <> 'D') and (Argument.VType = vtInteger) then
    Value := Cardinal(Value);
  Text := '';
  if (Letter = 'D') and (Value < 0) then
  begin
    PutChar(Text, '-');
    Value := -Value;
  end;
  if Letter = 'X' then
    Digits := HexStr(Value, BsrQWord(Value or 1) div 4 + 1)
  else
    Str(QWord(Value), Digits);
  for Index := Length(Digits) + 1 to Precision do
    PutChar(Text, '0');
  Text := Text + Digits;
end;

function TryFormatReal(const Argument: TVarRec; Letter: Char; Precision: Integer; const Settings: TFormatSettings;
  out Text: string): Boolean;
var
  Style: TFloatFormat;
  Digits: Integer;
begin
  Style := TFloatFormat(Pos(Letter, 'GEFNM') - 1);
  Digits := Precision;
  if Style = ffExponent then
    Digits := 3;
  Result := True;
  case Argument.VType of
    vtExtended: Text := RealText(Argument.VExtended^, Style, Precision, Digits, dsExact, Settings);
    vtCurrency: Text := AmountText(Argument.VCurrency^, Style, Precision, Digits, Settings);
  else
    Result := False;
  end;
end;

function TryFormatString(const Argument: TVarRec; Precision: Integer; out Text: string): Boolean;
begin
  case Argument.VType of
    vtAnsiString: Text := AnsiString(Argument.VAnsiString);
    vtString: Text := Argument.VString^;
    vtChar: Text := Argument.VChar;
    vtPChar: Text := StrPas(Argument.VPChar);
    vtPWideChar: Text := UTF8Encode(WideCharToString(Argument.VPWideChar));
    vtWideChar: Text := UTF8Encode(UnicodeString(Argument.VWideChar));
    vtUnicodeString, vtWideString: Text := UTF8Encode(UnicodeString(Argument.VUnicodeString));
  else
    Exit(False);
  end;
  if (Precision >= 0) and (Precision < Length(Text)) then
    SetLength(Text, Precision);
  Result := True;
end;

function TryFormatArgument(const Argument: TVarRec; Letter: Char; Precision: Integer;
  const Settings: TFormatSettings; out Text: string): Boolean;
begin
  case Letter of
    'D', 'U', 'X': Result := TryFormatInteger(Argument, Letter, Precision, Text);
    'S': Result := TryFormatString(Argument, Precision, Text);
    'P':
      begin
        Result := Argument.VType = vtPointer;
        Text := HexStr(Argument.VPointer);
      end;
  else
    Result := TryFormatReal(Argument, Letter, Precision, Settings, Text);
  end;
end;

function Format(const Pattern: string; const Args: array of const; const Settings: TFormatSettings): string;
const
  Absent = Low(Integer);
var
  Built, Piece: string;
  Index, Used, Next: SizeInt;

  procedure BadArgument;
  begin
    raise EConvertError.Create('Invalid argument index in format "' + Pattern + '"');
  end;

  function Take(Symbol: Char): Boolean;
  begin
    Result := PChar(Pattern)[Index - 1] = Symbol;
    Inc(Index, Ord(Result));
  end;

  function TakeNumber: Integer;
  var
    Given: Int64;
  begin
    Result := Absent;
    if Take('*') then
    begin
      if (Next > High(Args)) or not TryGetInteger(Args[Next], Given) then
        BadArgument;
      Inc(Next);
      Exit(Given);
    end;
    while PChar(Pattern)[Index - 1] in ['0'..'9'] do
    begin
      Result := Smaller(10 * Larger(Result, 0) + Ord(Pattern[Index]) - Ord('0'), High(Integer));
      Inc(Index);
    end;
  end;

  procedure Pad(Count: SizeInt);
  begin
    if Count > 0 then
      FillChar(Reserve(Built, Used, Count)^, Count, ' ');
  end;

  procedure PutSpecifier;
  var
    Width, Precision: Integer;
    LeftAligned: Boolean;
    Letter: Char;
  begin
    LeftAligned := False;
    Width := TakeNumber;
    if Take(':') then
    begin
      Next := Larger(Width, 0);
      Width := Absent;
    end;
    if Width = Absent then
    begin
      LeftAligned := Take('-');
      Width := TakeNumber;
    end;
    Precision := -1;
    if Take('.') then
      Precision := Larger(TakeNumber, 0);
    if Index > Length(Pattern) then
      raise EConvertError.Create('Invalid format specifier : "' + Pattern + '"');
    Letter := UpCase(Pattern[Index]);
    Inc(Index);
    if Letter in ['D'..'G', 'M', 'N', 'P', 'S', 'U', 'X'] then
    begin
      if (Next > High(Args)) or not TryFormatArgument(Args[Next], Letter, Precision, Settings, Piece) then
        BadArgument;
      Inc(Next);
    end
    else
      Piece := StringOfChar('%', Ord(Letter = '%'));
    Pad((Larger(Width, 0) - Length(Piece)) * Ord(not LeftAligned));
    AppendPart(Built, Used, Piece, 1, Length(Piece));
    Pad((Larger(Width, 0) - Length(Piece)) * Ord(LeftAligned));
  end;

var
  Start: SizeInt;
begin
  SetString(Built, nil, Length(Pattern) + 32);
  Used := 0;
  Next := 0;
  Index := 1;
  while Index <= Length(Pattern) do
  begin
    Start := Index;
    while (Index <= Length(Pattern)) and (Pattern[Index] <> '%') do
      Inc(Index);
    AppendPart(Built, Used, Pattern, Start, Index - Start);
    Inc(Index);
    if Index <= Length(Pattern) then
      PutSpecifier;
  end;
  SetLength(Built, Used);
  Result := Built;
end;

function Format(const Pattern: string; const Args: array of const): string;
begin
  Result := Format(Pattern, Args, DefaultFormatSettings);
end;

function UnicodeFormat(const Pattern: UnicodeString; const Args: array of const): UnicodeString;
begin
  Result := UTF8Decode(Format(UTF8Encode(Pattern), Args));
end;

function WideFormat(const Pattern: UnicodeString; const Args: array of const): UnicodeString;
begin
  Result := UnicodeFormat(Pattern, Args);
end;

procedure FmtStr(var Text: string; const Pattern: string; const Args: array of const);
begin
  Text := Format(Pattern, Args);
end;

function StrFmt(Buffer, Pattern: PChar; const Args: array of const): PChar;
begin
  Result := StrPCopy(Buffer, Format(StrPas(Pattern), Args));
end;

{ Skips blanks, then takes the run of Chars at Index. }
function TakeRun(const Text: string; var Index: SizeInt; const Chars: TSysCharSet): string;
var
  Start: SizeInt;
begin
  while IsDelimiter(' ', Text, Index) do
    Inc(Index);
  Start := Index;
  while (Index <= Length(Text)) and (Text[Index] in Chars) do
    Inc(Index);
  Result := Copy(Text, Start, Index - Start);
end;

function ScanValue(const Text: string; var Index: SizeInt; Letter: Char; Target: Pointer): Boolean;
var
  Piece: string;
begin
  case Letter of
    'd': Piece := TakeRun(Text, Index, ['0'..'9', '+', '-']);
    'f': Piece := TakeRun(Text, Index, ['0'..'9', '+', '-', 'e', 'E', DefaultFormatSettings.DecimalSeparator]);
    's': Piece := TakeRun(Text, Index, [#0..#255] - [' ']);
    'c':
      begin
        Piece := Copy(Text, Index, 1);
        Inc(Index);
      end;
  else
    raise EFormatError.Create('Invalid format specifier : "%' + Letter + '"');
  end;
  Result := Piece <> '';
  if Result then
    case Letter of
      'd': PLongInt(Target)^ := StrToInt(Piece);
      'f': PDouble(Target)^ := StrToFloat(Piece);
      's': PAnsiString(Target)^ := Piece;
      'c': PChar(Target)^ := Piece[1];
    end;
end;

function SScanf(const Text, Pattern: string; const Targets: array of Pointer): Integer;
var
  TextAt, PatternAt: SizeInt;
begin
  Result := 0;
  TextAt := 1;
  PatternAt := 1;
  while (PatternAt <= Length(Pattern)) and (Result < Length(Targets)) do
  begin
    if (Pattern[PatternAt] = '%') and (PatternAt < Length(Pattern)) and (Pattern[PatternAt + 1] <> '%') then
    begin
      Inc(PatternAt);
      if not ScanValue(Text, TextAt, Pattern[PatternAt], Targets[Result]) then
        Exit;
      Inc(Result);
    end
    else if Pattern[PatternAt] = ' ' then
      TakeRun(Text, TextAt, [])
    else
    begin
      TakeRun(Text, TextAt, []);
      if not IsDelimiter(Pattern[PatternAt], Text, TextAt) then
        Exit;
      Inc(TextAt);
      Inc(PatternAt, Ord(Pattern[PatternAt] = '%'));
    end;
    Inc(PatternAt);
  end;
end;
