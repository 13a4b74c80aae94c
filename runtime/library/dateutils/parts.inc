{ The parts of a moment, and the periods that hold it. }

const
  MSecsPerMinute = SecsPerMin * MSecsPerSec;
  MSecsPerHour = MinsPerHour * MSecsPerMinute;
  MSecsPerWeek = DaysPerWeek * MSecsPerDay;

{ Unlike a TDateTime, this count rises steadily before 1900 too. }
function MSecsOf(Value: TDateTime): Int64;
begin
  Result := TimeStampToMSecs(DateTimeToTimeStamp(Value));
end;

function Shifted(Value: TDateTime; MSecs: Int64): TDateTime;
begin
  Result := TimeStampToDateTime(MSecsToTimeStamp(MSecsOf(Value) + MSecs));
end;

function PartsOf(Value: TDateTime): TSystemTime;
begin
  DateTimeToSystemTime(Value, Result);
end;

function DateOf(Value: TDateTime): TDateTime;
begin
  Result := Trunc(Value);
end;

function TimeOf(Value: TDateTime): TDateTime;
begin
  Result := Frac(Value);
end;

function Today: TDateTime;
begin
  Result := Date;
end;

function Yesterday: TDateTime;
begin
  Result := Date - 1;
end;

function Tomorrow: TDateTime;
begin
  Result := Date + 1;
end;

function YearOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Year;
end;

function MonthOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Month;
end;

function DayOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Day;
end;

function HourOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Hour;
end;

function MinuteOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Minute;
end;

function SecondOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).Second;
end;

function MilliSecondOf(Value: TDateTime): Word;
begin
  Result := PartsOf(Value).MilliSecond;
end;

function DayOfTheWeek(Value: TDateTime): Word;
begin
  Result := (DayOfWeek(Value) + 5) mod DaysPerWeek + 1;
end;

function DayOfTheMonth(Value: TDateTime): Word;
begin
  Result := DayOf(Value);
end;

function DayOfTheYear(Value: TDateTime): Word;
begin
  Result := Trunc(StartOfTheDay(Value) - StartOfTheYear(Value)) + 1;
end;

function MonthOfTheYear(Value: TDateTime): Word;
begin
  Result := MonthOf(Value);
end;

function NthDayOfWeek(Value: TDateTime): Word;
begin
  Result := (DayOf(Value) - 1) div DaysPerWeek + 1;
end;

function ThursdayOf(Value: TDateTime): TDateTime;
begin
  Result := StartOfTheWeek(Value) + DayThursday - DayMonday;
end;

function WeekOfTheYear(Value: TDateTime): Word;
begin
  Result := (DayOfTheYear(ThursdayOf(Value)) - 1) div DaysPerWeek + 1;
end;

function WeekOfTheYear(Value: TDateTime; out Year: Word): Word;
begin
  Year := YearOf(ThursdayOf(Value));
  Result := WeekOfTheYear(Value);
end;

function WeekOf(Value: TDateTime): Word;
begin
  Result := WeekOfTheYear(Value);
end;

function WeekOfTheMonth(Value: TDateTime): Word;
begin
  Result := NthDayOfWeek(ThursdayOf(Value));
end;

function MilliSecondOfTheYear(Value: TDateTime): Int64;
begin
  Result := MSecsOf(Value) - MSecsOf(StartOfTheYear(Value));
end;

