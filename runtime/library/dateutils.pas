{ The parts of dates and times, and reckoning with them. Weeks are those of ISO 8601: they start on Monday, and
  belong to the year that has their Thursday. }
unit DateUtils;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils, Math;

const
  DayMonday = 1;
  DayTuesday = 2;
  DayWednesday = 3;
  DayThursday = 4;
  DayFriday = 5;
  DaySaturday = 6;
  DaySunday = 7;
  MonthJanuary = 1;
  MonthFebruary = 2;
  MonthMarch = 3;
  MonthApril = 4;
  MonthMay = 5;
  MonthJune = 6;
  MonthJuly = 7;
  MonthAugust = 8;
  MonthSeptember = 9;
  MonthOctober = 10;
  MonthNovember = 11;
  MonthDecember = 12;
  DaysPerWeek = 7;
  MonthsPerYear = 12;
  YearsPerDecade = 10;
  YearsPerCentury = 100;
  YearsPerMillennium = 1000;
  DaysPerYear: array[Boolean] of Word = (365, 366);
  OneHour = 1 / HoursPerDay;
  OneMinute = 1 / MinsPerDay;
  OneSecond = 1 / SecsPerDay;
  OneMillisecond = 1 / MSecsPerDay;
  ApproxDaysPerMonth: Double = 30.4375;
  ApproxDaysPerYear: Double = 365.25;
  RecodeLeaveFieldAsIs = High(Word);

