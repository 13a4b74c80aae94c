{ Paths as text. Both kinds of slash separate folders, on every system. }

function IsPathMark(Character: Char): Boolean;
begin
  Result := (Character in AllowDirectorySeparators) or (Character in AllowDriveSeparators);
end;

{ How many characters come before the file's name. }
function FolderLength(const Path: string): SizeInt;
begin
  Result := Length(Path);
  while (Result > 0) and not IsPathMark(Path[Result]) do
    Dec(Result);
end;

function ExtractFilePath(const Path: string): string;
begin
  Result := Copy(Path, 1, FolderLength(Path));
end;

function ExtractFileDir(const Path: string): string;
begin
  Result := ExtractFilePath(Path);
  if (Length(Result) > 1) and not IsPathMark(Result[Length(Result) - 1]) then
    Result := ExcludeTrailingPathDelimiter(Result);
end;

function ExtractFileDrive(const Path: string): string;
begin
  Result := DriveOf(Path);
end;

function ExtractFileName(const Path: string): string;
begin
  Result := Path.Substring(FolderLength(Path));
end;

{ A dot at the start of a name hides the file, and begins no extension. }
function ExtractFileExt(const Path: string): string;
var
  Dot: SizeInt;
begin
  Dot := LastDelimiter('.', Path);
  if Dot > FolderLength(Path) + 1 then
    Result := Path.Substring(Dot - 1)
  else
    Result := '';
end;

function ChangeFileExt(const Path, Extension: string): string;
begin
  Result := Copy(Path, 1, Length(Path) - Length(ExtractFileExt(Path))) + Extension;
end;

function ExpandFileName(const Path: string): string;
begin
  Result := ExpandedPath(Path);
end;

function PathSteps(const Path: string): TStringArray;
begin
  Result := Path.Split(['/', '\'], TStringSplitOptions.ExcludeEmpty);
end;

function ExtractRelativePath(const Base, Target: string): string;
var
  From, Down: TStringArray;
  Shared, Index: SizeInt;
begin
  if not SameFileName(ExtractFileDrive(Base), ExtractFileDrive(Target)) then
    Exit(Target);
  From := PathSteps(ExtractFilePath(Base));
  Down := PathSteps(ExtractFilePath(Target));
  Shared := 0;
  while (Shared < Smaller(Length(From), Length(Down))) and SameFileName(From[Shared], Down[Shared]) do
    Inc(Shared);
  Result := '';
  for Index := Shared to High(From) do
    Result := Result + '..' + PathDelim;
  for Index := Shared to High(Down) do
    Result := Result + Down[Index] + PathDelim;
  Result := Result + ExtractFileName(Target);
end;

function IsPathDelimiter(const Path: string; Index: Integer): Boolean;
begin
  Result := (Index >= 1) and (Index <= Length(Path)) and (Path[Index] in AllowDirectorySeparators);
end;

function IncludeTrailingPathDelimiter(const Path: string): string;
begin
  Result := Path + StringOfChar(PathDelim, Ord(not IsPathDelimiter(Path, Length(Path))));
end;

function ExcludeTrailingPathDelimiter(const Path: string): string;
begin
  Result := Copy(Path, 1, Length(Path) - Ord(IsPathDelimiter(Path, Length(Path))));
end;

function IncludeTrailingBackslash(const Path: string): string;
begin
  Result := IncludeTrailingPathDelimiter(Path);
end;

function ExcludeTrailingBackslash(const Path: string): string;
begin
  Result := ExcludeTrailingPathDelimiter(Path);
end;

function IncludeLeadingPathDelimiter(const Path: string): string;
begin
  Result := StringOfChar(PathDelim, Ord(not IsPathDelimiter(Path, 1))) + Path;
end;

function ExcludeLeadingPathDelimiter(const Path: string): string;
begin
  Result := Path.Substring(Ord(IsPathDelimiter(Path, 1)));
end;

function ConcatPaths(const Paths: array of string): string;
var
  Index: SizeInt;
begin
  Result := '';
  for Index := 0 to High(Paths) do
    if Index = 0 then
      Result := Paths[0]
    else
      Result := IncludeTrailingPathDelimiter(Result) + ExcludeLeadingPathDelimiter(Paths[Index]);
end;

function SetDirSeparators(const Path: string): string;
begin
  Result := Path.Replace('/', PathDelim).Replace('\', PathDelim);
end;

procedure DoDirSeparators(var Path: string);
begin
  Path := SetDirSeparators(Path);
end;

function AnsiCompareFileName(const Left, Right: string): Integer;
begin
  Result := string.Compare(Left, Right, not FileNameCaseSensitive);
end;

function SameFileName(const Left, Right: string): Boolean;
begin
  Result := AnsiCompareFileName(Left, Right) = 0;
end;
