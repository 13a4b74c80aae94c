{ FormatDateTime: a moment laid out after a picture such as 'yyyy-mm-dd hh:nn'. }

type
  TDateWriter = record
    Settings: ^TFormatSettings;
    Value: TDateTime;
    Parts: TSystemTime;
    IsInterval: Boolean;
    { Pictures in the settings may name each other, even in a circle. }
    Depth: Integer;
    Text: string;
    procedure PutNumber(Number: Int64; Width: Integer);
    procedure PutDateField(Letter: Char; Count: Integer);
    procedure PutTimeField(Letter: Char; Count: Integer; HasHalfDays: Boolean);
    procedure PutElapsed(Letter: Char; Count: Integer);
    function PutHalfDay(const Rest: string): Integer;
    procedure PutPicture(const Picture: string);
  end;

{ The length of the 'am/pm', 'a/p' or 'ampm' that Rest starts with, or 0. }
function HalfDayLength(const Rest: string): Integer;
begin
  if SameText(Copy(Rest, 1, 5), 'am/pm') then
    Result := 5
  else if SameText(Copy(Rest, 1, 4), 'ampm') then
    Result := 4
  else
    Result := 3 * Ord(SameText(Copy(Rest, 1, 3), 'a/p'));
end;

function NamesHalfDays(const Picture: string): Boolean;
var
  Index: SizeInt;
