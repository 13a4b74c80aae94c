{ Dates, times and the clock. }

function IsLeapYear(Year: Word): Boolean;
begin
  Result := (Year mod 4 = 0) and ((Year mod 100 <> 0) or (Year mod 400 = 0));
end;

function TryEncodeDate(Year, Month, Day: Word; out Value: TDateTime): Boolean;
begin
  Result := (Year >= 1) and (Year <= 9999) and (Month in [1..12]) and (Day >= 1) and
    (Day <= MonthDays[IsLeapYear(Year)][Month]);
  if Result then
    Value := DaysSince1970(Year, Month, Day) + UnixDateDelta;
end;

function TryEncodeTime(Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
begin
  Result := (Hour < HoursPerDay) and (Minute < MinsPerHour) and (Second < SecsPerMin) and (MilliSecond < MSecsPerSec);
  if Result then
    Value := (((Hour * MinsPerHour + Minute) * SecsPerMin + Second) * MSecsPerSec + MilliSecond) / MSecsPerDay;
end;

function EncodeDate(Year, Month, Day: Word): TDateTime;
begin
  if not TryEncodeDate(Year, Month, Day, Result) then
    raise EConvertError.Create(IntToStr(Year) + '-' + IntToStr(Month) + '-' + IntToStr(Day) +
      ' is not a valid date specification');
end;

function EncodeTime(Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeTime(Hour, Minute, Second, MilliSecond, Result) then
    raise EConvertError.Create(IntToStr(Hour) + ':' + IntToStr(Minute) + ':' + IntToStr(Second) + '.' +
      IntToStr(MilliSecond) + ' is not a valid time specification');
end;

{ The fraction of a negative value counts forwards from midnight too. }
function DateTimeToTimeStamp(Value: TDateTime): TTimeStamp;
begin
  Result := MSecsToTimeStamp((Trunc(Value) + DateDelta) * MSecsPerDay + Round(Abs(Value - Trunc(Value)) * MSecsPerDay));
end;

function TimeStampToDateTime(const Stamp: TTimeStamp): TDateTime;
begin
  Result := ComposeDateTime(Stamp.Date - DateDelta, Stamp.Time / MSecsPerDay);
end;

function MSecsToTimeStamp(Milliseconds: Int64): TTimeStamp;
begin
  Result.Date := Milliseconds div MSecsPerDay - Ord(Milliseconds mod MSecsPerDay < 0);
  Result.Time := Milliseconds - Int64(Result.Date) * MSecsPerDay;
end;

function TimeStampToMSecs(const Stamp: TTimeStamp): Int64;
begin
  Result := Int64(Stamp.Date) * MSecsPerDay + Stamp.Time;
end;

procedure DecodeDate(Value: TDateTime; out Year, Month, Day: Word);
begin
  Year := 0;
  Month := 0;
  Day := 0;
  if Value > -DateDelta then
    SplitDays(DateTimeToTimeStamp(Value).Date - DateDelta - UnixDateDelta, Year, Month, Day);
end;

function DecodeDateFully(Value: TDateTime; out Year, Month, Day, WeekDay: Word): Boolean;
begin
  DecodeDate(Value, Year, Month, Day);
  WeekDay := DayOfWeek(Value);
  Result := IsLeapYear(Year);
end;

procedure DecodeTime(Value: TDateTime; out Hour, Minute, Second, MilliSecond: Word);
var
  Elapsed: LongInt;
begin
  Elapsed := DateTimeToTimeStamp(Value).Time;
  Hour := Elapsed div (SecsPerHour * MSecsPerSec);
  Minute := Elapsed div (SecsPerMin * MSecsPerSec) mod MinsPerHour;
  Second := Elapsed div MSecsPerSec mod SecsPerMin;
  MilliSecond := Elapsed mod MSecsPerSec;
end;

function ComposeDateTime(DatePart, TimePart: TDateTime): TDateTime;
begin
  if DatePart < 0 then
    Result := Int(DatePart) - Abs(Frac(TimePart))
  else
    Result := Int(DatePart) + Abs(Frac(TimePart));
end;

procedure ReplaceDate(var Value: TDateTime; NewDate: TDateTime);
begin
  Value := ComposeDateTime(NewDate, Value);
end;

procedure ReplaceTime(var Value: TDateTime; NewTime: TDateTime);
begin
  Value := ComposeDateTime(Value, NewTime);
end;

function DayOfWeek(Value: TDateTime): Integer;
begin
  Result := (DateTimeToTimeStamp(Value).Date mod 7 + 7) mod 7 + 1;
end;

procedure IncAMonth(var Year, Month, Day: Word; Months: Integer);
var
  Total: Int64;
begin
  Total := Larger(12 * Year + Month - 1 + Months, 0);
  Year := Total div 12;
  Month := Total mod 12 + 1;
  Day := Smaller(Day, MonthDays[IsLeapYear(Year)][Month]);
end;

function IncMonth(Value: TDateTime; Months: Integer): TDateTime;
var
  Year, Month, Day: Word;
begin
  DecodeDate(Value, Year, Month, Day);
  IncAMonth(Year, Month, Day, Months);
  Result := ComposeDateTime(EncodeDate(Year, Month, Day), Value);
end;

procedure DateTimeToSystemTime(Value: TDateTime; out Parts: TSystemTime);
begin
  DecodeDate(Value, Parts.Year, Parts.Month, Parts.Day);
  DecodeTime(Value, Parts.Hour, Parts.Minute, Parts.Second, Parts.MilliSecond);
  Parts.DayOfWeek := DayOfWeek(Value) - 1;
end;

function SystemTimeToDateTime(const Parts: TSystemTime): TDateTime;
begin
  Result := ComposeDateTime(EncodeDate(Parts.Year, Parts.Month, Parts.Day),
    EncodeTime(Parts.Hour, Parts.Minute, Parts.Second, Parts.MilliSecond));
end;

const
  UnixEpochMSecs = Int64(UnixDateDelta + DateDelta) * MSecsPerDay;

function LocalDateTime(OsMoment: Int64): TDateTime;
begin
  Result := TimeStampToDateTime(MSecsToTimeStamp(UnixEpochMSecs + LocalMSecs(OsMoment)));
end;

function FileDateToDateTime(FileDate: Int64): TDateTime;
begin
  Result := LocalDateTime(FileDate * NanosecondsPerSecond);
end;

function DateTimeToFileDate(Value: TDateTime): Int64;
begin
  Result := (TimeStampToMSecs(DateTimeToTimeStamp(Value)) - UnixEpochMSecs) div MSecsPerSec;
  Dec(Result, OsLocalTimeOffset(Result * NanosecondsPerSecond));
end;

function Now: TDateTime;
begin
  Result := LocalDateTime(OsTime);
end;

function Date: TDateTime;
begin
  Result := Int(Now);
end;

function Time: TDateTime;
begin
  Result := DateTimeToTimeStamp(Now).Time / MSecsPerDay;
end;

function CurrentYear: Word;
var
  Month, Day: Word;
begin
  DecodeDate(Now, Result, Month, Day);
end;

procedure GetLocalTime(var Parts: TSystemTime);
begin
  DateTimeToSystemTime(Now, Parts);
end;

{ Minutes to add to the local time for UTC. }
function GetLocalTimeOffset: Integer;
begin
  Result := -OsLocalTimeOffset(OsTime) div SecsPerMin;
end;
