{ The operating-system primitives on the P-machine, which provides nearly all of them itself. }

function OsStandardHandle(Stream: Int64): Int64;
begin
  OsStandardHandle := Stream;
end;

function OsOpen(Path: PChar; Flags: Int64): Int64; external 'kpa' name 'open';
function OsOpenTemporary: Int64; external 'kpa' name 'open_temporary';
function OsClose(Handle: Int64): Int64; external 'kpa' name 'close';
function OsRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; external 'kpa' name 'read';
function OsWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; external 'kpa' name 'write';
function OsSeek(Handle, Offset, Origin: Int64): Int64; external 'kpa' name 'seek';
function OsTruncate(Handle, Size: Int64): Int64; external 'kpa' name 'truncate';

function OsStatus(Path: PChar; out Status: TOsFileStatus): Int64; external 'kpa' name 'status';
function OsDelete(Path: PChar): Int64; external 'kpa' name 'delete';
function OsRename(OldPath, NewPath: PChar): Int64; external 'kpa' name 'rename';
function OsCreateFolder(Path: PChar): Int64; external 'kpa' name 'create_folder';
function OsRemoveFolder(Path: PChar): Int64; external 'kpa' name 'remove_folder';
function OsChangeFolder(Path: PChar): Int64; external 'kpa' name 'change_folder';
function OsOpenListing(Path: PChar): Int64; external 'kpa' name 'open_listing';

procedure OsCloseListing(Listing: Int64);
begin
  OsClose(Listing);
end;

function OsCurrentFolder(Buffer: PChar; Capacity: Int64): Int64; external 'kpa' name 'current_folder';
function OsReadListing(Listing: Int64; Buffer: PChar; Capacity: Int64): Int64; external 'kpa' name 'read_listing';
function OsArgument(Index: Int64; Buffer: PChar; Capacity: Int64): Int64; external 'kpa' name 'argument';
function OsEnvironment(Index: Int64; Buffer: PChar; Capacity: Int64): Int64; external 'kpa' name 'environment';

function OsTime: Int64; external 'kpa' name 'time';
function OsTicks: Int64; external 'kpa' name 'ticks';
function OsLocalTimeOffset(Time: Int64): Int64; external 'kpa' name 'local_time_offset';
procedure OsSleep(Nanoseconds: Int64); external 'kpa' name 'sleep';

function OsIsTerminal(Handle: Int64): Boolean; external 'kpa' name 'is_terminal';
function OsIsWatched: Boolean; external 'kpa' name 'is_watched';
function OsTerminalSize(out Columns, Rows: Int64): Boolean; external 'kpa' name 'terminal_size';
procedure OsSetRawTerminal(Raw: Boolean); external 'kpa' name 'set_raw_terminal';
function OsInputReady(Milliseconds: Int64): Boolean; external 'kpa' name 'input_ready';

function OsAllocate(Size: Int64): Pointer; external 'kpa' name 'allocate';
procedure OsFree(Address: Pointer; Size: Int64); external 'kpa' name 'free';

procedure OsExit(Status: Int64); noreturn; external 'kpa' name 'exit';

function OsBacktrace(Sites: PInt64; Capacity, Skip: Int64): Int64; external 'kpa' name 'backtrace';
function OsDescribeSite(Site, Depth: Int64; out Routine, FileName: ShortString; out Line: Int64): Boolean;
  external 'kpa' name 'describe_site';

procedure kpa_start(Argument: Pointer); noreturn;
begin
  RunProgram;
end;

{ The machine finds handlers by itself, so it gets here only when there is none. }
procedure kpa_unwind; noreturn; cold;
begin
  kpa_uncaught;
end;
