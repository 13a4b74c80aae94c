{ Encoding, formatting and reading of dates and times. }
program Dates;
{$mode objfpc}{$H+}
uses SysUtils;

const
  Pictures: array[0..21] of string = ('', 'c', 'f', 'd dd ddd dddd', 'ddddd|dddddd', 'm mm mmm mmmm', 'y yy yyy yyyy',
    'h:m:s', 'hh:mm:ss.zzz', 'z zz', 'h:nn am/pm', 'hh AM/PM a/p A/P', 'h ampm', 't|tt', 'yyyy/mm/dd', 'YYYY-MM-DD"T"HH',
    '''d'' "m" x q', 'hh mm', 'hh-mm', 'mm:ss', 'hh dd mm', 'nnn sss hhh');
  DateTexts: array[0..10] of string = ('3-4-21', '3-4-1999', '3-4-99', '31-2-2020', '3/4/2020', '2020-04-03', '', '1-2-3-4',
    ' 3-4-2020 ', '3-x-2020', '3-Apr-2020');
  TimeTexts: array[0..11] of string = ('1:2', '13:04:05', '1:02 PM', '12:00 am', '25:00', '10:20:30.5', '10:20:30.456', '7',
    '7 pm', '', '1:2:3:4', '1:');

procedure Show(Value: TDateTime);
begin
  WriteLn(FormatDateTime('yyyy-mm-dd hh:nn:ss.zzz', Value));
end;

var
  Moment: TDateTime;
  Text: string;
  Stamp: TTimeStamp;
  Parts: TSystemTime;
  Settings: TFormatSettings;
begin
  Moment := EncodeDate(2024, 2, 9) + EncodeTime(15, 4, 5, 67);
  for Text in Pictures do
    WriteLn(Text, ' -> ', FormatDateTime(Text, Moment));
  WriteLn(FormatDateTime('c|f|h a/p', 36526), ' ', FormatDateTime('[h]:nn [n]:ss [s] [hh]', 1.5, [fdoInterval]));
  WriteLn(DateToStr(Moment), '|', TimeToStr(Moment), '|', DateTimeToStr(Moment), '|', DateTimeToStr(2), '|', DateTimeToStr(0.5));
  Show(0); Show(-1.25); Show(0.99999999999); Show(MaxDateTime); Show(-0.5); Show(-700000);
  Show(IncMonth(EncodeDate(2024, 1, 31) + 0.5)); Show(IncMonth(Moment, -26)); Show(ComposeDateTime(-3, 0.25));
  WriteLn(DayOfWeek(Moment), DayOfWeek(-10.5), ' ', IsLeapYear(1900), IsLeapYear(2000), ' ', EncodeDate(1, 1, 1):0:0);
  Stamp := DateTimeToTimeStamp(Moment);
  WriteLn(Stamp.Date, ' ', Stamp.Time, ' ', Trunc(TimeStampToMSecs(Stamp)));
  Show(TimeStampToDateTime(MSecsToTimeStamp(TimeStampToMSecs(Stamp))));
  DateTimeToSystemTime(Moment, Parts);
  WriteLn(Parts.Year, ' ', Parts.DayOfWeek, ' ', Parts.Day, ' ', Parts.MilliSecond);
  Show(FileDateToDateTime(DateTimeToFileDate(Moment)));
  for Text in DateTexts do
    try Show(StrToDate(Text)) except on E: EConvertError do WriteLn(E.Message) end;
  for Text in TimeTexts do
    try Show(StrToTime(Text)) except on E: EConvertError do WriteLn(E.Message) end;
  for Text in TStringArray.Create('3-4-2020 5:06:07', '3-4-2020', '5:06', '3-4-2020 5:06 pm', '3-4-2020 x', 'x') do
    try Show(StrToDateTime(Text)) except on E: EConvertError do WriteLn(E.Message) end;
  try EncodeDate(2023, 2, 29) except on E: EConvertError do WriteLn(E.Message) end;
  try EncodeTime(24, 0, 0, 0) except on E: EConvertError do WriteLn(E.Message) end;
  Settings := DefaultFormatSettings;
  Settings.DateSeparator := '.';
  Settings.ShortDateFormat := 'mm/dd/yyyy';
  WriteLn(DateToStr(StrToDate('12.31.1980', Settings), Settings), ' ', DateToStr(StrToDate('80/12/31', 'y/m/d', '/')));
  WriteLn(Now > Moment, ' ', Frac(Date) = 0, ' ', Time < 1);
end.
