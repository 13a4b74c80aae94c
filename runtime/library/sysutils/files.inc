{ Files by handle, folders and searches. }

var
  LastOSError: Integer;

{ Passes on the result of a primitive, but as -1 for an error, which it notes. }
function Noted(Outcome: Int64): Int64;
begin
  if Outcome < 0 then
    LastOSError := -Outcome;
  Result := Larger(Outcome, -1);
end;

function GetLastOSError: Integer;
begin
  Result := LastOSError;
end;

function SysErrorMessage(Code: Integer): string;
begin
  case Code of
    0: Result := 'Success';
    OsErrorNotFound, OsErrorPathNotFound: Result := 'No such file or directory';
    OsErrorTooManyFiles: Result := 'Too many open files';
    OsErrorAccessDenied: Result := 'Permission denied';
    OsErrorBadHandle: Result := 'Bad file number';
    OsErrorRead, OsErrorWrite: Result := 'I/O error';
  else
    Result := 'Unknown Error (' + IntToStr(Code) + ')';
  end;
end;

procedure RaiseLastOSError;
var
  Error: EOSError;
begin
  Error := EOSError.Create('System error, (OS Code ' + IntToStr(LastOSError) + '):' + LineEnding +
    SysErrorMessage(LastOSError));
  Error.ErrorCode := LastOSError;
  raise Error;
end;

function FileOpen(const Path: string; Mode: Integer): THandle;
const
  Flags: array[0..3] of Byte = (OsOpenRead, OsOpenWrite, OsOpenRead or OsOpenWrite, OsOpenRead);
begin
  Result := Noted(OsOpen(PChar(Path), Flags[Mode and 3]));
end;

function FileCreate(const Path: string; Rights: Integer): THandle;
begin
  Result := Noted(OsOpen(PChar(Path), OsOpenRead or OsOpenWrite or OsOpenCreate or OsOpenTruncate));
end;

function FileRead(Handle: THandle; out Buffer; Count: LongInt): LongInt;
begin
  Result := Noted(OsRead(Handle, @Buffer, Larger(Count, 0)));
end;

function FileWrite(Handle: THandle; const Buffer; Count: LongInt): LongInt;
begin
  Result := Noted(OsWrite(Handle, @Buffer, Larger(Count, 0)));
end;

function FileSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
begin
  Result := Noted(OsSeek(Handle, Offset, Origin));
end;

function FileTruncate(Handle: THandle; Size: Int64): Boolean;
begin
  Result := Noted(OsTruncate(Handle, Size)) >= 0;
end;

procedure FileClose(Handle: THandle);
begin
  Noted(OsClose(Handle));
end;

function TryGetStatus(const Path: string; out Status: TOsFileStatus): Boolean;
begin
  Result := Noted(OsStatus(PChar(Path), Status)) >= 0;
end;

function FileExists(const Path: string; FollowLink: Boolean): Boolean;
var
  Status: TOsFileStatus;
begin
  Result := TryGetStatus(Path, Status) and not Status.IsFolder;
end;

function DirectoryExists(const Path: string; FollowLink: Boolean): Boolean;
var
  Status: TOsFileStatus;
begin
  Result := TryGetStatus(Path, Status) and Status.IsFolder;
end;

function FileAge(const Path: string): LongInt;
var
  Status: TOsFileStatus;
begin
  if not TryGetStatus(Path, Status) or Status.IsFolder then
    Exit(-1);
  Result := Status.Modified div NanosecondsPerSecond;
end;

function FileAge(const Path: string; out Modified: TDateTime): Boolean;
var
  Age: LongInt;
begin
  Age := FileAge(Path);
  Modified := FileDateToDateTime(Age);
  Result := Age <> -1;
end;

function AttributesOf(const Name: string; const Status: TOsFileStatus): LongInt;
begin
  Result := faArchive + faDirectory * Ord(Status.IsFolder) + faReadOnly * Ord(Status.IsReadOnly);
  Inc(Result, faHidden * Ord(IsHiddenName(Name)));
end;

function FileGetAttr(const Path: string): LongInt;
var
  Status: TOsFileStatus;
begin
  if not TryGetStatus(Path, Status) then
    Exit(-1);
  Result := AttributesOf(ExtractFileName(Path), Status);
end;

function FileIsReadOnly(const Path: string): Boolean;
begin
  Result := FileGetAttr(Path) and faReadOnly <> 0;
end;

function FileSearch(const Name, Folders: string): string;
begin
  Result := FoundInFolders(Name, Folders);
end;

function GetFileAsString(const Path: string): string;
const
  Chunk = 65536;
var
  Handle: THandle;
  Used, Count: SizeInt;
  Contents: string;