{ Parts and bounds }
function DateOf(Value: TDateTime): TDateTime;
function TimeOf(Value: TDateTime): TDateTime;
function Today: TDateTime;
function Yesterday: TDateTime;
function Tomorrow: TDateTime;
function YearOf(Value: TDateTime): Word;
function MonthOf(Value: TDateTime): Word;
function DayOf(Value: TDateTime): Word;
function HourOf(Value: TDateTime): Word;
function MinuteOf(Value: TDateTime): Word;
function SecondOf(Value: TDateTime): Word;
function MilliSecondOf(Value: TDateTime): Word;
function DayOfTheWeek(Value: TDateTime): Word;
function DayOfTheMonth(Value: TDateTime): Word;
function DayOfTheYear(Value: TDateTime): Word;
function MonthOfTheYear(Value: TDateTime): Word;
function NthDayOfWeek(Value: TDateTime): Word;
function WeekOfTheYear(Value: TDateTime): Word; overload;
function WeekOfTheYear(Value: TDateTime; out Year: Word): Word; overload;
function WeekOf(Value: TDateTime): Word;
function WeekOfTheMonth(Value: TDateTime): Word;
function MilliSecondOfTheYear(Value: TDateTime): Int64;
function SecondOfTheYear(Value: TDateTime): LongWord;
function MinuteOfTheYear(Value: TDateTime): LongWord;
function HourOfTheYear(Value: TDateTime): LongWord;
function MilliSecondOfTheMonth(Value: TDateTime): Int64;
function SecondOfTheMonth(Value: TDateTime): LongWord;
function MinuteOfTheMonth(Value: TDateTime): LongWord;
function HourOfTheMonth(Value: TDateTime): LongWord;
function MilliSecondOfTheWeek(Value: TDateTime): Int64;
function SecondOfTheWeek(Value: TDateTime): LongWord;
function MinuteOfTheWeek(Value: TDateTime): LongWord;
function HourOfTheWeek(Value: TDateTime): LongWord;
function MilliSecondOfTheDay(Value: TDateTime): Int64;
function SecondOfTheDay(Value: TDateTime): LongWord;
function MinuteOfTheDay(Value: TDateTime): LongWord;
function HourOfTheDay(Value: TDateTime): LongWord;
function MinuteOfTheHour(Value: TDateTime): Word;
function SecondOfTheHour(Value: TDateTime): Word;
function MilliSecondOfTheHour(Value: TDateTime): LongWord;
function SecondOfTheMinute(Value: TDateTime): Word;
function MilliSecondOfTheMinute(Value: TDateTime): LongWord;
function MilliSecondOfTheSecond(Value: TDateTime): Word;
function DaysInAYear(Year: Word): Word;
function DaysInYear(Value: TDateTime): Word;
function DaysInAMonth(Year, Month: Word): Word;
function DaysInMonth(Value: TDateTime): Word;
function WeeksInAYear(Year: Word): Word;
function WeeksInYear(Value: TDateTime): Word;
function IsInLeapYear(Value: TDateTime): Boolean;
function IsPM(Value: TDateTime): Boolean;
function IsValidDate(Year, Month, Day: Word): Boolean;
function IsValidTime(Hour, Minute, Second, MilliSecond: Word): Boolean;
function IsValidDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): Boolean;
function IsValidDateDay(Year, Day: Word): Boolean;
function IsValidDateWeek(Year, Week, Day: Word): Boolean;
function StartOfAYear(Year: Word): TDateTime;
function StartOfAMonth(Year, Month: Word): TDateTime;
function StartOfAWeek(Year, Week: Word; Day: Word = DayMonday): TDateTime;
function StartOfADay(Year, Month, Day: Word): TDateTime; overload;
function StartOfADay(Year, DayOfYear: Word): TDateTime; overload;
function EndOfAYear(Year: Word): TDateTime;
function EndOfAMonth(Year, Month: Word): TDateTime;
function EndOfAWeek(Year, Week: Word; Day: Word = DaySunday): TDateTime;
function EndOfADay(Year, Month, Day: Word): TDateTime; overload;
function EndOfADay(Year, DayOfYear: Word): TDateTime; overload;
function StartOfTheYear(Value: TDateTime): TDateTime;
function StartOfTheMonth(Value: TDateTime): TDateTime;
function StartOfTheWeek(Value: TDateTime): TDateTime;
function StartOfTheDay(Value: TDateTime): TDateTime;
function EndOfTheYear(Value: TDateTime): TDateTime;
function EndOfTheMonth(Value: TDateTime): TDateTime;
function EndOfTheWeek(Value: TDateTime): TDateTime;
function EndOfTheDay(Value: TDateTime): TDateTime;
function TryEncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
function EncodeDateTime(Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
procedure DecodeDateTime(Value: TDateTime; out Year, Month, Day, Hour, Minute, Second, MilliSecond: Word);
function EncodeDateWeek(Year, Week: Word; Day: Word = DayMonday): TDateTime;
procedure DecodeDateWeek(Value: TDateTime; out Year, Week, Day: Word);
function TryEncodeDateWeek(Year, Week: Word; out Value: TDateTime; Day: Word = DayMonday): Boolean;
function TryEncodeDateDay(Year, Day: Word; out Value: TDateTime): Boolean;
function EncodeTimeInterval(Hours, Minutes, Seconds, MilliSeconds: Word): TDateTime;
procedure DecodeDayOfWeekInMonth(Value: TDateTime; out Year, Month, Nth, Day: Word);
function EncodeDateDay(Year, Day: Word): TDateTime;
procedure DecodeDateDay(Value: TDateTime; out Year, Day: Word);
function EncodeDayOfWeekInMonth(Year, Month, Nth, Day: Word): TDateTime;
function RecodeDateTime(Value: TDateTime; Year, Month, Day, Hour, Minute, Second, MilliSecond: Word): TDateTime;
function RecodeDate(Value: TDateTime; Year, Month, Day: Word): TDateTime;
function RecodeTime(Value: TDateTime; Hour, Minute, Second, MilliSecond: Word): TDateTime;
function RecodeYear(Value: TDateTime; Year: Word): TDateTime;
function RecodeMonth(Value: TDateTime; Month: Word): TDateTime;
function RecodeDay(Value: TDateTime; Day: Word): TDateTime;
function RecodeHour(Value: TDateTime; Hour: Word): TDateTime;
function RecodeMinute(Value: TDateTime; Minute: Word): TDateTime;
function RecodeSecond(Value: TDateTime; Second: Word): TDateTime;
function RecodeMilliSecond(Value: TDateTime; MilliSecond: Word): TDateTime;

{ Reckoning }
function IncYear(Value: TDateTime; Count: Integer = 1): TDateTime;
function IncWeek(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncDay(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncHour(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncMinute(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncSecond(Value: TDateTime; Count: Int64 = 1): TDateTime;
function IncMilliSecond(Value: TDateTime; Count: Int64 = 1): TDateTime;
function WeeksBetween(A, B: TDateTime): Integer;
function DaysBetween(A, B: TDateTime): Integer;
function HoursBetween(A, B: TDateTime): Int64;
function MinutesBetween(A, B: TDateTime): Int64;
function SecondsBetween(A, B: TDateTime): Int64;
function MilliSecondsBetween(A, B: TDateTime): Int64;
procedure PeriodBetween(A, B: TDateTime; out Years, Months, Days: Word);
function MonthsBetween(A, B: TDateTime; IsExact: Boolean = False): Integer;
function YearsBetween(A, B: TDateTime; IsExact: Boolean = False): Integer;
function YearSpan(A, B: TDateTime): Double;
function MonthSpan(A, B: TDateTime): Double;
function WeekSpan(A, B: TDateTime): Double;
function DaySpan(A, B: TDateTime): Double;
function HourSpan(A, B: TDateTime): Double;
function MinuteSpan(A, B: TDateTime): Double;
function SecondSpan(A, B: TDateTime): Double;
function MilliSecondSpan(A, B: TDateTime): Double;
function WithinPastYears(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastMonths(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastWeeks(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastDays(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastHours(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastMinutes(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastSeconds(A, B: TDateTime; Count: Int64): Boolean;
function WithinPastMilliSeconds(A, B: TDateTime; Count: Int64): Boolean;
function CompareDateTime(A, B: TDateTime): TValueRelationship;
function CompareDate(A, B: TDateTime): TValueRelationship;
function CompareTime(A, B: TDateTime): TValueRelationship;
function SameDateTime(A, B: TDateTime): Boolean;
function SameDate(A, B: TDateTime): Boolean;
function SameTime(A, B: TDateTime): Boolean;
function IsSameDay(A, B: TDateTime): Boolean;
function IsSameMonth(A, B: TDateTime): Boolean;
function IsToday(Value: TDateTime): Boolean;
function DateTimeInRange(Value, First, Last: TDateTime; IsInclusive: Boolean = True): Boolean;
function DateInRange(Value, First, Last: TDateTime; IsInclusive: Boolean = True): Boolean;
{ A range whose Last comes before its First spans midnight. }
function TimeInRange(Value, First, Last: TDateTime; IsInclusive: Boolean = True): Boolean;

{ Other notations }
function LocalTimeToUniversal(Value: TDateTime): TDateTime;
function UniversalTimeToLocal(Value: TDateTime): TDateTime;
function DateTimeToUnix(Value: TDateTime; IsUtc: Boolean = True): Int64;
function UnixToDateTime(Seconds: Int64; IsUtc: Boolean = True): TDateTime;
function DateTimeToJulianDate(Value: TDateTime): Double;
function JulianDateToDateTime(Days: Double): TDateTime;
function DateTimeToModifiedJulianDate(Value: TDateTime): Double;
function ModifiedJulianDateToDateTime(Days: Double): TDateTime;
function ScanDateTime(const Picture: string; Text: string; Start: Integer = 1): TDateTime;
function DateToISO8601(Value: TDateTime; IsUtc: Boolean = True): string;
function ISO8601ToDate(const Text: string; IsUtc: Boolean = True): TDateTime;
function TryISO8601ToDate(const Text: string; out Value: TDateTime; IsUtc: Boolean = True): Boolean;

implementation

{$I dateutils/parts.inc}
{$I dateutils/reckoning.inc}
{$I dateutils/notations.inc}

end.
