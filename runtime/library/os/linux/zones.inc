{ Local time on Linux: a zone file (RFC 8536), and the POSIX rule that ends it or that TZ holds. }

const
  ZoneCapacity = 1 shl 16;
  ZoneHeaderSize = 44;
  ZoneDay = 86400;

var
  IsZoneLoaded: Boolean;
  { The 64-bit part of the file: moments of change, the kind of time after each, and six bytes for each kind. }
  ZoneChanges: PByte;
  ZoneChangeCount: Int64;
  ZoneRule: PChar;

{ A signed big-endian number. }
function ZoneNumber(Bytes: PByte; Size: Int64): Int64;
var
  Index: Int64;
begin
  Result := ShortInt(Bytes[0]);
  for Index := 1 to Size - 1 do
    Result := Result * 256 + Bytes[Index];
end;

{ The size of a header and its tables, when a moment takes TimeSize bytes. }
function ZonePartSize(Header: PByte; TimeSize: Int64): Int64;

  function Count(Field: Int64): Int64;
  begin
    Result := LongWord(ZoneNumber(Header + 20 + 4 * Field, 4));
  end;

begin
  Result := ZoneHeaderSize + Count(0) + Count(1) + Count(2) * (TimeSize + 4) + Count(3) * (TimeSize + 1) +
    Count(4) * 6 + Count(5);
end;

function LoadZoneFile(Path: PChar): Boolean;
var
  Handle, Size, Second, Footer: Int64;
  Bytes: PByte;
begin
  Result := False;
  Handle := OsOpen(Path, OsOpenRead);
  if Handle < 0 then
    Exit;
  Bytes := OsAllocate(ZoneCapacity);
  Size := OsRead(Handle, Bytes, ZoneCapacity - 2);
  OsClose(Handle);
  if (Size < ZoneHeaderSize) or (CompareBytes(Bytes, PChar('TZif'), 4) <> 0) then
    Exit;
  Second := ZonePartSize(Bytes, 4);
  if Second + ZoneHeaderSize > Size then
    Exit;
  Footer := Second + ZonePartSize(Bytes + Second, 8);
  Result := Footer <= Size;
  if Result then
  begin
    ZoneChanges := Bytes + Second + ZoneHeaderSize;
    ZoneChangeCount := ZoneNumber(Bytes + Second + 32, 4);
    ZoneRule := PChar(Bytes + Footer + 1);
  end;
end;

procedure LoadZone;
const
  NameCapacity = 255;
var
  Path: array[0..NameCapacity + 31] of Char;
  Name: PChar;
  Count: Int64;
begin
  IsZoneLoaded := True;
  ZoneRule := 'UTC0';
  Name := EnvironmentValue('TZ=');
  if Name = nil then
    Name := '/etc/localtime';
  if Name^ = ':' then
    Inc(Name);
  Count := 0;
  if Name^ <> '/' then
    Count := OsGiveText('/usr/share/zoneinfo/', @Path[0], NameCapacity);
  Path[Count + Smaller(OsGiveText(Name, @Path[Count], NameCapacity), NameCapacity)] := #0;
  if not LoadZoneFile(@Path[0]) then
    ZoneRule := Name;
end;

function SkipRuleChar(var Rule: PChar; Wanted: Char): Boolean;
begin
  Result := Rule^ = Wanted;
  if Result then
    Inc(Rule);
end;

