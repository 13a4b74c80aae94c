{ Moving a moment, and comparing two. }

function IncYear(Value: TDateTime; Count: Integer): TDateTime;
begin
  Result := IncMonth(Value, Count * MonthsPerYear);
end;

function IncWeek(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := Shifted(Value, Count * MSecsPerWeek);
end;

function IncDay(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := Shifted(Value, Count * MSecsPerDay);
end;

function IncHour(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := Shifted(Value, Count * MSecsPerHour);
end;

function IncMinute(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := Shifted(Value, Count * MSecsPerMinute);
end;

function IncSecond(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := Shifted(Value, Count * MSecsPerSec);
end;

function IncMilliSecond(Value: TDateTime; Count: Int64): TDateTime;
begin
  Result := Shifted(Value, Count);
end;

function WeeksBetween(A, B: TDateTime): Integer;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerWeek;
end;

function DaysBetween(A, B: TDateTime): Integer;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerDay;
end;

function HoursBetween(A, B: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerHour;
end;

function MinutesBetween(A, B: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerMinute;
end;

function SecondsBetween(A, B: TDateTime): Int64;
begin
  Result := MilliSecondsBetween(A, B) div MSecsPerSec;
end;

function MilliSecondsBetween(A, B: TDateTime): Int64;
begin
  Result := Abs(MSecsOf(A) - MSecsOf(B));
end;

procedure PeriodBetween(A, B: TDateTime; out Years, Months, Days: Word);
var
  First, Last: TDateTime;
  Total: Integer;
begin
  First := StartOfTheDay(Min(A, B));
  Last := StartOfTheDay(Max(A, B));
  Total := (YearOf(Last) - YearOf(First)) * MonthsPerYear + MonthOf(Last) - MonthOf(First);
  Dec(Total, Ord(DayOf(Last) < DayOf(First)));
  Years := Total div MonthsPerYear;
  Months := Total mod MonthsPerYear;
  Days := DaysBetween(IncMonth(First, Total), Last);
end;

{ Unless IsExact, months and years have their average length. }
function MonthsBetween(A, B: TDateTime; IsExact: Boolean): Integer;
var
  Years, Months, Days: Word;
begin
  if not IsExact then
    Exit(Trunc(MonthSpan(A, B)));
  PeriodBetween(A, B, Years, Months, Days);
  Result := Years * MonthsPerYear + Months;
end;

function YearsBetween(A, B: TDateTime; IsExact: Boolean): Integer;
begin
  Result := MonthsBetween(A, B, IsExact) div MonthsPerYear;
end;

function YearSpan(A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) / ApproxDaysPerYear;
end;

function MonthSpan(A, B: TDateTime): Double;
begin
  Result := DaySpan(A, B) / ApproxDaysPerMonth;
end;

function WeekSpan(A, B: TDateTime): Double;
begin
  Result := MilliSecondsBetween(A, B) / MSecsPerWeek;
end;

function DaySpan(A, B: TDateTime): Double;
begin
  Result := MilliSecondsBetween(A, B) / MSecsPerDay;
end;

function HourSpan(A, B: TDateTime): Double;
begin
  Result := MilliSecondsBetween(A, B) / MSecsPerHour;
end;

function MinuteSpan(A, B: TDateTime): Double;
begin
  Result := MilliSecondsBetween(A, B) / MSecsPerMinute;
end;

function SecondSpan(A, B: TDateTime): Double;
begin
  Result := MilliSecondsBetween(A, B) / MSecsPerSec;
end;

function MilliSecondSpan(A, B: TDateTime): Double;
begin
  Result := MilliSecondsBetween(A, B);
end;

function WithinPastYears(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := YearsBetween(A, B) <= Count;
end;

function WithinPastMonths(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := MonthsBetween(A, B) <= Count;
end;

function WithinPastWeeks(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := WeeksBetween(A, B) <= Count;
end;

function WithinPastDays(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := DaysBetween(A, B) <= Count;
end;

function WithinPastHours(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := HoursBetween(A, B) <= Count;
end;

function WithinPastMinutes(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := MinutesBetween(A, B) <= Count;
end;

function WithinPastSeconds(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := SecondsBetween(A, B) <= Count;
end;

function WithinPastMilliSeconds(A, B: TDateTime; Count: Int64): Boolean;
begin
  Result := MilliSecondsBetween(A, B) <= Count;
end;

function CompareDateTime(A, B: TDateTime): TValueRelationship;
begin
  Result := CompareValue(MSecsOf(A), MSecsOf(B));
end;

function CompareDate(A, B: TDateTime): TValueRelationship;
begin
  Result := CompareValue(MSecsOf(A) div MSecsPerDay, MSecsOf(B) div MSecsPerDay);
end;

function CompareTime(A, B: TDateTime): TValueRelationship;
begin
  Result := CompareValue(MSecsOf(A) mod MSecsPerDay, MSecsOf(B) mod MSecsPerDay);
end;

function SameDateTime(A, B: TDateTime): Boolean;
begin
  Result := CompareDateTime(A, B) = EqualsValue;
end;

function SameDate(A, B: TDateTime): Boolean;
begin
  Result := CompareDate(A, B) = EqualsValue;
end;

function SameTime(A, B: TDateTime): Boolean;
begin
  Result := CompareTime(A, B) = EqualsValue;
end;

function IsSameDay(A, B: TDateTime): Boolean;
begin
  Result := SameDate(A, B);
end;

function IsToday(Value: TDateTime): Boolean;
begin
  Result := SameDate(Value, Date);
end;

function IsSameMonth(A, B: TDateTime): Boolean;
begin
  Result := StartOfTheMonth(A) = StartOfTheMonth(B);
end;

function DateTimeInRange(Value, First, Last: TDateTime; IsInclusive: Boolean): Boolean;
begin
  Result := (First < Value) and (Value < Last) or IsInclusive and (First <= Value) and (Value <= Last);
end;

function DateInRange(Value, First, Last: TDateTime; IsInclusive: Boolean): Boolean;
begin
  Result := DateTimeInRange(DateOf(Value), DateOf(First), DateOf(Last), IsInclusive);
end;

function TimeInRange(Value, First, Last: TDateTime; IsInclusive: Boolean): Boolean;
begin
  if TimeOf(Last) < TimeOf(First) then
    Result := not TimeInRange(Value, Last, First, not IsInclusive)
  else
    Result := DateTimeInRange(TimeOf(Value), TimeOf(First), TimeOf(Last), IsInclusive);
end;
