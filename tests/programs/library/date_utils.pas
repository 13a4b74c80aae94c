{ The DateUtils unit. }
program DateUtilities;
{$mode objfpc}{$H+}
uses SysUtils, DateUtils;

procedure Show(const Values: array of TDateTime);
var
  Value: TDateTime;
begin
  for Value in Values do
    Write(FormatDateTime('yyyy-mm-dd hh:nn:ss.zzz" "', Value));
  WriteLn;
end;

var
  A, B: TDateTime;
  Year, Week, Day: Word;
begin
  A := EncodeDateTime(2021, 1, 3, 15, 4, 5, 67);
  B := EncodeDateTime(2024, 2, 29, 3, 0, 0, 0);
  WriteLn(YearOf(A), ' ', MonthOf(A), ' ', WeekOf(A), ' ', DayOf(A), ' ', HourOf(A), ' ', MinuteOf(A), ' ', SecondOf(A), ' ',
    MilliSecondOf(A), ' ', DayOfTheWeek(A), ' ', DayOfTheYear(B), ' ', WeekOfTheYear(B), ' ', NthDayOfWeek(B), ' ',
    WeekOfTheMonth(A), WeekOfTheMonth(B), ' ', SecondOfTheDay(A), ' ', HourOfTheYear(B), ' ', MinuteOfTheWeek(A));
  WriteLn(DaysInMonth(B), ' ', DaysInAMonth(1900, 2), ' ', DaysInYear(B), ' ', WeeksInAYear(2020), ' ', WeeksInYear(B),
    IsInLeapYear(B), IsPM(A), IsValidDate(2023, 2, 29), IsValidTime(24, 0, 0, 0), IsSameDay(A, A + 0.1), IsToday(Now));
  Show([StartOfTheYear(B), EndOfTheYear(B), StartOfTheMonth(B), EndOfAMonth(2023, 2)]);
  Show([StartOfTheWeek(A), EndOfTheWeek(B), StartOfTheDay(A), EndOfTheDay(A), StartOfAWeek(2021, 1), DateOf(A), TimeOf(A)]);
  Show([IncYear(B), IncWeek(B, -2), IncDay(B), IncHour(B, -4), IncMinute(B, 61), IncSecond(B), IncMilliSecond(B, -1)]);
  Show([IncHour(0.25, -12), IncDay(-1.25, 3), IncHour(-1.25, 1)]);
  WriteLn(YearsBetween(A, B), ' ', MonthsBetween(A, B), ' ', WeeksBetween(B, A), ' ', DaysBetween(A, B), ' ',
    HoursBetween(A, B), ' ', MinutesBetween(A, B), ' ', SecondsBetween(A, B), ' ', MilliSecondsBetween(A, B), ' ',
    DaysBetween(-1.25, 1.25), ' ', YearsBetween(StartOfAYear(2021), StartOfAYear(2022)),
    YearsBetween(StartOfAYear(2021), StartOfAYear(2022), True), ' ', MonthsBetween(A, B, True));
  WriteLn(YearSpan(A, B):0:4, ' ', MonthSpan(A, B):0:4, ' ', DaySpan(A, B):0:4, ' ', SecondSpan(A, B):0:2, WithinPastDays(A, B, 9));
  PeriodBetween(A, B, Year, Week, Day);
  WriteLn(Year, ' ', Week, ' ', Day);
  DecodeDateWeek(A, Year, Week, Day);
  WriteLn(Year, ' ', Week, ' ', Day, ' ', CompareDate(A, B), CompareTime(A, B), CompareDateTime(A, A), SameDate(A, A + 0.1));
  Show([EncodeDateWeek(2020, 53, 7), EncodeDateDay(2024, 60), EncodeDayOfWeekInMonth(2024, 5, 2, DaySunday)]);
  Show([RecodeYear(A, 1999), RecodeTime(A, 1, 2, 3, 4), RecodeDay(A, 31), UnixToDateTime(1700000000)]);
  WriteLn(DateTimeToUnix(B), ' ', DateTimeToJulianDate(B):0:3, ' ', DateTimeToModifiedJulianDate(B):0:3, ' ', DateToISO8601(A));
  Show([JulianDateToDateTime(2451545), ISO8601ToDate('2020-05-06T07:08:09.010+02:00'), ISO8601ToDate('2020-05-06T07:08:09Z')]);
  Show([ScanDateTime('yyyy-mm-dd hh:nn', '2020-05-06 07:08'), ScanDateTime('mmmm d yyyy h:nnam/pm', 'March 7 2009 7:30pm'),
    ScanDateTime('dd"x"mmm.yy', '01xfeb.03'), ScanDateTime('yyyymmdd hh:mm:ss.zzz', '20200506 01:02:03.004')]);
  try ScanDateTime('yyyy-mm', '2020/05') except on E: Exception do WriteLn(E.ClassName) end;
  try RecodeDay(B, 30) except on E: Exception do WriteLn(E.ClassName) end;
  try EncodeDateTime(2020, 13, 1, 0, 0, 0, 0) except on E: Exception do WriteLn(E.ToString) end;
  Show([StartOfADay(2020, 60), EndOfADay(2021, 60)]);
end.
