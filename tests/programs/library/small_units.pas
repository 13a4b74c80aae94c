{ The Dos, Strings, Types, TypInfo and Character units. }
program SmallUnits;
{$mode objfpc}{$H+}
uses Dos, Strings, Types, TypInfo, Character;

procedure TurboFiles;
var
  Dir: DirStr;
  Name: NameStr;
  Ext: ExtStr;
  Parts: DateTime = (Year: 2001; Month: 2; Day: 3; Hour: 4; Min: 5; Sec: 7);
  Time: LongInt;
  Search: SearchRec;
  Year, Month, Day, WeekDay: Word;
begin
  FSplit('a.b/name.tar.gz', Dir, Name, Ext);
  PackTime(Parts, Time);
  UnpackTime(Time, Parts);
  WriteLn(Dir, '|', Name, '|', Ext, ' ', Time, ' ', Parts.Year, Parts.Month, Parts.Day, Parts.Hour, Parts.Min, Parts.Sec);
  FindFirst('no such file*', AnyFile, Search);
  GetDate(Year, Month, Day, WeekDay);
  WriteLn(DosError, ' ', FExpand('a/../b') = FExpand('./b'), Year > 2020, GetEnv('no such name'), FSearch('no such file', '.'));
end;

procedure ZeroTerminated;
var
  Buffer: array[0..15] of Char;
  Text: PChar;
begin
  StrCat(StrCopy(Buffer, 'Hello'), ', you');
  StrLCat(Buffer, ' and all the others', High(Buffer));
  Text := StrNew(Buffer);
  WriteLn(StrUpper(Text), ' ', StrLen(Text), ' ', StrPos(Buffer, 'you'), '|', StrRScan(Buffer, 'l'), '|',
    StrComp(Text, Buffer) < 0, StrIComp(Text, Buffer), StrLComp('abc', 'abd', 2), StrEnd(Text) - Text);
  StrDispose(Text);
end;

procedure Rectangles;
var
  Area: TRect;
begin
  WriteLn(IntersectRect(Area, Rect(0, 0, 5, 5), Bounds(3, 2, 9, 9)), Area.Left, Area.Top, Area.Width, Area.Height,
    PtInRect(Area, Point(5, 3)), Area.Contains(Point(3, 2) + Point(1, 1)), Point(0, 0).Distance(Point(3, 4)):0:1);
  UnionRect(Area, Area, Rect(-1, 3, 0, 8));
  WriteLn(Area.TopLeft.X, ' ', Area.Bottom, ' ', CenterPoint(Area).Y);
end;

procedure Enumerations;
type
  TColour = (Red, Green, Blue);
begin
  WriteLn(GetEnumName(TypeInfo(TColour), 1), GetEnumValue(TypeInfo(TColour), 'BLUE'), GetEnumValue(TypeInfo(TColour), 'x'),
    GetEnumName(TypeInfo(Boolean), 1), GetTypeData(TypeInfo(TColour))^.MaxValue, PTypeInfo(TypeInfo(TColour))^.Name,
    PTypeInfo(TypeInfo(TColour))^.Kind);
end;

procedure Characters;
const
  Samples: array[0..11] of Word = (9, 32, 36, 55, 65, 95, $E9, $142, $3A9, $436, $2014, $4E2D);
var
  Code: Word;
begin
  for Code in Samples do
    WriteLn(GetUnicodeCategory(WideChar(Code)), ' ', Ord(ToUpper(WideChar(Code))), ' ', Ord(ToLower(WideChar(Code))), ' ',
      Ord(IsLetter(WideChar(Code))), Ord(TCharacter.IsDigit(WideChar(Code))), Ord(IsWhiteSpace(WideChar(Code))),
      Ord(IsPunctuation(WideChar(Code))));
end;

begin
  TurboFiles;
  ZeroTerminated;
  Rectangles;
  Enumerations;
  Characters;
end.
