{ Unix times, Julian dates, ISO 8601, and text that follows a picture. }

const
  JulianEpoch = 2415018.5;
  ModifiedJulianEpoch = 15018;

function LocalTimeToUniversal(Value: TDateTime): TDateTime;
begin
  Result := IncMinute(Value, GetLocalTimeOffset);
end;

function UniversalTimeToLocal(Value: TDateTime): TDateTime;
begin
  Result := IncMinute(Value, -GetLocalTimeOffset);
end;

function DateTimeToUnix(Value: TDateTime; IsUtc: Boolean): Int64;
begin
  Result := MSecsOf(Value) div MSecsPerSec - MSecsOf(UnixDateDelta) div MSecsPerSec +
    IfThen(IsUtc, 0, GetLocalTimeOffset * SecsPerMin);
end;

function UnixToDateTime(Seconds: Int64; IsUtc: Boolean): TDateTime;
begin
  Result := IncSecond(UnixDateDelta, Seconds - IfThen(IsUtc, 0, GetLocalTimeOffset * SecsPerMin));
end;

function DateTimeToJulianDate(Value: TDateTime): Double;
begin
  Result := Value + JulianEpoch;
end;

function JulianDateToDateTime(Days: Double): TDateTime;
begin
  Result := Days - JulianEpoch;
end;

function DateTimeToModifiedJulianDate(Value: TDateTime): Double;
begin
  Result := Value + ModifiedJulianEpoch;
end;

function ModifiedJulianDateToDateTime(Days: Double): TDateTime;
begin
  Result := Days - ModifiedJulianEpoch;
end;

type
  TDateScanner = class
    Rest: string;
    Parts: TSystemTime;
    function Take(const Wanted: string): Boolean;
    function TakeNumber(MostDigits: Integer): Word;
    function TakeName(const Names: array of string): Word;
    procedure TakeField(Letter: Char; Count: Integer);
    procedure TakePicture(const Picture: string);
    procedure Require(IsMet: Boolean);
  end;

procedure TDateScanner.Require(IsMet: Boolean);
begin
  if not IsMet then
    raise EConvertError.Create('The date does not follow its pattern at "' + Rest + '"');
end;

function TDateScanner.Take(const Wanted: string): Boolean;
begin
  Result := Rest.StartsWith(Wanted, True);
  if Result then
    Delete(Rest, 1, Length(Wanted));
end;

function TDateScanner.TakeNumber(MostDigits: Integer): Word;
var
  Count: Integer;
begin
  Count := 0;
  while (Count < MostDigits) and (PChar(Rest)[Count] in ['0'..'9']) do
    Inc(Count);
  Require(Count > 0);
  Result := StrToInt(Copy(Rest, 1, Count));
  Delete(Rest, 1, Count);
end;

{ Counts from 1. }
function TDateScanner.TakeName(const Names: array of string): Word;
begin
  Result := 1;
  while (Result <= Length(Names)) and not Take(Names[Result - 1]) do
    Inc(Result);
  Require(Result <= Length(Names));
end;

procedure TDateScanner.TakeField(Letter: Char; Count: Integer);
var
  EarliestYear: Integer;
begin
  case Letter of
    'Y':
      begin
        Parts.Year := TakeNumber(IfThen(Count <= 2, 2, 4));
        EarliestYear := CurrentYear - FormatSettings.TwoDigitYearCenturyWindow;
        if Count <= 2 then
          Parts.Year := EarliestYear + (Parts.Year + 100 - EarliestYear mod 100) mod 100;
      end;
    'M':
      case Count of
        1, 2: Parts.Month := TakeNumber(2);
        3: Parts.Month := TakeName(FormatSettings.ShortMonthNames);
      else
        Parts.Month := TakeName(FormatSettings.LongMonthNames);
      end;
    'D':
      case Count of
        1, 2: Parts.Day := TakeNumber(2);
        3: TakeName(FormatSettings.ShortDayNames);
      else
        TakeName(FormatSettings.LongDayNames);
      end;
    'H': Parts.Hour := TakeNumber(2);
    'N': Parts.Minute := TakeNumber(2);
    'S': Parts.Second := TakeNumber(2);
    'Z': Parts.MilliSecond := TakeNumber(3);
  end;
