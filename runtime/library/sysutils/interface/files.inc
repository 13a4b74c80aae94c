{ Paths, files and folders. A file date counts seconds since 1970 began, in UTC. }

const
  PathDelim = DirectorySeparator;
  DriveDelim = DriveSeparator;
  PathSep = PathSeparator;
  MAX_PATH = 4096;

  faReadOnly = $01;
  faHidden = $02;
  faSysFile = $04;
  faVolumeId = $08;
  faDirectory = $10;
  faArchive = $20;
  faNormal = $80;
  faSymLink = $400;
  faAnyFile = $1FF;

  fmOpenRead = $00;
  fmOpenWrite = $01;
  fmOpenReadWrite = $02;
  fmShareCompat = $00;
  fmShareExclusive = $10;
  fmShareDenyWrite = $20;
  fmShareDenyRead = $30;
  fmShareDenyNone = $40;

  fsFromBeginning = 0;
  fsFromCurrent = 1;
  fsFromEnd = 2;
  feInvalidHandle = THandle(-1);

type
  TSearchRec = record
  private
    FFolder, FPattern: string;
    FListing: Int64;
    FListingOpen: Boolean;
    function GetTimeStamp: TDateTime;
  public
    Time: LongInt;
    Size: Int64;
    Attr, ExcludeAttr: LongInt;
    Name: string;
    property TimeStamp: TDateTime read GetTimeStamp;
  end;

  TRawByteSearchRec = TSearchRec;

function ExtractFilePath(const Path: string): string;
function ExtractFileDir(const Path: string): string;
function ExtractFileDrive(const Path: string): string;
function ExtractFileName(const Path: string): string;
function ExtractFileExt(const Path: string): string;
function ChangeFileExt(const Path, Extension: string): string;
function ExpandFileName(const Path: string): string;
function ExtractRelativePath(const Base, Target: string): string;
function IsPathDelimiter(const Path: string; Index: Integer): Boolean;
function IncludeTrailingPathDelimiter(const Path: string): string;
function ExcludeTrailingPathDelimiter(const Path: string): string;
function IncludeTrailingBackslash(const Path: string): string;
function ExcludeTrailingBackslash(const Path: string): string;
function IncludeLeadingPathDelimiter(const Path: string): string;
function ExcludeLeadingPathDelimiter(const Path: string): string;
function ConcatPaths(const Paths: array of string): string;
function SetDirSeparators(const Path: string): string;
procedure DoDirSeparators(var Path: string);
function AnsiCompareFileName(const Left, Right: string): Integer;
function SameFileName(const Left, Right: string): Boolean;

function FileOpen(const Path: string; Mode: Integer): THandle;
function FileCreate(const Path: string; Rights: Integer = 0): THandle;
function FileRead(Handle: THandle; out Buffer; Count: LongInt): LongInt;
function FileWrite(Handle: THandle; const Buffer; Count: LongInt): LongInt;
function FileSeek(Handle: THandle; Offset: Int64; Origin: LongInt): Int64;
function FileTruncate(Handle: THandle; Size: Int64): Boolean;
procedure FileClose(Handle: THandle);
function FileExists(const Path: string; FollowLink: Boolean = True): Boolean;
function DirectoryExists(const Path: string; FollowLink: Boolean = True): Boolean;
function FileAge(const Path: string): LongInt; overload;
function FileAge(const Path: string; out Modified: TDateTime): Boolean; overload;
function FileGetAttr(const Path: string): LongInt;
function FileIsReadOnly(const Path: string): Boolean;
function FileSearch(const Name, Folders: string): string;
function GetFileAsString(const Path: string): string;
function GetFileContents(const Path: string): TBytes;
function DeleteFile(const Path: string): Boolean;
function RenameFile(const OldPath, NewPath: string): Boolean;
function CreateDir(const Path: string): Boolean;
function RemoveDir(const Path: string): Boolean;
function ForceDirectories(const Path: string): Boolean;
function GetCurrentDir: string;
function SetCurrentDir(const Path: string): Boolean;
function GetTempDir(Global: Boolean = False): string;
function GetTempFileName(const Folder: string = ''; const Prefix: string = ''): string;
function GetUserDir: string;
function FindFirst(const Path: string; Attributes: LongInt; out Search: TSearchRec): LongInt;
function FindNext(var Search: TSearchRec): LongInt;
procedure FindClose(var Search: TSearchRec);
