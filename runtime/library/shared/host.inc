{ The environment and the names of files, for SysUtils and Dos. }

{ Index counts from 1. }
function EnvironmentEntry(Index: Integer): string;
begin
  if (Index < 1) or (OsEnvironment(Index - 1, nil, 0) <= 0) then
    Exit('');
  SetString(Result, nil, OsEnvironment(Index - 1, nil, 0));
  OsEnvironment(Index - 1, PChar(Result), Length(Result));
end;

function EnvironmentSize: Integer;
begin
  Result := 0;
  while OsEnvironment(Result, nil, 0) >= 0 do
    Inc(Result);
end;

{ A name in the form in which the system compares it. }
function FoldedName(const Name: string): string;
begin
  Result := {$ifdef WINDOWS} UpCase(Name) {$else} Name {$endif};
end;

function EnvironmentValue(const Name: string): string;
var
  Index: Integer;
begin
  for Index := 1 to EnvironmentSize do
  begin
    Result := EnvironmentEntry(Index);
    if FoldedName(Copy(Result, 1, Length(Name) + 1)) = FoldedName(Name + '=') then
      Exit(Copy(Result, Length(Name) + 2, Length(Result)));
  end;
  Result := '';
end;

function IsHiddenName(const Name: string): Boolean;
begin
  Result := (PChar(Name)^ = '.') and (Name <> '.') and (Name <> '..');
end;

{ Reads on to the next name that matches. }
function TryListMatch(Listing: Int64; Pattern: string; out Name: string): Boolean;
var
  Buffer: TFileNameChars;
  Count: Int64;
begin
  {$ifdef WINDOWS}
  if Pattern = '*.*' then
    Pattern := '*';
  {$endif}
  repeat
    Count := OsReadListing(Listing, PChar(@Buffer), SizeOf(Buffer));
    if Count <= 0 then
      Exit(False);
    SetString(Name, PChar(@Buffer), Count);
  until MatchesWildcard(FoldedName(Name), FoldedName(Pattern));
  Result := True;
end;

type
  TMarks = set of Char;

{ Takes the text before the first of the marks, and that mark, from Rest. }
function TakeUntil(var Rest: string; const Marks: TMarks): string;
var
  Count: SizeInt;
begin
  Count := 0;
  while (Count < Length(Rest)) and not (Rest[Count + 1] in Marks) do
    Inc(Count);
  Result := Copy(Rest, 1, Count);
  Delete(Rest, 1, Count + 1);
end;

function DriveOf(const Path: string): string;
begin
  Result := Copy(Path, 1, 2 * Ord((Length(Path) > 1) and (Path[2] in AllowDriveSeparators)));
end;

function AbsolutePath(const Path: string): string;
var
  Current: string;
begin
  GetDir(0, Current);
  if Copy(Path + '/', 1, 2) = '~/' then
    Result := EnvironmentValue('HOME') + Copy(Path, 2, Length(Path))
  else if DriveOf(Path) <> '' then
    Result := Path
  else if PChar(Path)^ in AllowDirectorySeparators then
    Result := DriveOf(Current) + Path
  else
    Result := Current + DirectorySeparator + Path;
end;

{ The absolute path, without '.', '..' and doubled separators. }
function ExpandedPath(const Path: string): string;
var
  Rest, Drive, Step, Steps: string;
  NamesFolder: Boolean;
begin
  Rest := AbsolutePath(Path);
  NamesFolder := (Rest <> '') and (Rest[Length(Rest)] in AllowDirectorySeparators);
  Drive := DriveOf(Rest);
  Delete(Rest, 1, Length(Drive));
  Steps := DirectorySeparator;
  while Rest <> '' do
  begin
    Step := TakeUntil(Rest, AllowDirectorySeparators);
    if (Step = '..') and (Length(Steps) > 1) then
      repeat
        SetLength(Steps, Length(Steps) - 1);
      until Steps[Length(Steps)] = DirectorySeparator
    else if (Step <> '') and (Step <> '.') and (Step <> '..') then
      Steps := Steps + Step + DirectorySeparator;
  end;
  Result := Drive + Copy(Steps, 1, Length(Steps) - Ord(not NamesFolder and (Length(Steps) > 1)));
end;

{ Looks in the current folder first. Gives an empty text if no folder has the file. }
function FoundInFolders(const Name: string; Folders: string): string;
var
  Status: TOsFileStatus;
begin
  Result := Name;
  while (OsStatus(PChar(Result), Status) < 0) or Status.IsFolder do
  begin
    if Folders = '' then
      Exit('');
    Result := TakeUntil(Folders, [';', PathSeparator]);
    if (Result <> '') and not (Result[Length(Result)] in AllowDirectorySeparators) then
      Result := Result + DirectorySeparator;
    Result := Result + Name;
  end;
end;