end;

procedure TDateScanner.TakePicture(const Picture: string);
var
  Index, Count: Integer;
  Letter, Previous, Quote: Char;
begin
  Previous := #0;
  Quote := #0;
  Index := 1;
  while Index <= Length(Picture) do
  begin
    Letter := Picture[Index];
    Count := 1;
    if (Letter = Quote) or (Quote = #0) and (Letter in ['''', '"']) then
      Quote := Chr(Ord(Quote) xor Ord(Letter))
    else if Quote <> #0 then
      Require(Take(Letter))
    else if (Copy(Picture, Index, 5) = 'AM/PM') or (Copy(Picture, Index, 4) = 'AMPM') then
    begin
      Count := 4 + Ord(Picture[Index + 2] = '/');
      Parts.Hour := Parts.Hour mod 12 + 12 * (TakeName(['AM', 'PM']) - 1);
    end
    else if Letter in ['Y', 'M', 'D', 'H', 'N', 'S', 'Z'] then
    begin
      while PChar(Picture)[Index + Count - 1] = Letter do
        Inc(Count);
      TakeField(specialize IfThen<Char>((Letter = 'M') and (Previous = 'H'), 'N', Letter), Count);
      Previous := Letter;
    end
    else
      Require(Take(Letter) or (Letter = '/') and Take(FormatSettings.DateSeparator) or
        (Letter = '?') and Take(Copy(Rest, 1, 1)));
    Inc(Index, Count);
  end;
end;

{ Leaves in Text what follows the picture. }
function TakeDateTime(const Picture: string; var Text: string): TDateTime;
var
  Scanner: TDateScanner;
begin
  Scanner := TDateScanner.Create;
  try
    Scanner.Rest := Text;
    Scanner.TakePicture(UpperCase(Picture));
    Text := Scanner.Rest;
    with Scanner.Parts do
    begin
      Result := EncodeTime(Hour, Minute, Second, MilliSecond);
      if (Year > 0) and (Month > 0) and (Day > 0) then
        Result := ComposeDateTime(EncodeDate(Year, Month, Day), Result);
    end;
  finally
    Scanner.Free;
  end;
end;

function ScanDateTime(const Picture: string; Text: string; Start: Integer): TDateTime;
begin
  Delete(Text, 1, Start - 1);
  Result := TakeDateTime(Picture, Text);
end;

function DateToISO8601(Value: TDateTime; IsUtc: Boolean): string;
begin
  Result := FormatDateTime('yyyy-mm-dd"T"hh":"nn":"ss.zzz', Value);
  if IsUtc or (GetLocalTimeOffset = 0) then
    Result := Result + 'Z'
  else
    Result := Result + BoolToStr(GetLocalTimeOffset < 0, '+', '-') +
      FormatDateTime('hh":"nn', IncMinute(0, Abs(GetLocalTimeOffset)));
end;

function ISO8601ToDate(const Text: string; IsUtc: Boolean): TDateTime;
var
  Rest, Zone: string;
begin
  Rest := Copy(Text, 1, 10).Replace('-', '') + Text.Substring(10).Replace(':', '');
  Result := TakeDateTime(Copy('yyyymmdd?hhnnss', 1, IfThen(Length(Rest) > 8, 15, 8)), Rest);
  Zone := TrimChars(Rest, ['.', '0'..'9'], []);
  SetLength(Rest, Length(Rest) - Length(Zone));
  Result := IncMilliSecond(Result, StrToIntDef(Copy(Rest + '0000', 2, 3), 0));
  if PChar(Zone)^ in ['+', '-'] then
    Result := IncMinute(Result, IfThen(Zone[1] = '+', -1, 1) * MinuteOfTheDay(ScanDateTime('?hhnn', Zone + '00')))
  else
    RequireDate((Zone = '') or (Zone = 'Z'));
  if not IsUtc then
    Result := UniversalTimeToLocal(Result);
end;

function TryISO8601ToDate(const Text: string; out Value: TDateTime; IsUtc: Boolean): Boolean;
begin
  Result := True;
  try
    Value := ISO8601ToDate(Text, IsUtc);
  except
    on EConvertError do
      Result := False;
  end;
end;
