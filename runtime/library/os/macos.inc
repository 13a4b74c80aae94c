{ macOS, through libSystem: its system calls are no stable interface. }

const
  EAGAIN = 35;
  ENAMETOOLONG = 63;

  O_APPEND = 8;
  O_CREAT = $200;
  O_TRUNC = $400;
  O_EXCL = $800;
  O_CLOEXEC = $1000000;
  MAP_PRIVATE_ANONYMOUS = $1002;
  MAP_NORESERVE = $40;
  { The raw clock: the other one counts only microseconds. }
  CLOCK_MONOTONIC = 4;

  SIGBUS = 10;
  SA_ONSTACK = 1;
  SA_RESETHAND = 4;
  SA_NODEFER = $10;
  SA_SIGINFO = $40;
  SignalAddressWord = 3;
{$ifdef CPUX86_64}
  ContextCode = 18; ContextStack = 9; ContextFrame = 8;
{$else}
  ContextCode = 34; ContextLink = 32; ContextFrame = 31;
{$endif}

  TCGETS = $40487413;
  TCSETS = $80487414;
  TIOCGWINSZ = $40087468;
  IXON = $200;
  ICANON = $100;
  ECHO = 8;
  VMIN = 16;
  VTIME = 17;

type
  TUnixStatus = record
    Device: LongWord;
    Mode, Links: Word;
    Node: Int64;
    User, Group, SpecialDevice: LongWord;
    Accessed, Modified, Changed, Created: TUnixTime;
    Size: Int64;
    Rest: array[0..4] of Int64;
  end;

  TUnixTerminal = record
    InputFlags, OutputFlags, ControlFlags, LocalFlags: Int64;
    Controls: array[0..19] of Byte;
    InputSpeed, OutputSpeed: Int64;
  end;

{ Open and ioctl take a variable argument, which x86-64 passes third and Arm on the stack, so it is passed in both. }
function LibcOpen(Path: PChar; Flags, Mode, D, E, F, G, H, StackedMode: Int64): LongInt; cdecl; external 'c' name 'open';
function LibcControl(Handle, Request: Int64; Argument: Pointer; D, E, F, G, H: Int64; Stacked: Pointer): LongInt; cdecl;
  external 'c' name 'ioctl';
{$ifdef CPUX86_64}
function LibcStatus(Path: PChar; Status: Pointer): LongInt; cdecl; external 'c' name 'stat$INODE64';
function LibcHandleStatus(Handle: Int64; Status: Pointer): LongInt; cdecl; external 'c' name 'fstat$INODE64';
function LibcOpenFolder(Path: PChar): Int64; cdecl; external 'c' name 'opendir$INODE64';
function LibcReadFolder(Listing: Int64): PChar; cdecl; external 'c' name 'readdir$INODE64';
{$else}
function LibcStatus(Path: PChar; Status: Pointer): LongInt; cdecl; external 'c' name 'stat';
function LibcHandleStatus(Handle: Int64; Status: Pointer): LongInt; cdecl; external 'c' name 'fstat';
function LibcOpenFolder(Path: PChar): Int64; cdecl; external 'c' name 'opendir';
function LibcReadFolder(Listing: Int64): PChar; cdecl; external 'c' name 'readdir';
{$endif}
function LibcError: PLongInt; cdecl; external 'c' name '__error';
function LibcClose(Handle: Int64): LongInt; cdecl; external 'c' name 'close';
function LibcRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; cdecl; external 'c' name 'read';
function LibcWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; cdecl; external 'c' name 'write';
function LibcSeek(Handle, Offset, Origin: Int64): Int64; cdecl; external 'c' name 'lseek';
function LibcTruncate(Handle, Size: Int64): LongInt; cdecl; external 'c' name 'ftruncate';
function LibcDelete(Path: PChar): LongInt; cdecl; external 'c' name 'unlink';
function LibcRename(OldPath, NewPath: PChar): LongInt; cdecl; external 'c' name 'rename';
function LibcCreateFolder(Path: PChar; Mode: Int64): LongInt; cdecl; external 'c' name 'mkdir';
function LibcRemoveFolder(Path: PChar): LongInt; cdecl; external 'c' name 'rmdir';
function LibcChangeFolder(Path: PChar): LongInt; cdecl; external 'c' name 'chdir';
function LibcCurrentFolder(Buffer: PChar; Capacity: Int64): Int64; cdecl; external 'c' name 'getcwd';
procedure LibcCloseFolder(Listing: Int64); cdecl; external 'c' name 'closedir';
function LibcSelect(Count: Int64; Reading, Writing, Failing, Limit: Pointer): LongInt; cdecl; external 'c' name 'select';
function LibcSleep(Time, Rest: Pointer): LongInt; cdecl; external 'c' name 'nanosleep';
procedure LibcLocalTime(Seconds, Parts: Pointer); cdecl; external 'c' name 'localtime_r';
function LibcMap(Address, Size, Protection, Flags, Handle, Offset: Int64): Int64; cdecl; external 'c' name 'mmap';
procedure LibcUnmap(Address: Pointer; Size: Int64); cdecl; external 'c' name 'munmap';
procedure LibcProtect(Address, Size, Protection: Int64); cdecl; external 'c' name 'mprotect';
procedure LibcSignalStack(Stack, Previous: Pointer); cdecl; external 'c' name 'sigaltstack';
procedure LibcSignalAction(Signal: Int64; Action, Previous: Pointer); cdecl; external 'c' name 'sigaction';
procedure UnixClock(Clock: Int64; out Time: TUnixTime); cdecl; external 'c' name 'clock_gettime';
procedure UnixRaise(Signal: Int64); cdecl; external 'c' name 'raise';
procedure UnixExit(Status: Int64); cdecl; external 'c' name 'exit';

