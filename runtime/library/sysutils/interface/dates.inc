{ Dates and times. A TDateTime counts days from 30 December 1899; its fraction is the time of day. }

type
  TDayTable = array[1..12] of Word;
  PDayTable = ^TDayTable;
  TFormatDateTimeOption = (fdoInterval);
  TFormatDateTimeOptions = set of TFormatDateTimeOption;

  TSystemTime = record
    case Integer of
      0: (Year, Month, DayOfWeek, Day, Hour, Minute, Second, MilliSecond: Word);
      1: (wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds: Word);
  end;

  TTimeStamp = record
    Time: LongInt; { milliseconds since midnight }
    Date: LongInt; { 1 January of the year 1 is day 1 }
  end;

const
  HoursPerDay = 24;
  MinsPerHour = 60;
  SecsPerMin = 60;
  MSecsPerSec = 1000;
  MinsPerDay = HoursPerDay * MinsPerHour;
  SecsPerHour = MinsPerHour * SecsPerMin;
  SecsPerDay = MinsPerDay * SecsPerMin;
  MSecsPerDay = SecsPerDay * MSecsPerSec;
  DateDelta = 693594;
  UnixDateDelta = 25569;
  MinDateTime: TDateTime = -693593.0;
  MaxDateTime: TDateTime = 2958465.99999999;
  MonthDays: array[Boolean] of TDayTable = (
    (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31),
    (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31));

function IsLeapYear(Year: Word): Boolean;
function TryEncodeDate(Year, Month, Day: Word; out Value: TDateTime): Boolean;
function TryEncodeTime(Hour, Minute, Second, MilliSecond: Word; out Value: TDateTime): Boolean;
function EncodeDate(Year, Month, Day: Word): TDateTime;
function EncodeTime(Hour, Minute, Second, MilliSecond: Word): TDateTime;
procedure DecodeDate(Value: TDateTime; out Year, Month, Day: Word);
function DecodeDateFully(Value: TDateTime; out Year, Month, Day, WeekDay: Word): Boolean;
procedure DecodeTime(Value: TDateTime; out Hour, Minute, Second, MilliSecond: Word);
function ComposeDateTime(DatePart, TimePart: TDateTime): TDateTime;
procedure ReplaceDate(var Value: TDateTime; NewDate: TDateTime);
procedure ReplaceTime(var Value: TDateTime; NewTime: TDateTime);
function DayOfWeek(Value: TDateTime): Integer;
function IncMonth(Value: TDateTime; Months: Integer = 1): TDateTime;
procedure IncAMonth(var Year, Month, Day: Word; Months: Integer = 1);
function DateTimeToTimeStamp(Value: TDateTime): TTimeStamp;
function TimeStampToDateTime(const Stamp: TTimeStamp): TDateTime;
function MSecsToTimeStamp(Milliseconds: Int64): TTimeStamp;
function TimeStampToMSecs(const Stamp: TTimeStamp): Int64;
procedure DateTimeToSystemTime(Value: TDateTime; out Parts: TSystemTime);
function SystemTimeToDateTime(const Parts: TSystemTime): TDateTime;
function FileDateToDateTime(FileDate: Int64): TDateTime;
function DateTimeToFileDate(Value: TDateTime): Int64;

function Now: TDateTime;
function Date: TDateTime;
function Time: TDateTime;
function CurrentYear: Word;
procedure GetLocalTime(var Parts: TSystemTime);
function GetLocalTimeOffset: Integer;

function FormatDateTime(const Picture: string; Value: TDateTime;
  Options: TFormatDateTimeOptions = []): string; overload;
function FormatDateTime(const Picture: string; Value: TDateTime; const Settings: TFormatSettings;
  Options: TFormatDateTimeOptions = []): string; overload;
procedure DateTimeToString(out Text: string; const Picture: string; Value: TDateTime);
function DateToStr(Value: TDateTime): string; overload;
function DateToStr(Value: TDateTime; const Settings: TFormatSettings): string; overload;
function TimeToStr(Value: TDateTime): string; overload;
function TimeToStr(Value: TDateTime; const Settings: TFormatSettings): string; overload;
function DateTimeToStr(Value: TDateTime; ForceTime: Boolean = False): string; overload;
function DateTimeToStr(Value: TDateTime; const Settings: TFormatSettings; ForceTime: Boolean = False): string; overload;

function TryStrToDate(const Text: string; out Value: TDateTime): Boolean; overload;
function TryStrToDate(const Text: string; out Value: TDateTime; const Settings: TFormatSettings): Boolean; overload;
function TryStrToDate(const Text: string; out Value: TDateTime; const Order: string;
  Separator: Char = #0): Boolean; overload;
function TryStrToTime(const Text: string; out Value: TDateTime): Boolean; overload;
function TryStrToTime(const Text: string; out Value: TDateTime; const Settings: TFormatSettings): Boolean; overload;
function TryStrToDateTime(const Text: string; out Value: TDateTime): Boolean; overload;
function TryStrToDateTime(const Text: string; out Value: TDateTime; const Settings: TFormatSettings): Boolean; overload;
function StrToDate(const Text: string; Separator: Char = #0): TDateTime; overload;
function StrToDate(const Text, Order: string; Separator: Char): TDateTime; overload;
function StrToDate(const Text: string; const Settings: TFormatSettings): TDateTime; overload;
function StrToTime(const Text: string): TDateTime; overload;
function StrToTime(const Text: string; const Settings: TFormatSettings): TDateTime; overload;
function StrToDateTime(const Text: string): TDateTime; overload;
function StrToDateTime(const Text: string; const Settings: TFormatSettings): TDateTime; overload;
function StrToDateDef(const Text: string; Fallback: TDateTime): TDateTime;
function StrToTimeDef(const Text: string; Fallback: TDateTime): TDateTime;
function StrToDateTimeDef(const Text: string; Fallback: TDateTime): TDateTime;
function StrToDateDef(const Text: string; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
function StrToTimeDef(const Text: string; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
function StrToDateTimeDef(const Text: string; Fallback: TDateTime; const Settings: TFormatSettings): TDateTime;
