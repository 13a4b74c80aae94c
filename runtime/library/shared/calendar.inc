{ The Gregorian calendar, for SysUtils and Dos. Years start on 1 March here, so that a leap day ends its year. }

const
  NanosecondsPerSecond = 1000000000;
  NanosecondsPerMSec = 1000000;
  DaysFromYear0To1970 = 719468;
  DaysPer400Years = 146097;

function DaysBeforeYear(Year: Int64): Int64;
begin
  Result := 365 * Year + Year div 4 - Year div 100 + Year div 400;
end;

{ From March on, every five months have 153 days. }
function DaysBeforeMonth(MonthsFromMarch: Int64): Int64;
begin
  Result := (153 * MonthsFromMarch + 2) div 5;
end;

function DaysSince1970(Year, Month, Day: Int64): Int64;
begin
  Result := DaysBeforeYear(Year - Ord(Month < 3)) + DaysBeforeMonth((Month + 9) mod 12) + Day - 1 - DaysFromYear0To1970;
end;

{ The inverse of DaysSince1970. }
procedure SplitDays(Days: Int64; out Year, Month, Day: Word);
var
  Years, Months: Int64;
begin
  Inc(Days, DaysFromYear0To1970);
  Years := 400 * Days div DaysPer400Years + 1;
  if DaysBeforeYear(Years) > Days then
    Dec(Years);
  Dec(Days, DaysBeforeYear(Years));
  Months := (5 * Days + 2) div 153;
  Day := Days - DaysBeforeMonth(Months) + 1;
  Month := (Months + 2) mod 12 + 1;
  Year := Years + Ord(Month < 3);
end;

{ Milliseconds since 1970 began on the local clock. }
function LocalMSecs(OsMoment: Int64): Int64;
begin
  Result := OsMoment div NanosecondsPerMSec + OsLocalTimeOffset(OsMoment) * 1000;
end;