function FromLibc(Outcome: Int64): Int64;
begin
  Result := Outcome;
  if Outcome = -1 then
    Result := -LibcError()^;
end;

function FromLibcAddress(Address: Int64): Int64;
begin
  Result := FromLibc(Address - Ord(Address = 0));
end;

function UnixOpen(Path: PChar; Flags, Mode: Int64): Int64;
begin
  Result := FromLibc(LibcOpen(Path, Flags, Mode, 0, 0, 0, 0, 0, Mode));
end;

function UnixClose(Handle: Int64): Int64;
begin
  Result := FromLibc(LibcClose(Handle));
end;

function UnixRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; inline;
begin
  Result := FromLibc(LibcRead(Handle, Buffer, Count));
end;

function UnixWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; inline;
begin
  Result := FromLibc(LibcWrite(Handle, Buffer, Count));
end;

function UnixSeek(Handle, Offset, Origin: Int64): Int64;
begin
  Result := FromLibc(LibcSeek(Handle, Offset, Origin));
end;

function UnixTruncate(Handle, Size: Int64): Int64;
begin
  Result := FromLibc(LibcTruncate(Handle, Size));
end;

function UnixStatus(Path: PChar; out Status: TUnixStatus): Int64;
begin
  Result := FromLibc(LibcStatus(Path, @Status));
end;

function UnixHandleStatus(Handle: Int64; out Status: TUnixStatus): Int64;
begin
  Result := FromLibc(LibcHandleStatus(Handle, @Status));
end;

function UnixDelete(Path: PChar): Int64;
begin
  Result := FromLibc(LibcDelete(Path));
end;

function UnixRename(OldPath, NewPath: PChar): Int64;
begin
  Result := FromLibc(LibcRename(OldPath, NewPath));
end;

function UnixCreateFolder(Path: PChar; Mode: Int64): Int64;
begin
  Result := FromLibc(LibcCreateFolder(Path, Mode));
end;

function UnixRemoveFolder(Path: PChar): Int64;
begin
  Result := FromLibc(LibcRemoveFolder(Path));
end;

function UnixChangeFolder(Path: PChar): Int64;
begin
  Result := FromLibc(LibcChangeFolder(Path));
end;

function UnixCurrentFolder(Buffer: PChar; Capacity: Int64): Int64;
begin
  Result := FromLibcAddress(LibcCurrentFolder(Buffer, Capacity));
end;

function UnixOpenListing(Path: PChar): Int64;
begin
  Result := FromLibcAddress(LibcOpenFolder(Path));
end;

function UnixNextName(Listing: Int64): PChar;
const
  NameOffset = 21;
begin
  Result := LibcReadFolder(Listing);
  if Result <> nil then
    Inc(Result, NameOffset);
end;

procedure OsCloseListing(Listing: Int64);
begin
  LibcCloseFolder(Listing);
end;

function UnixControl(Handle, Request: Int64; Argument: Pointer): Int64; inline;
begin
  Result := LibcControl(Handle, Request, Argument, 0, 0, 0, 0, 0, Argument);
end;

{ A negative time means no limit. This uses select, because poll does not work on terminals here. }
function UnixAwait(Handle: Int64; IsForWriting: Boolean; Milliseconds: Int64): Int64;
var
  Handles: array[Boolean, 0..127] of Byte;
  Time: array[0..1] of Int64;
  Limit: Pointer;
begin
  FillBytes(@Handles, 0, SizeOf(Handles));
  Handles[IsForWriting, (Handle shr 3) and 127] := 1 shl (Handle and 7);
  Time[0] := Milliseconds div 1000;
  Time[1] := Milliseconds mod 1000 * 1000;
  Limit := @Time;
  if Milliseconds < 0 then
    Limit := nil;
  Result := FromLibc(LibcSelect(Handle + 1, @Handles[False], @Handles[True], nil, Limit));
end;

function UnixSleep(var Time: TUnixTime): Int64;
begin
  Result := FromLibc(LibcSleep(@Time, @Time));
end;

function OsLocalTimeOffset(Time: Int64): Int64;
const
  OffsetWord = 5;
var
  Parts: array[0..6] of Int64;
begin
  Time := Time div UnixSecond;
  Parts[OffsetWord] := 0;
  LibcLocalTime(@Time, @Parts);
  Result := Parts[OffsetWord];
end;

function UnixMap(Size, Flags: Int64): Int64;
begin
  Result := LibcMap(0, Size, PROT_READ_WRITE, Flags, -1, 0);
end;

procedure OsFree(Address: Pointer; Size: Int64);
begin
  LibcUnmap(Address, Size);
end;

procedure UnixForbid(Address, Size: Int64); inline;
begin
  LibcProtect(Address, Size, 0);
end;

procedure UnixSetSignalStack(Address, Size: Int64); inline;
var
  Stack: array[0..2] of Int64;
begin
  Stack[0] := Address;
  Stack[1] := Size;
  Stack[2] := 0;
  LibcSignalStack(@Stack, nil);
end;

procedure UnixHandleSignal(Signal: Int64; Handler: Pointer); cold;
var
  Action: record
    Handler: Pointer;
    Mask, Flags: LongWord;
  end;
begin
  Action.Handler := Handler;
  Action.Mask := 0;
  Action.Flags := SA_SIGINFO or SA_ONSTACK or SA_NODEFER or SA_RESETHAND;
  LibcSignalAction(Signal, @Action, nil);
end;

function UnixRegisters(Context: PInt64): PInt64; inline;
begin
  Result := PInt64(Context[6]);
end;