begin
  Handle := FileOpen(Path, fmOpenRead);
  if Handle = feInvalidHandle then
    raise EFileNotFoundException.Create('Unable to open file "' + Path + '": ' + SysErrorMessage(LastOSError));
  Used := 0;
  repeat
    Count := FileRead(Handle, Reserve(Contents, Used, Chunk)^, Chunk);
    Dec(Used, Chunk - Count);
  until Count <= 0;
  OsClose(Handle);
  if Count < 0 then
    RaiseLastOSError;
  Result := Copy(Contents, 1, Used);
end;

function GetFileContents(const Path: string): TBytes;
begin
  Result := BytesOf(GetFileAsString(Path));
end;

function DeleteFile(const Path: string): Boolean;
begin
  Result := Noted(OsDelete(PChar(Path))) >= 0;
end;

function RenameFile(const OldPath, NewPath: string): Boolean;
begin
  Result := Noted(OsRename(PChar(OldPath), PChar(NewPath))) >= 0;
end;

function CreateDir(const Path: string): Boolean;
begin
  Result := Noted(OsCreateFolder(PChar(Path))) >= 0;
end;

function RemoveDir(const Path: string): Boolean;
begin
  Result := Noted(OsRemoveFolder(PChar(Path))) >= 0;
end;

function ForceDirectories(const Path: string): Boolean;
var
  Parent: string;
begin
  if DirectoryExists(Path) then
    Exit(True);
  Parent := ExtractFileDir(Path);
  if (Parent <> '') and (Parent <> Path) and not ForceDirectories(Parent) then
    Exit(False);
  Result := DirectoryExists(Path) or CreateDir(Path);
end;

function GetCurrentDir: string;
begin
  Result := '';
  GetDir(0, Result);
end;

function SetCurrentDir(const Path: string): Boolean;
begin
  Result := Noted(OsChangeFolder(PChar(Path))) >= 0;
end;

function FolderInEnvironment(const Names: array of string; const Fallback: string): string;
var
  Name: string;
begin
  for Name in Names do
    if GetEnvironmentVariable(Name) <> '' then
      Exit(IncludeTrailingPathDelimiter(GetEnvironmentVariable(Name)));
  Result := Fallback;
end;

function GetTempDir(Global: Boolean): string;
begin
  Result := FolderInEnvironment(['TEMP', 'TMP', 'TMPDIR'], '/tmp/');
end;

function GetUserDir: string;
begin
  Result := FolderInEnvironment(['HOME', 'USERPROFILE'], GetTempDir);
end;

function GetTempFileName(const Folder, Prefix: string): string;
var
  Stem: string;
  Number: Integer;
begin
  Stem := IncludeTrailingPathDelimiter(BoolToStr(Folder = '', GetTempDir, Folder)) +
    BoolToStr(Prefix = '', 'TMP', Prefix);
  Number := 0;
  repeat
    Result := Stem + IntToStr(Number).PadLeft(5, '0') + '.tmp';
    Inc(Number);
  until FileGetAttr(Result) = -1;
end;

function TSearchRec.GetTimeStamp: TDateTime;
begin
  Result := FileDateToDateTime(Time);
end;

{ Fills in the record if the file exists and has no attribute that the search leaves out. }
function TryAccept(var Search: TSearchRec; const Name: string): Boolean;
var
  Status: TOsFileStatus;
begin
  Result := TryGetStatus(Search.FFolder + Name, Status) and (AttributesOf(Name, Status) and Search.ExcludeAttr = 0);
  if not Result then
    Exit;
  Search.Name := Name;
  Search.Attr := AttributesOf(Name, Status);
  Search.Size := Status.Size;
  Search.Time := Status.Modified div NanosecondsPerSecond;
end;

function FindFirst(const Path: string; Attributes: LongInt; out Search: TSearchRec): LongInt;
begin
  Search := Default(TSearchRec);
  Search.FFolder := ExtractFilePath(Path);
  Search.FPattern := ExtractFileName(Path);
  Search.ExcludeAttr := not Attributes and (faHidden or faSysFile or faDirectory);
  if Search.FPattern.IndexOfAny(['*', '?']) < 0 then
    Exit(-Ord(not TryAccept(Search, Search.FPattern)));
  Search.FListing := Noted(OsOpenListing(PChar(Search.FFolder + '.')));
  Search.FListingOpen := Search.FListing >= 0;
  Result := FindNext(Search);
end;

function FindNext(var Search: TSearchRec): LongInt;
var
  Name: string;
begin
  while Search.FListingOpen and TryListMatch(Search.FListing, Search.FPattern, Name) do
    if TryAccept(Search, Name) then
      Exit(0);
  FindClose(Search);
  Result := -1;
end;

procedure FindClose(var Search: TSearchRec);
begin
  if Search.FListingOpen then
    OsCloseListing(Search.FListing);
  Search.FListingOpen := False;
end;
