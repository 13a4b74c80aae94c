{ What the library uses of kernel32, and the conversions between its UTF-16 and our UTF-8. }

const
  INVALID_HANDLE_VALUE = -1;
  { The longest path, command line or variable that Windows allows, with its terminator. }
  WindowsTextCapacity = 32768;
  { The start of 1970, in the steps of 100 ns that Windows counts from the start of 1601. }
  WindowsEpoch = 116444736000000000;

type
  PWindowsText = ^Word;
  TWindowsText = array[0..WindowsTextCapacity - 1] of Word;

  TWindowsAttributes = packed record
    Flags: LongWord;
    Created, Accessed, Modified: Int64;
    SizeHigh, SizeLow: LongWord;
  end;

function WinLastError: LongWord; cdecl; external 'kernel32' name 'GetLastError';
function WinToWide(CodePage, Flags: Int64; Source: PChar; Count: Int64; Target: Pointer; Capacity: Int64): LongInt;
  cdecl; external 'kernel32' name 'MultiByteToWideChar';
function WinFromWide(CodePage, Flags: Int64; Source: Pointer; Count: Int64; Target: PChar; Capacity: Int64;
  Substitute, WasUsed: Pointer): LongInt; cdecl; external 'kernel32' name 'WideCharToMultiByte';

function WinStandardHandle(Number: Int64): Int64; cdecl; external 'kernel32' name 'GetStdHandle';
function WinOpen(Path: Pointer; Access, Sharing, Security, Disposition, Flags, Template: Int64): Int64; cdecl;
  external 'kernel32' name 'CreateFileW';
function WinClose(Handle: Int64): LongInt; cdecl; external 'kernel32' name 'CloseHandle';
function WinRead(Handle: Int64; Buffer: Pointer; Count: Int64; out Done: LongWord; Overlapped: Pointer): LongInt; cdecl;
  external 'kernel32' name 'ReadFile';
function WinWrite(Handle: Int64; Buffer: Pointer; Count: Int64; out Done: LongWord; Overlapped: Pointer): LongInt;
  cdecl; external 'kernel32' name 'WriteFile';
function WinSeek(Handle, Offset: Int64; out Position: Int64; Origin: Int64): LongInt; cdecl;
  external 'kernel32' name 'SetFilePointerEx';
function WinSetInformation(Handle, Kind: Int64; Information: Pointer; Size: Int64): LongInt; cdecl;
  external 'kernel32' name 'SetFileInformationByHandle';
function WinFileType(Handle: Int64): LongWord; cdecl; external 'kernel32' name 'GetFileType';
function WinTemporaryFolder(Capacity: Int64; Path: Pointer): LongWord; cdecl; external 'kernel32' name 'GetTempPathW';
function WinTemporaryName(Folder, Prefix: Pointer; Number: Int64; Path: Pointer): LongWord; cdecl;
  external 'kernel32' name 'GetTempFileNameW';
function WinAttributes(Path: Pointer; Level: Int64; out Attributes: TWindowsAttributes): LongInt; cdecl;
  external 'kernel32' name 'GetFileAttributesExW';
function WinDelete(Path: Pointer): LongInt; cdecl; external 'kernel32' name 'DeleteFileW';
function WinRename(OldPath, NewPath: Pointer; Flags: Int64): LongInt; cdecl; external 'kernel32' name 'MoveFileExW';
function WinCreateFolder(Path, Security: Pointer): LongInt; cdecl; external 'kernel32' name 'CreateDirectoryW';
function WinRemoveFolder(Path: Pointer): LongInt; cdecl; external 'kernel32' name 'RemoveDirectoryW';
function WinChangeFolder(Path: Pointer): LongInt; cdecl; external 'kernel32' name 'SetCurrentDirectoryW';
function WinCurrentFolder(Capacity: Int64; Path: Pointer): LongWord; cdecl;
  external 'kernel32' name 'GetCurrentDirectoryW';
function WinFindFirst(Pattern, Found: Pointer): Int64; cdecl; external 'kernel32' name 'FindFirstFileW';
function WinFindNext(Search: Int64; Found: Pointer): LongInt; cdecl; external 'kernel32' name 'FindNextFileW';
procedure WinFindClose(Search: Int64); cdecl; external 'kernel32' name 'FindClose';

function WinCommandLine: PWindowsText; cdecl; external 'kernel32' name 'GetCommandLineW';
function WinProgramPath(Module: Int64; Path: Pointer; Capacity: Int64): LongWord; cdecl;
  external 'kernel32' name 'GetModuleFileNameW';
