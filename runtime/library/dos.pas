{ Turbo Pascal's routines for dates, paths, searches and the environment. }
unit Dos;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

const
  ReadOnly = $01;
  Hidden = $02;
  SysFile = $04;
  VolumeID = $08;
  Directory = $10;
  Archive = $20;
  AnyFile = $3F;

type
  ComStr = ShortString;
  PathStr = ShortString;
  DirStr = ShortString;
  NameStr = ShortString;
  ExtStr = ShortString;

  DateTime = packed record
    Year, Month, Day, Hour, Min, Sec: Word;
  end;

  SearchRec = record
    Attr: Byte;
    Time: LongInt;
    Size: Int64;
    Name: ShortString;
    { The state of the search, for FindNext alone. }
    SearchFolder, SearchPattern: ShortString;
    SearchAttr: Byte;
    SearchListing: Int64;
    IsSearching: Boolean;
  end;

var
  DosError: SmallInt;

procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
procedure GetTime(var Hour, Minute, Second, Sec100: Word);
function GetMsCount: Int64;
procedure PackTime(const Parts: DateTime; var Time: LongInt);
procedure UnpackTime(Time: LongInt; var Parts: DateTime);
function EnvCount: LongInt;
function EnvStr(Index: LongInt): ShortString;
function GetEnv(const Name: ShortString): ShortString;
function FExpand(const Path: PathStr): PathStr;
function FSearch(const Name: PathStr; const Folders: ShortString): PathStr;
procedure FSplit(Path: PathStr; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
procedure FindClose(var Search: SearchRec);
procedure FindNext(var Search: SearchRec);
procedure FindFirst(const Path: PathStr; Attr: Word; var Search: SearchRec);
procedure GetFAttr(var F; var Attr: Word);
procedure GetFTime(var F; var Time: LongInt);

implementation

{$I shared/calendar.inc}
{$I shared/wildcards.inc}
{$I shared/host.inc}

const
  NoMoreFiles = 18;
  MSecsPerDay = 86400000;

function LocalParts(MSecs: Int64): DateTime;
begin
  SplitDays(MSecs div MSecsPerDay, Result.Year, Result.Month, Result.Day);
  Result.Hour := MSecs div 3600000 mod 24;
  Result.Min := MSecs div 60000 mod 60;
  Result.Sec := MSecs div 1000 mod 60;
end;

procedure GetDate(var Year, Month, Day, DayOfWeek: Word);
const
  FirstWeekDay = 4; { 1970 began on a Thursday }
var
  Days: Int64;
begin
  Days := LocalMSecs(OsTime) div MSecsPerDay;
  SplitDays(Days, Year, Month, Day);
  DayOfWeek := (Days + FirstWeekDay) mod 7;
end;

procedure GetTime(var Hour, Minute, Second, Sec100: Word);
var
  MSecs: Int64;
  Parts: DateTime;
begin
  MSecs := LocalMSecs(OsTime);
  Parts := LocalParts(MSecs);
  Hour := Parts.Hour;
  Minute := Parts.Min;
  Second := Parts.Sec;
  Sec100 := MSecs div 10 mod 100;
end;

function GetMsCount: Int64;
begin
  Result := OsTime div NanosecondsPerMSec;
end;

procedure PackTime(const Parts: DateTime; var Time: LongInt);
begin
  with Parts do
    Time := LongInt((Year - 1980) shl 25 + Month shl 21 + Day shl 16 + Hour shl 11 + Min shl 5 + Sec div 2);
end;

procedure UnpackTime(Time: LongInt; var Parts: DateTime);
begin
  Parts.Year := Time shr 25 + 1980;
  Parts.Month := Time shr 21 and 15;
  Parts.Day := Time shr 16 and 31;
  Parts.Hour := Time shr 11 and 31;
  Parts.Min := Time shr 5 and 63;
  Parts.Sec := Time and 31 * 2;
end;

function EnvCount: LongInt;
begin
  Result := EnvironmentSize;
end;

function EnvStr(Index: LongInt): ShortString;
begin
  Result := EnvironmentEntry(Index);
end;

function GetEnv(const Name: ShortString): ShortString;
begin
  Result := EnvironmentValue(Name);
end;

function FExpand(const Path: PathStr): PathStr;
begin
  Result := ExpandedPath(Path);
end;

function FSearch(const Name: PathStr; const Folders: ShortString): PathStr;
begin
  Result := FoundInFolders(Name, Folders);
end;

procedure FSplit(Path: PathStr; var Dir: DirStr; var Name: NameStr; var Ext: ExtStr);
var
  Start, Dot: Integer;
begin
  Start := Length(Path);
  while (Start > Length(DriveOf(Path))) and not (Path[Start] in AllowDirectorySeparators) do
    Dec(Start);
  Dot := Length(Path);
  while (Dot > Start) and (Path[Dot] <> '.') do
    Dec(Dot);
  if Dot = Start then
    Dot := Length(Path) + 1;
  Dir := Copy(Path, 1, Start);
  Name := Copy(Path, Start + 1, Dot - Start - 1);
  Ext := Copy(Path, Dot, Length(Path));
end;

{ Fills in the public part of the record. }
function TryDescribe(const Folder, Name: string; var Search: SearchRec): Boolean;
var
  Status: TOsFileStatus;
begin
  Result := OsStatus(PChar(Folder + Name), Status) >= 0;
  if not Result then
    Exit;
  Search.Name := Name;
  Search.Size := Status.Size;
  Search.Attr := Directory * Ord(Status.IsFolder) + ReadOnly * Ord(Status.IsReadOnly) +
    Hidden * Ord(IsHiddenName(Name));
  PackTime(LocalParts(LocalMSecs(Status.Modified)), Search.Time);
end;

procedure FindClose(var Search: SearchRec);
begin
  if Search.IsSearching then
    OsCloseListing(Search.SearchListing);
  Search.IsSearching := False;
end;

procedure FindNext(var Search: SearchRec);
var
  Name: string;
begin
  DosError := 0;
  while Search.IsSearching and TryListMatch(Search.SearchListing, Search.SearchPattern, Name) do
    if TryDescribe(Search.SearchFolder, Name, Search) and
      (Search.Attr and not Search.SearchAttr and (Hidden or Directory) = 0) then
      Exit;
  FindClose(Search);
  DosError := NoMoreFiles;
end;

procedure FindFirst(const Path: PathStr; Attr: Word; var Search: SearchRec);
var
  Ext: ExtStr;
begin
  FSplit(Path, Search.SearchFolder, Search.SearchPattern, Ext);
  Search.SearchPattern := Search.SearchPattern + Ext;
  Search.SearchAttr := Attr;
  Search.SearchListing := OsOpenListing(PChar(AnsiString(Search.SearchFolder) + '.'));
  Search.IsSearching := Search.SearchListing >= 0;
  FindNext(Search);
end;

{ F is a file variable of any kind. }
function Described(var F): SearchRec;
begin
  Result := Default(SearchRec);
  DosError := OsErrorPathNotFound * Ord(not TryDescribe('', PChar(@FileRec(F).Name), Result));
end;

procedure GetFAttr(var F; var Attr: Word);
begin
  Attr := Described(F).Attr;
end;

procedure GetFTime(var F; var Time: LongInt);
begin
  Time := Described(F).Time;
end;

end.