function SkipRuleName(var Rule: PChar): Boolean;
begin
  Result := Rule^ in ['<', 'A'..'Z', 'a'..'z'];
  if SkipRuleChar(Rule, '<') then
    while (Rule^ <> #0) and not SkipRuleChar(Rule, '>') do
      Inc(Rule)
  else
    while Rule^ in ['A'..'Z', 'a'..'z'] do
      Inc(Rule);
end;

{ Reads a number and the separator after it. }
function ReadRuleNumber(var Rule: PChar; Separator: Char): Int64;
begin
  Result := 0;
  while Rule^ in ['0'..'9'] do
  begin
    Result := Result * 10 + Ord(Rule^) - Ord('0');
    Inc(Rule);
  end;
  SkipRuleChar(Rule, Separator);
end;

{ Reads hours with an optional sign, minutes and seconds. }
function ReadRuleTime(var Rule: PChar): Int64;
var
  IsNegative: Boolean;
  Part: Int64;
begin
  SkipRuleChar(Rule, '+');
  IsNegative := SkipRuleChar(Rule, '-');
  Result := 0;
  for Part := 1 to 3 do
    Result := Result * 60 + ReadRuleNumber(Rule, ':');
  if IsNegative then
    Result := -Result;
end;

{ Days from the start of 1970 to the first of a month, which may be the thirteenth. }
function DaysToMonth(Year, Month: Int64): Int64;
begin
  { A year that starts in March has its leap day last. }
  if Month < 3 then
  begin
    Dec(Year);
    Inc(Month, 12);
  end;
  Result := Year * 365 + Year div 4 - Year div 100 + Year div 400 + (153 * (Month - 3) + 2) div 5 - 719468;
end;

{ Reads the day and time of a change, and gives its moment in that year by the local clock. }
function ReadRuleChange(var Rule: PChar; Year: Int64): Int64;
var
  Month, Week, Day: Int64;
begin
  SkipRuleChar(Rule, ',');
  if SkipRuleChar(Rule, 'M') then
  begin
    Month := ReadRuleNumber(Rule, '.');
    Week := ReadRuleNumber(Rule, '.');
    Day := DaysToMonth(Year, Month);
    { 1970 began on a Thursday. }
    Inc(Day, ((ReadRuleNumber(Rule, '.') - Day - 4) mod 7 + 7) mod 7 + 7 * (Week - 1));
    if Day >= DaysToMonth(Year, Month + 1) then
      Dec(Day, 7);
  end
  else if SkipRuleChar(Rule, 'J') then
  begin
    { These days are counted from 1, without the leap day. }
    Day := ReadRuleNumber(Rule, '.');
    if Day < 60 then
      Inc(Day, DaysToMonth(Year, 1) - 1)
    else
      Inc(Day, DaysToMonth(Year, 3) - 60);
  end
  else
    Day := DaysToMonth(Year, 1) + ReadRuleNumber(Rule, '.');
  Result := Day * ZoneDay + 2 * 3600;
  if SkipRuleChar(Rule, '/') then
    Result := Day * ZoneDay + ReadRuleTime(Rule);
end;

function OffsetByRule(Rule: PChar; Moment: Int64): Int64;
var
  Summer, Year, Start, Stop: Int64;
begin
  SkipRuleName(Rule);
  Result := -ReadRuleTime(Rule);
  if not SkipRuleName(Rule) then
    Exit;
  Summer := Result + 3600;
  if Rule^ in ['+', '-', '0'..'9'] then
    Summer := -ReadRuleTime(Rule);
  if Rule^ <> ',' then
    Rule := ',M3.2.0,M11.1.0';
  Year := 1971 + Moment div (365 * ZoneDay);
  while DaysToMonth(Year, 1) * ZoneDay > Moment + Result do
    Dec(Year);
  Start := ReadRuleChange(Rule, Year) - Result;
  Stop := ReadRuleChange(Rule, Year) - Summer;
  { South of the equator, summer ends before it starts. }
  if ((Moment >= Start) = (Moment < Stop)) = (Start < Stop) then
    Result := Summer;
end;

function OsLocalTimeOffset(Time: Int64): Int64;
var
  Moment, Passed, Kind: Int64;
begin
  if not IsZoneLoaded then
    LoadZone;
  Moment := Time div UnixSecond;
  Passed := ZoneChangeCount;
  while (Passed > 0) and (ZoneNumber(ZoneChanges + 8 * (Passed - 1), 8) > Moment) do
    Dec(Passed);
  if (ZoneChanges = nil) or ((Passed = ZoneChangeCount) and (ZoneRule^ > ' ')) then
    Exit(OffsetByRule(ZoneRule, Moment));
  Kind := 0;
  if Passed > 0 then
    Kind := ZoneChanges[8 * ZoneChangeCount + Passed - 1];
  Result := ZoneNumber(ZoneChanges + 9 * ZoneChangeCount + 6 * Kind, 4);
end;