begin
  Index := 1;
  while Index <= Length(Picture) do
  begin
    if Picture[Index] in ['''', '"'] then
      Index := ClosingQuote(Picture, Index)
    else if (Picture[Index] in ['a', 'A']) and (HalfDayLength(Copy(Picture, Index, 5)) > 0) then
      Exit(True);
    Inc(Index);
  end;
  Result := False;
end;

procedure TDateWriter.PutNumber(Number: Int64; Width: Integer);
begin
  Text := Text + IntToStr(Number).PadLeft(Width, '0');
end;

procedure TDateWriter.PutDateField(Letter: Char; Count: Integer);
begin
  case Letter of
    'Y':
      if Count <= 2 then
        PutNumber(Parts.Year mod 100, 2)
      else
        PutNumber(Parts.Year, 4);
    'M':
      if (Count <= 2) or (Parts.Month = 0) then
        PutNumber(Parts.Month, Count)
      else if Count = 3 then
        Text := Text + Settings^.ShortMonthNames[Parts.Month]
      else
        Text := Text + Settings^.LongMonthNames[Parts.Month];
    'D':
      case Count of
        1, 2: PutNumber(Parts.Day, Count);
        3: Text := Text + Settings^.ShortDayNames[Parts.DayOfWeek + 1];
        4: Text := Text + Settings^.LongDayNames[Parts.DayOfWeek + 1];
        5: PutPicture(Settings^.ShortDateFormat);
      else
        PutPicture(Settings^.LongDateFormat);
      end;
  end;
end;

procedure TDateWriter.PutTimeField(Letter: Char; Count: Integer; HasHalfDays: Boolean);
begin
  Count := Smaller(Count, 2);
  case Letter of
    'H':
      if HasHalfDays then
        PutNumber((Parts.Hour + 11) mod 12 + 1, Count)
      else
        PutNumber(Parts.Hour, Count);
    'N': PutNumber(Parts.Minute, Count);
    'S': PutNumber(Parts.Second, Count);
    'Z': PutNumber(Parts.MilliSecond, 2 * Count - 1);
    'T':
      if Count = 1 then
        PutPicture(Settings^.ShortTimeFormat)
      else
        PutPicture(Settings^.LongTimeFormat);
  end;
end;

{ The whole length of an interval, for a field in square brackets. }
procedure TDateWriter.PutElapsed(Letter: Char; Count: Integer);
var
  Seconds: Int64;
begin
  Seconds := Round(Abs(Value) * MSecsPerDay) div MSecsPerSec;
  case Letter of
    'H': PutNumber(Seconds div SecsPerHour, Count);
    'M', 'N': PutNumber(Seconds div SecsPerMin, Count);
  else
    PutNumber(Seconds, Count);
  end;
end;

{ Gives how much of Rest it used. }
function TDateWriter.PutHalfDay(const Rest: string): Integer;
begin
  Result := HalfDayLength(Rest);
  case Result of
    0: raise EConvertError.Create('Illegal character in format string');
    4: Text := Text + BoolToStr(Parts.Hour < 12, Settings^.TimeAMString, Settings^.TimePMString);
  else
    Text := Text + Copy(Rest, 1 + (Result div 2 + 1) * Ord(Parts.Hour >= 12), Result div 2);
  end;
end;

procedure TDateWriter.PutPicture(const Picture: string);
var
  Index, Count: SizeInt;
  Letter: Char;
  HasHalfDays, FollowsHour, IsBracketed: Boolean;
begin
  if Depth > 2 then
    Exit;
  Inc(Depth);
  HasHalfDays := NamesHalfDays(Picture);
  FollowsHour := False;
  IsBracketed := False;
  Index := 1;
  while Index <= Length(Picture) do
  begin
    Letter := UpCase(Picture[Index]);
    Count := 1;
    if Letter in ['C', 'D', 'F', 'H', 'M', 'N', 'S', 'T', 'Y', 'Z'] then
      while UpCase(PChar(Picture)[Index + Count - 1]) = Letter do
        Inc(Count);
    if (Letter = 'M') and FollowsHour then
      Letter := 'N';
    if IsInterval and (Letter in ['[', ']']) then
      IsBracketed := Letter = '['
    else if IsBracketed and (Letter in ['H', 'M', 'N', 'S']) then
      PutElapsed(Letter, Count)
    else
      case Letter of
        '''', '"':
          begin
            Count := ClosingQuote(Picture, Index) - Index + 1;
            Text := Text + Copy(Picture, Index + 1, Count - 2);
          end;
        'A': Count := PutHalfDay(Copy(Picture, Index, 5));
        'C', 'F':
          if (Letter = 'F') or (DateTimeToTimeStamp(Value).Time >= MSecsPerSec) then
            PutPicture('ddddd tt')
          else
            PutPicture('ddddd');
        'Y', 'M', 'D': PutDateField(Letter, Count);
        'H', 'N', 'S', 'Z', 'T': PutTimeField(Letter, Count, HasHalfDays);
        '/': Text := Text + StringOfChar(Settings^.DateSeparator, Ord(Settings^.DateSeparator <> #0));
        ':': Text := Text + StringOfChar(Settings^.TimeSeparator, Ord(Settings^.TimeSeparator <> #0));
      else
        Text := Text + Letter;
      end;
    if Letter in [' ', 'C', 'D', 'F', 'H', 'M', 'N', 'S', 'T', 'Y', 'Z'] then
      FollowsHour := Letter = 'H';
    Inc(Index, Count);
  end;
  Dec(Depth);
end;

function FormatDateTime(const Picture: string; Value: TDateTime; const Settings: TFormatSettings;
  Options: TFormatDateTimeOptions): string;
var
  Writer: TDateWriter;
begin
  Writer.Settings := @Settings;
  Writer.Value := Value;
  Writer.IsInterval := fdoInterval in Options;
  Writer.Depth := 0;
  DateTimeToSystemTime(Value, Writer.Parts);
  Writer.PutPicture(BoolToStr(Picture = '', 'c', Picture));
  Result := Writer.Text;
end;

function FormatDateTime(const Picture: string; Value: TDateTime; Options: TFormatDateTimeOptions): string;
begin
  Result := FormatDateTime(Picture, Value, DefaultFormatSettings, Options);
end;

procedure DateTimeToString(out Text: string; const Picture: string; Value: TDateTime);
begin
  Text := FormatDateTime(Picture, Value);
end;

function DateToStr(Value: TDateTime; const Settings: TFormatSettings): string;
begin
  Result := FormatDateTime('ddddd', Value, Settings);
end;

function DateToStr(Value: TDateTime): string;
begin
  Result := DateToStr(Value, DefaultFormatSettings);
end;

function TimeToStr(Value: TDateTime; const Settings: TFormatSettings): string;
begin
  Result := FormatDateTime('tt', Value, Settings);
end;

function TimeToStr(Value: TDateTime): string;
begin
  Result := TimeToStr(Value, DefaultFormatSettings);
end;

function DateTimeToStr(Value: TDateTime; const Settings: TFormatSettings; ForceTime: Boolean): string;
begin
  Result := FormatDateTime(BoolToStr(ForceTime, 'f', 'c'), Value, Settings);
end;

function DateTimeToStr(Value: TDateTime; ForceTime: Boolean): string;
begin
  Result := DateTimeToStr(Value, DefaultFormatSettings, ForceTime);
end;
