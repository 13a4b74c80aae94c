{ Dates and times from text. Each Parse function gives its complaint, which is empty for a good text. }

{ Takes up to four digits, with blanks around them. }
function TryReadField(const Text: string; out Value: Integer): Boolean;
var
  Digits: string;
begin
  Digits := Trim(Text);
  Result := (Length(Digits) <= 4) and (TrimChars(Digits, ['0'..'9'], []) = '') and TryStrToInt(Digits, Value);
end;

{ The letters Y, M and D in the order in which a picture has them. }
function FieldOrder(const Picture: string): string;
var
  Letter: Char;
begin
  Result := '';
  for Letter in UpperCase(Picture) + 'DMY' do
    if (Letter in ['Y', 'M', 'D']) and (Pos(Letter, Result) = 0) then
      Result := Result + Letter;
end;

function FullYear(TwoDigits, Window: Integer): Integer;
begin
  Result := (CurrentYear - Window) div 100 * 100 + TwoDigits;
  if (Window > 0) and (Result < CurrentYear - Window) then
    Inc(Result, 100);
end;

{ Fields that are left out, the year first and then the month, are today's. }
function ParseDate(const Text: string; const Settings: TFormatSettings; out Value: TDateTime): string;
var
  Fields: TStringArray;
  Order: string;
  Today: TSystemTime;
  Index, Number: Integer;
begin
  Result := '"' + Text + '" is not a valid date format';
  Fields := Text.Split([Settings.DateSeparator]);
  if Length(Fields) > 3 then
    Exit;
  Order := FieldOrder(Settings.ShortDateFormat);
  for Index := Length(Fields) to 2 do
    Delete(Order, Pos('DMY'[Index + 1], Order), 1);
  DateTimeToSystemTime(Now, Today);
  for Index := 0 to High(Fields) do
  begin
    if not TryReadField(Fields[Index], Number) then
      Exit;
    case Order[Index + 1] of
      'D': Today.Day := Number;
      'M': Today.Month := Number;
      'Y':
        if Number < 100 then
          Today.Year := FullYear(Number, Settings.TwoDigitYearCenturyWindow)
        else
          Today.Year := Number;
    end;
  end;
  Result := BoolToStr(TryEncodeDate(Today.Year, Today.Month, Today.Day, Value), '', 'Invalid date');
end;

function TakeSuffix(var Text: string; const Suffix: string): Boolean;
begin
  Result := (Suffix <> '') and Text.EndsWith(Suffix, True);
  if Result then
    SetLength(Text, Length(Text) - Length(Suffix));
end;

function ParseTime(const Text: string; const Settings: TFormatSettings; out Value: TDateTime): string;
var
  Rest: string;
  Fields: TStringArray;
  Numbers: array[0..3] of Integer;
  Index: Integer;
  IsMorning, IsAfternoon: Boolean;
begin
  Result := '"' + Text + '" is not a valid time';
  Rest := Trim(Text);
  IsMorning := TakeSuffix(Rest, Settings.TimeAMString) or TakeSuffix(Rest, 'AM');
  IsAfternoon := not IsMorning and (TakeSuffix(Rest, Settings.TimePMString) or TakeSuffix(Rest, 'PM'));
  Fields := Rest.Split([Settings.TimeSeparator]);
  if Length(Fields) > 3 then
    Exit;
  if Length(Fields) = 3 then
    Fields := Concat(Copy(Fields, 0, 2), Fields[2].Split([Settings.DecimalSeparator]));
  FillChar(Numbers, SizeOf(Numbers), 0);
  for Index := 0 to High(Fields) do
    if (Index > High(Numbers)) or not TryReadField(Fields[Index], Numbers[Index]) then
      Exit;
  if (IsMorning or IsAfternoon) and (Numbers[0] <= 12) then
    Numbers[0] := Numbers[0] mod 12 + 12 * Ord(IsAfternoon);
  if TryEncodeTime(Numbers[0], Numbers[1], Numbers[2], Numbers[3], Value) then
    Result := '';
end;

function ParseDateTime(const Text: string; const Settings: TFormatSettings; out Value: TDateTime): string;
var
  Whole, DateText: string;
  TimePart: TDateTime;
begin
  Whole := Trim(Text);
  DateText := Whole.Split([' '])[0];
  if (Pos(Settings.TimeSeparator, DateText) > 0) and (Settings.TimeSeparator <> Settings.DateSeparator) then
    Exit(ParseTime(Whole, Settings, Value));
  Result := ParseDate(DateText, Settings, Value);
  if (Result <> '') or (DateText = Whole) then
    Exit;
  Result := ParseTime(Trim(Whole.Substring(Length(DateText))), Settings, TimePart);
  if Result = '' then
    Value := ComposeDateTime(Value, TimePart);
end;

procedure RaiseIfAny(const Complaint: string);
begin
  if Complaint <> '' then
    raise EConvertError.Create(Complaint);
end;

function DateSettings(const Order: string; Separator: Char): TFormatSettings;
begin
  Result := DefaultFormatSettings;
  Result.ShortDateFormat := Order;
  if Separator <> #0 then
    Result.DateSeparator := Separator;
end;

function TryStrToDate(const Text: string; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
begin
  Result := ParseDate(Text, Settings, Value) = '';
end;

function TryStrToDate(const Text: string; out Value: TDateTime): Boolean;
begin
  Result := TryStrToDate(Text, Value, DefaultFormatSettings);
end;

function TryStrToDate(const Text: string; out Value: TDateTime; const Order: string; Separator: Char): Boolean;
begin
  Result := TryStrToDate(Text, Value, DateSettings(Order, Separator));
end;

function TryStrToTime(const Text: string; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
begin
  Result := ParseTime(Text, Settings, Value) = '';
end;

function TryStrToTime(const Text: string; out Value: TDateTime): Boolean;
begin
  Result := TryStrToTime(Text, Value, DefaultFormatSettings);
end;

function TryStrToDateTime(const Text: string; out Value: TDateTime; const Settings: TFormatSettings): Boolean;
begin
  Result := ParseDateTime(Text, Settings, Value) = '';
end;

function TryStrToDateTime(const Text: string; out Value: TDateTime): Boolean;
begin
  Result := TryStrToDateTime(Text, Value, DefaultFormatSettings);
end;

function StrToDate(const Text: string; const Settings: TFormatSettings): TDateTime;
begin
  RaiseIfAny(ParseDate(Text, Settings, Result));
end;

function StrToDate(const Text, Order: string; Separator: Char): TDateTime;
begin
  Result := StrToDate(Text, DateSettings(Order, Separator));
end;

function StrToDate(const Text: string; Separator: Char): TDateTime;
begin
  Result := StrToDate(Text, DefaultFormatSettings.ShortDateFormat, Separator);
end;

function StrToTime(const Text: string; const Settings: TFormatSettings): TDateTime;
begin
  RaiseIfAny(ParseTime(Text, Settings, Result));
end;

function StrToTime(const Text: string): TDateTime;
begin
  Result := StrToTime(Text, DefaultFormatSettings);
end;

function StrToDateTime(const Text: string; const Settings: TFormatSettings): TDateTime;
begin
  RaiseIfAny(ParseDateTime(Text, Settings, Result));
end;

function StrToDateTime(const Text: string): TDateTime;
begin
  Result := StrToDateTime(Text, DefaultFormatSettings);
end;

function StrToDateDef(const Text: string; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
begin
  if not TryStrToDate(Text, Result, Settings) then
    Result := Fallback;
end;

function StrToDateDef(const Text: string; Fallback: TDateTime): TDateTime;
begin
  Result := StrToDateDef(Text, Fallback, DefaultFormatSettings);
end;

function StrToTimeDef(const Text: string; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
begin
  if not TryStrToTime(Text, Result, Settings) then
    Result := Fallback;
end;

function StrToTimeDef(const Text: string; Fallback: TDateTime): TDateTime;
begin
  Result := StrToTimeDef(Text, Fallback, DefaultFormatSettings);
end;

function StrToDateTimeDef(const Text: string; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
begin
  if not TryStrToDateTime(Text, Result, Settings) then
    Result := Fallback;
end;

function StrToDateTimeDef(const Text: string; Fallback: TDateTime): TDateTime;
begin
  Result := StrToDateTimeDef(Text, Fallback, DefaultFormatSettings);
end;