function WinEnvironment: PWindowsText; cdecl; external 'kernel32' name 'GetEnvironmentStringsW';
procedure WinTime(out Time: Int64); cdecl; external 'kernel32' name 'GetSystemTimeAsFileTime';
procedure WinCounter(out Count: Int64); cdecl; external 'kernel32' name 'QueryPerformanceCounter';
procedure WinFrequency(out Frequency: Int64); cdecl; external 'kernel32' name 'QueryPerformanceFrequency';
function WinSplitTime(var Time: Int64; Parts: Pointer): LongInt; cdecl; external 'kernel32' name 'FileTimeToSystemTime';
function WinJoinTime(Parts: Pointer; out Time: Int64): LongInt; cdecl; external 'kernel32' name 'SystemTimeToFileTime';
function WinLocalTime(Zone, Parts, LocalParts: Pointer): LongInt; cdecl;
  external 'kernel32' name 'SystemTimeToTzSpecificLocalTime';
procedure WinSleep(Milliseconds: Int64); cdecl; external 'kernel32' name 'Sleep';
function WinAllocate(Address, Size, Kind, Protection: Int64): Pointer; cdecl; external 'kernel32' name 'VirtualAlloc';
procedure WinFree(Address: Pointer; Size, Kind: Int64); cdecl; external 'kernel32' name 'VirtualFree';
procedure WinHandleFaults(IsFirst: Int64; Handler: Pointer); cdecl;
  external 'kernel32' name 'AddVectoredExceptionHandler';
procedure WinGuaranteeStack(var Size: LongWord); cdecl; external 'kernel32' name 'SetThreadStackGuarantee';
procedure WinStackLimits(out Bottom, Top: Int64); cdecl; external 'kernel32' name 'GetCurrentThreadStackLimits';
procedure WinExit(Status: Int64); cdecl; external 'kernel32' name 'ExitProcess';

function WinConsoleMode(Handle: Int64; out Mode: LongWord): LongInt; cdecl; external 'kernel32' name 'GetConsoleMode';
procedure WinSetConsoleMode(Handle, Mode: Int64); cdecl; external 'kernel32' name 'SetConsoleMode';
function WinScreen(Handle: Int64; Information: Pointer): LongInt; cdecl;
  external 'kernel32' name 'GetConsoleScreenBufferInfo';
function WinOutputCodePage: LongWord; cdecl; external 'kernel32' name 'GetConsoleOutputCP';
procedure WinSetOutputCodePage(CodePage: Int64); cdecl; external 'kernel32' name 'SetConsoleOutputCP';
procedure WinHandleInterrupts(Handler: Pointer; Add: Int64); cdecl; external 'kernel32' name 'SetConsoleCtrlHandler';
function WinReadConsole(Handle: Int64; Buffer: Pointer; Count: Int64; out Done: LongWord; Control: Pointer): LongInt;
  cdecl; external 'kernel32' name 'ReadConsoleW';
function WinPeekEvents(Handle: Int64; Events: Pointer; Count: Int64; out Done: LongWord): LongInt; cdecl;
  external 'kernel32' name 'PeekConsoleInputW';
procedure WinTakeEvents(Handle: Int64; Events: Pointer; Count: Int64; out Done: LongWord); cdecl;
  external 'kernel32' name 'ReadConsoleInputW';
function WinPeekPipe(Handle, Buffer, Capacity, Done: Int64; out Available: LongWord; Left: Int64): LongInt; cdecl;
  external 'kernel32' name 'PeekNamedPipe';

{ A path that is too long becomes empty, which names nothing. }
function WidePath(Path: PChar; out Wide: TWindowsText): PWindowsText;
begin
  Result := @Wide[0];
  if WinToWide(CP_UTF8, 0, Path, -1, Result, WindowsTextCapacity) = 0 then
    Result^ := 0;
end;

function GiveWideText(Wide: Pointer; Buffer: PChar; Capacity: Int64): Int64;
var
  Narrow: array[0..3 * WindowsTextCapacity] of Char;
begin
  if WinFromWide(CP_UTF8, 0, Wide, -1, @Narrow[0], SizeOf(Narrow), nil, nil) = 0 then
    Narrow[0] := #0;
  Result := OsGiveText(@Narrow[0], Buffer, Capacity);
end;

{ 0 for the result of a call that succeeded, and otherwise minus one of the OsError numbers. }
function FromWindows(Outcome: Int64): Int64;
const
  ERROR_INVALID_DRIVE = 15;
  ERROR_DISK_FULL = 112;
  ERROR_INVALID_NAME = 123;
  ERROR_FILENAME_EXCED_RANGE = 206;
  ERROR_DIRECTORY = 267;
begin
  if Outcome <> 0 then
    Exit(0);
  Result := WinLastError;
  case Result of
    OsErrorNotFound..OsErrorBadHandle: Result := -Result;
    ERROR_INVALID_NAME: Result := -OsErrorNotFound;
    ERROR_INVALID_DRIVE, ERROR_FILENAME_EXCED_RANGE, ERROR_DIRECTORY: Result := -OsErrorPathNotFound;
    ERROR_DISK_FULL: Result := -OsErrorWrite;
  else
    Result := -OsErrorAccessDenied;
  end;
end;

function FromWindowsTime(Time: Int64): Int64;
begin
  Result := (Time - WindowsEpoch) * 100;
end;
