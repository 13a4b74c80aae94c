{ The operating-system primitives: all that the library asks of a target or of the P-machine.

  A negative result is minus one of the OsError numbers. A primitive that a signal interrupts starts again.
  Paths are zero-terminated bytes, UTF-8 on Windows. Times are nanoseconds since 1970 began, in UTC. }

const
  { These are the numbers that IOResult gives. }
  OsErrorNotFound = 2;
  OsErrorPathNotFound = 3;
  OsErrorTooManyFiles = 4;
  OsErrorAccessDenied = 5;
  OsErrorBadHandle = 6;
  OsErrorRead = 100;
  OsErrorWrite = 101;

  OsOpenRead = 1;
  OsOpenWrite = 2;
  OsOpenCreate = 4;
  OsOpenTruncate = 8;
  OsOpenAppend = 16;
  OsOpenExclusive = 32;

type
  TOsFileStatus = record
    Size, Modified: Int64;
    IsFolder, IsReadOnly: Boolean;
  end;

{ Stream 0 is input, 1 output and 2 error. }
function OsStandardHandle(Stream: Int64): Int64;
{ Opening a folder is OsErrorAccessDenied. }
function OsOpen(Path: PChar; Flags: Int64): Int64;
{ Opens a new, empty file for reading and writing, of which nothing is left once it is closed. }
function OsOpenTemporary: Int64;
function OsClose(Handle: Int64): Int64;
{ May read fewer bytes than Count; 0 means the end of the file. }
function OsRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
{ Writes all the bytes and gives Count, or fails. }
function OsWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
{ Origin 0 is the start, 1 the current position and 2 the end. Gives the new position. }
function OsSeek(Handle, Offset, Origin: Int64): Int64;
function OsTruncate(Handle, Size: Int64): Int64;

function OsStatus(Path: PChar; out Status: TOsFileStatus): Int64;
function OsDelete(Path: PChar): Int64;
function OsRename(OldPath, NewPath: PChar): Int64;
function OsCreateFolder(Path: PChar): Int64;
function OsRemoveFolder(Path: PChar): Int64;
function OsChangeFolder(Path: PChar): Int64;
function OsOpenListing(Path: PChar): Int64;
procedure OsCloseListing(Listing: Int64);

{ These four give the length of a text, and copy as much of it as fits in Capacity, with no terminator. }
function OsCurrentFolder(Buffer: PChar; Capacity: Int64): Int64;
{ The next name, with '.' and '..' among them; 0 after the last. 1024 bytes hold any name. }
function OsReadListing(Listing: Int64; Buffer: PChar; Capacity: Int64): Int64;
{ Argument 0 is the program, by its full path where that is known, and -1 the name that it was called by. Past the
  last one the result is negative. }
function OsArgument(Index: Int64; Buffer: PChar; Capacity: Int64): Int64;
{ NAME=VALUE, counted from 0. Past the last one the result is negative. }
function OsEnvironment(Index: Int64; Buffer: PChar; Capacity: Int64): Int64;

function OsTime: Int64;
{ Nanoseconds on a clock that is never set. }
function OsTicks: Int64;
{ Seconds to add to UTC for the local time at that moment. }
function OsLocalTimeOffset(Time: Int64): Int64;
procedure OsSleep(Nanoseconds: Int64);

function OsIsTerminal(Handle: Int64): Boolean;
{ Whether the engine may stop the program without warning, or shows its steps among its output. }
function OsIsWatched: Boolean;
function OsTerminalSize(out Columns, Rows: Int64): Boolean;
{ In raw mode keys arrive at once and without echo, as ANSI sequences. Any end of the program restores the terminal. }
procedure OsSetRawTerminal(Raw: Boolean);
{ Whether standard input has something to read within that time. }
function OsInputReady(Milliseconds: Int64): Boolean;

{ Gives zeroed memory aligned to 4 KB, or nil. Size is a multiple of 64 KB. }
function OsAllocate(Size: Int64): Pointer;
{ Takes back one whole result of OsAllocate. }
procedure OsFree(Address: Pointer; Size: Int64);

procedure OsExit(Status: Int64); noreturn;

{ Stores the call sites of the frames above the caller, innermost first, leaving out the first Skip of them.
  Gives how many it stored. }
function OsBacktrace(Sites: PInt64; Capacity, Skip: Int64): Int64;
{ Describes a call site: Depth 0 is the innermost routine there, and higher depths those that it was inlined into.
  Gives False past the last one. The library's own frames are left out. }
function OsDescribeSite(Site, Depth: Int64; out Routine, FileName: ShortString; out Line: Int64): Boolean;