function SecondOfTheYear(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheYear(Value) div MSecsPerSec;
end;

function MinuteOfTheYear(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheYear(Value) div MSecsPerMinute;
end;

function HourOfTheYear(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheYear(Value) div MSecsPerHour;
end;

function MilliSecondOfTheMonth(Value: TDateTime): Int64;
begin
  Result := MSecsOf(Value) - MSecsOf(StartOfTheMonth(Value));
end;

function SecondOfTheMonth(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheMonth(Value) div MSecsPerSec;
end;

function MinuteOfTheMonth(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheMonth(Value) div MSecsPerMinute;
end;

function HourOfTheMonth(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheMonth(Value) div MSecsPerHour;
end;

function MilliSecondOfTheWeek(Value: TDateTime): Int64;
begin
  Result := MSecsOf(Value) - MSecsOf(StartOfTheWeek(Value));
end;

function SecondOfTheWeek(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheWeek(Value) div MSecsPerSec;
end;

function MinuteOfTheWeek(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheWeek(Value) div MSecsPerMinute;
end;

function HourOfTheWeek(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheWeek(Value) div MSecsPerHour;
end;

function MilliSecondOfTheDay(Value: TDateTime): Int64;
begin
  Result := MSecsOf(Value) - MSecsOf(StartOfTheDay(Value));
end;

function SecondOfTheDay(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheDay(Value) div MSecsPerSec;
end;

function MinuteOfTheDay(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheDay(Value) div MSecsPerMinute;
end;

function HourOfTheDay(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheDay(Value) div MSecsPerHour;
end;

function MinuteOfTheHour(Value: TDateTime): Word;
begin
  Result := MinuteOf(Value);
end;

function SecondOfTheHour(Value: TDateTime): Word;
begin
  Result := MilliSecondOfTheHour(Value) div MSecsPerSec;
end;

function MilliSecondOfTheHour(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheDay(Value) mod MSecsPerHour;
end;

function SecondOfTheMinute(Value: TDateTime): Word;
begin
  Result := SecondOf(Value);
end;

function MilliSecondOfTheMinute(Value: TDateTime): LongWord;
begin
  Result := MilliSecondOfTheDay(Value) mod MSecsPerMinute;
end;

function MilliSecondOfTheSecond(Value: TDateTime): Word;
begin
  Result := MilliSecondOf(Value);
end;

function DaysInAYear(Year: Word): Word;
begin
  Result := DaysPerYear[IsLeapYear(Year)];
end;

function DaysInYear(Value: TDateTime): Word;
begin
  Result := DaysInAYear(YearOf(Value));
end;

function DaysInAMonth(Year, Month: Word): Word;
begin
  Result := MonthDays[IsLeapYear(Year)][MonthOf(StartOfAMonth(Year, Month))];
end;

function DaysInMonth(Value: TDateTime): Word;
begin
  Result := DaysInAMonth(YearOf(Value), MonthOf(Value));
end;

function WeeksInAYear(Year: Word): Word;
begin
  Result := WeekOfTheYear(EncodeDate(Year, MonthDecember, 28));
end;

function WeeksInYear(Value: TDateTime): Word;
begin
  Result := WeeksInAYear(YearOf(Value));
end;

function IsInLeapYear(Value: TDateTime): Boolean;
begin
  Result := IsLeapYear(YearOf(Value));
end;

function IsPM(Value: TDateTime): Boolean;
begin
  Result := HourOf(Value) >= 12;
end;

function IsValidDate(Year, Month, Day: Word): Boolean;
var
  Value: TDateTime;
begin
  Result := TryEncodeDate(Year, Month, Day, Value);
end;

{ The end of the day, 24:00, is valid too. }
function IsValidTime(Hour, Minute, Second, MilliSecond: Word): Boolean;
var
  Value: TDateTime;
begin
  Result := TryEncodeTime(Hour, Minute, Second, MilliSecond, Value) or
    (Hour = HoursPerDay) and (Minute + Second + MilliSecond = 0);
end;

function IsValidDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): Boolean;
begin
  Result := IsValidDate(Year, Month, Day) and IsValidTime(Hour, Minute, Second, MilliSecond);
end;

function IsValidDateDay(Year, Day: Word): Boolean;
begin
  Result := IsValidDate(Year, MonthJanuary, 1) and InRange(Day, 1, DaysInAYear(Year));
end;

function IsValidDateWeek(Year, Week, Day: Word): Boolean;
begin
  Result := IsValidDateDay(Year, 1) and InRange(Week, 1, WeeksInAYear(Year)) and (Day in [DayMonday..DaySunday]);
end;

function StartOfAYear(Year: Word): TDateTime;
begin
  Result := EncodeDate(Year, MonthJanuary, 1);
end;

function StartOfAMonth(Year, Month: Word): TDateTime;
begin
  Result := EncodeDate(Year, Month, 1);
end;

function StartOfAWeek(Year, Week: Word; Day: Word): TDateTime;
begin
  Result := EncodeDateWeek(Year, Week, Day);
end;

function StartOfADay(Year, DayOfYear: Word): TDateTime;
begin
  Result := EncodeDateDay(Year, DayOfYear);
end;

function StartOfADay(Year, Month, Day: Word): TDateTime;
begin
  Result := EncodeDate(Year, Month, Day);
end;

function EndOfAYear(Year: Word): TDateTime;
begin
  Result := EndOfAMonth(Year, MonthDecember);
end;

function EndOfAMonth(Year, Month: Word): TDateTime;
begin
  Result := EndOfADay(Year, Month, DaysInAMonth(Year, Month));
end;

function EndOfAWeek(Year, Week: Word; Day: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDateWeek(Year, Week, Day));
end;

function EndOfADay(Year, DayOfYear: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDateDay(Year, DayOfYear));
end;

function EndOfADay(Year, Month, Day: Word): TDateTime;
begin
  Result := EndOfTheDay(EncodeDate(Year, Month, Day));
end;

function StartOfTheYear(Value: TDateTime): TDateTime;
begin
  Result := StartOfAYear(YearOf(Value));
end;

function StartOfTheMonth(Value: TDateTime): TDateTime;
begin
  Result := StartOfAMonth(YearOf(Value), MonthOf(Value));
end;

function StartOfTheWeek(Value: TDateTime): TDateTime;
begin
  Result := StartOfTheDay(Value) - DayOfTheWeek(Value) + DayMonday;
end;

function StartOfTheDay(Value: TDateTime): TDateTime;
begin
  Result := DateTimeToTimeStamp(Value).Date - DateDelta;
end;

function EndOfTheYear(Value: TDateTime): TDateTime;
begin
  Result := EndOfAYear(YearOf(Value));
end;

function EndOfTheMonth(Value: TDateTime): TDateTime;
begin
  Result := EndOfAMonth(YearOf(Value), MonthOf(Value));
end;

function EndOfTheWeek(Value: TDateTime): TDateTime;
begin
  Result := Shifted(StartOfTheWeek(Value), MSecsPerWeek - 1);
end;

function EndOfTheDay(Value: TDateTime): TDateTime;
begin
  Result := Shifted(StartOfTheDay(Value), MSecsPerDay - 1);
end;

function TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
var
  TimePart: TDateTime;
begin
  Result := TryEncodeDate(Year, Month, Day, Value) and TryEncodeTime(Hour, Minute, Second, MilliSecond, TimePart);
  if Result then
    Value := ComposeDateTime(Value, TimePart);
end;

function EncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  if not TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond, Result) then
    raise EConvertError.CreateFmt('Invalid date/timestamp : "%.4d-%.2d-%.2d %.2d:%.2d:%.2d.%.3d"',
      [Year, Month, Day, Hour, Minute, Second, MilliSecond]);
end;

procedure DecodeDateTime(Value: TDateTime; out Year, Month, Day, Hour, Minute, Second, MilliSecond: Word);
begin
  DecodeDate(Value, Year, Month, Day);
  DecodeTime(Value, Hour, Minute, Second, MilliSecond);
end;

procedure RequireDate(IsValid: Boolean);
begin
  if not IsValid then
    raise EConvertError.Create('Invalid date');
end;

{ 4 January always lies in the first week. }
function EncodeDateWeek(Year, Week: Word; Day: Word): TDateTime;
begin
  RequireDate(IsValidDateWeek(Year, Week, Day));
  Result := StartOfTheWeek(EncodeDate(Year, MonthJanuary, 4)) + (Week - 1) * DaysPerWeek + Day - DayMonday;
end;

procedure DecodeDateWeek(Value: TDateTime; out Year, Week, Day: Word);
begin
  Week := WeekOfTheYear(Value, Year);
  Day := DayOfTheWeek(Value);
end;

function EncodeDateDay(Year, Day: Word): TDateTime;
begin
  RequireDate(IsValidDateDay(Year, Day));
  Result := StartOfAYear(Year) + Day - 1;
end;

procedure DecodeDateDay(Value: TDateTime; out Year, Day: Word);
begin
  Year := YearOf(Value);
  Day := DayOfTheYear(Value);
end;

function EncodeDayOfWeekInMonth(Year, Month, Nth, Day: Word): TDateTime;
var
  First: Integer;
begin
  First := (Day + DaysPerWeek - DayOfTheWeek(StartOfAMonth(Year, Month))) mod DaysPerWeek + 1;
  Result := EncodeDate(Year, Month, First + (Nth - 1) * DaysPerWeek);
end;

function TryEncodeDateWeek(Year, Week: Word; out Value: TDateTime; Day: Word): Boolean;
begin
  Result := IsValidDateWeek(Year, Week, Day);
  if Result then
    Value := EncodeDateWeek(Year, Week, Day);
end;

function TryEncodeDateDay(Year, Day: Word; out Value: TDateTime): Boolean;
begin
  Result := IsValidDateDay(Year, Day);
  if Result then
    Value := EncodeDateDay(Year, Day);
end;

function EncodeTimeInterval(Hours, Minutes, Seconds, MilliSeconds: Word): TDateTime;
begin
  Result := Hours div HoursPerDay + EncodeTime(Hours mod HoursPerDay, Minutes, Seconds, MilliSeconds);
end;

procedure DecodeDayOfWeekInMonth(Value: TDateTime; out Year, Month, Nth, Day: Word);
begin
  Year := YearOf(Value);
  Month := MonthOf(Value);
  Nth := NthDayOfWeek(Value);
  Day := DayOfTheWeek(Value);
end;

function Recoded(Old, New: Word): Word;
begin
  Result := IfThen(New = RecodeLeaveFieldAsIs, Old, New);
end;

function RecodeDateTime(Value: TDateTime; Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
var
  Old: TSystemTime;
begin
  Old := PartsOf(Value);
  Result := EncodeDateTime(Recoded(Old.Year, Year), Recoded(Old.Month, Month), Recoded(Old.Day, Day),
    Recoded(Old.Hour, Hour), Recoded(Old.Minute, Minute), Recoded(Old.Second, Second),
    Recoded(Old.MilliSecond, MilliSecond));
end;

const
  Keep = RecodeLeaveFieldAsIs;

function RecodeDate(Value: TDateTime; Year, Month, Day: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Year, Month, Day, Keep, Keep, Keep, Keep);
end;

function RecodeTime(Value: TDateTime; Hour, Minute, Second, MilliSecond: Word): TDateTime;
begin
  Result := RecodeDateTime(Value, Keep, Keep, Keep, Hour, Minute, Second, MilliSecond);
end;

function RecodeYear(Value: TDateTime; Year: Word): TDateTime;
begin
  Result := RecodeDate(Value, Year, Keep, Keep);
end;

function RecodeMonth(Value: TDateTime; Month: Word): TDateTime;
begin
  Result := RecodeDate(Value, Keep, Month, Keep);
end;

function RecodeDay(Value: TDateTime; Day: Word): TDateTime;
begin
  Result := RecodeDate(Value, Keep, Keep, Day);
end;

function RecodeHour(Value: TDateTime; Hour: Word): TDateTime;
begin
  Result := RecodeTime(Value, Hour, Keep, Keep, Keep);
end;

function RecodeMinute(Value: TDateTime; Minute: Word): TDateTime;
begin
  Result := RecodeTime(Value, Keep, Minute, Keep, Keep);
end;

function RecodeSecond(Value: TDateTime; Second: Word): TDateTime;
begin
  Result := RecodeTime(Value, Keep, Keep, Second, Keep);
end;

function RecodeMilliSecond(Value: TDateTime; MilliSecond: Word): TDateTime;
begin
  Result := RecodeTime(Value, Keep, Keep, Keep, MilliSecond);
end;
