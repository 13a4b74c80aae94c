{ Linux's system calls, and the primitives that share nothing with macOS. }

const
  EAGAIN = 11;
  ENAMETOOLONG = 36;

  O_CREAT = &100;
  O_EXCL = &200;
  O_TRUNC = &1000;
  O_APPEND = &2000;
  O_CLOEXEC = &2000000;
  AT_FDCWD = -100;
  AT_REMOVEDIR = $200;
  AT_EMPTY_PATH = $1000;
  MAP_PRIVATE_ANONYMOUS = $22;
  MAP_NORESERVE = $4000;
  MADV_HUGEPAGE = 14;
  HugePageSize = 2 shl 20;
  POLLIN = 1;
  POLLOUT = 4;
  CLOCK_MONOTONIC = 1;

  SIGBUS = 7;
  SA_SIGINFO = 4;
  SA_ONSTACK = $08000000;
  SA_NODEFER = $40000000;
  SA_RESETHAND = $80000000;
  SignalAddressWord = 2;

  TCGETS = $5401;
  TCSETS = $5402;
  TIOCGWINSZ = $5413;
  IXON = &2000;
  ICANON = 2;
  ECHO = &10;
  VTIME = 5;
  VMIN = 6;

type
  TUnixTerminal = record
    InputFlags, OutputFlags, ControlFlags, LocalFlags: LongWord;
    Discipline: Byte;
    Controls: array[0..18] of Byte;
  end;

  TLinuxEntry = record
    Node, Next: Int64;
    Size: Word;
    Kind: Byte;
    Name: Char;
  end;
  PLinuxEntry = ^TLinuxEntry;

  TLinuxListing = record
    Handle, Start, Stop: Int64;
    Entries: array[0..65535 - 24] of Byte;
  end;
  PLinuxListing = ^TLinuxListing;

function KernelCall(A, B, C, D, E, Number: Int64): Int64; external 'kpa' name 'system_call';
{ The variables that start as zero. If they are many, the linker gives them whole huge pages. }
function VariablesStart: Int64; external 'kpa' name 'variables_start';
function VariablesSize: Int64; external 'kpa' name 'variables_size';

function SystemCall(Number, A: Int64; B: Int64 = 0; C: Int64 = 0; D: Int64 = 0): Int64; inline;
begin
  Result := KernelCall(A, B, C, D, 0, Number);
end;

function UnixOpen(Path: PChar; Flags, Mode: Int64): Int64;
begin
  Result := SystemCall(SYS_openat, AT_FDCWD, Int64(Path), Flags, Mode);
end;

function UnixClose(Handle: Int64): Int64;
begin
  Result := SystemCall(SYS_close, Handle);
end;

function UnixRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; inline;
begin
  Result := SystemCall(SYS_read, Handle, Int64(Buffer), Count);
end;

function UnixWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64; inline;
begin
  Result := SystemCall(SYS_write, Handle, Int64(Buffer), Count);
end;

function UnixSeek(Handle, Offset, Origin: Int64): Int64;
begin
  Result := SystemCall(SYS_lseek, Handle, Offset, Origin);
end;

function UnixTruncate(Handle, Size: Int64): Int64;
begin
  Result := SystemCall(SYS_ftruncate, Handle, Size);
end;

function UnixStatus(Path: PChar; out Status: TUnixStatus): Int64;
begin
  Result := SystemCall(SYS_newfstatat, AT_FDCWD, Int64(Path), Int64(@Status));
end;

function UnixHandleStatus(Handle: Int64; out Status: TUnixStatus): Int64;
var
  NoPath: Char;
begin
  NoPath := #0;
  Result := SystemCall(SYS_newfstatat, Handle, Int64(@NoPath), Int64(@Status), AT_EMPTY_PATH);
end;

function UnixDelete(Path: PChar): Int64;
begin
  Result := SystemCall(SYS_unlinkat, AT_FDCWD, Int64(Path));
end;

function UnixRename(OldPath, NewPath: PChar): Int64;
begin
  Result := SystemCall(SYS_renameat2, AT_FDCWD, Int64(OldPath), AT_FDCWD, Int64(NewPath));
end;

function UnixCreateFolder(Path: PChar; Mode: Int64): Int64;
begin
  Result := SystemCall(SYS_mkdirat, AT_FDCWD, Int64(Path), Mode);
end;

function UnixRemoveFolder(Path: PChar): Int64;
begin
  Result := SystemCall(SYS_unlinkat, AT_FDCWD, Int64(Path), AT_REMOVEDIR);
end;

function UnixChangeFolder(Path: PChar): Int64;
begin
  Result := SystemCall(SYS_chdir, Int64(Path));
end;

function UnixCurrentFolder(Buffer: PChar; Capacity: Int64): Int64;
begin
  Result := SystemCall(SYS_getcwd, Int64(Buffer), Capacity);
end;

{ Fails if the executable is not, or no longer, a file in a folder, as under kpa run. }
function GiveExecutablePath(Buffer: PChar; Capacity: Int64): Int64;
var
  Path: array[0..UnixPathCapacity] of Char;
  Status: TUnixStatus;
begin
  Result := SystemCall(SYS_readlinkat, AT_FDCWD, Int64(PChar('/proc/self/exe')), Int64(@Path), UnixPathCapacity);
  if Result < 0 then
    Exit;
  Path[Result] := #0;
  Result := UnixStatus(@Path[0], Status);
  if Result >= 0 then
    Result := OsGiveText(@Path[0], Buffer, Capacity);
end;

function UnixOpenListing(Path: PChar): Int64;
var
  Listing: PLinuxListing;
begin
  Result := UnixOpen(Path, O_DIRECTORY or O_CLOEXEC, 0);
  if Result < 0 then
    Exit;
  Listing := OsAllocate(SizeOf(TLinuxListing));
  if Listing = nil then
  begin
    UnixClose(Result);
    Exit(-EMFILE);
  end;
  Listing^.Handle := Result;
  Result := Int64(Listing);
end;

{ Gives nil after the last name. }
function UnixNextName(Address: Int64): PChar;
var
  Listing: PLinuxListing;
  Entry: PLinuxEntry;
begin
  Listing := PLinuxListing(Address);
  if Listing^.Start >= Listing^.Stop then
  begin
    Listing^.Start := 0;
    Listing^.Stop := SystemCall(SYS_getdents64, Listing^.Handle, Int64(@Listing^.Entries), SizeOf(Listing^.Entries));
    if Listing^.Stop <= 0 then
      Exit(nil);
  end;
  Entry := PLinuxEntry(@Listing^.Entries[Listing^.Start]);
  Inc(Listing^.Start, Entry^.Size);
  Result := @Entry^.Name;
end;

procedure OsCloseListing(Listing: Int64);
begin
  UnixClose(PLinuxListing(Listing)^.Handle);
  OsFree(Pointer(Listing), SizeOf(TLinuxListing));
end;

function UnixControl(Handle, Request: Int64; Argument: Pointer): Int64; inline;
begin
  Result := SystemCall(SYS_ioctl, Handle, Request, Int64(Argument));
end;

{ A negative time means no limit. }
function UnixAwait(Handle: Int64; IsForWriting: Boolean; Milliseconds: Int64): Int64; inline;
var
  Poll: record
    Handle: LongInt;
    Wanted, Happened: SmallInt;
  end;
  Limit: TUnixTime;
begin
  Poll.Handle := Handle;
  Poll.Wanted := POLLIN;
  if IsForWriting then
    Poll.Wanted := POLLOUT;
  Limit.Seconds := Milliseconds div 1000;
  Limit.Nanoseconds := Milliseconds mod 1000 * 1000000;
  Result := SystemCall(SYS_ppoll, Int64(@Poll), 1, Int64(@Limit) * Ord(Milliseconds >= 0));
end;

procedure UnixClock(Clock: Int64; out Time: TUnixTime);
begin
  SystemCall(SYS_clock_gettime, Clock, Int64(@Time));
end;

{ Leaves in Time what remains of it. }
function UnixSleep(var Time: TUnixTime): Int64;
begin
  Result := SystemCall(SYS_nanosleep, Int64(@Time), Int64(@Time));
end;

function UnixMap(Size, Flags: Int64): Int64;
{$ifdef CPUS390X}
var
  Arguments: array[0..5] of Int64;
begin
  Arguments[0] := 0;
  Arguments[1] := Size;
  Arguments[2] := PROT_READ_WRITE;
  Arguments[3] := Flags;
  Arguments[4] := -1;
  Arguments[5] := 0;
  Result := SystemCall(SYS_mmap, Int64(@Arguments));
end;
{$else}
begin
  Result := KernelCall(0, Size, PROT_READ_WRITE, Flags, -1, SYS_mmap);
end;
{$endif}

procedure OsFree(Address: Pointer; Size: Int64);
begin
  SystemCall(SYS_munmap, Int64(Address), Size);
end;

{ Huge pages spare a large array most of its page faults and address translations. }
procedure PreferHugePages(Start, Size: Int64); inline;
begin
  if (Size >= HugePageSize) and (Start <> 0) then
    SystemCall(SYS_madvise, Start, Size, MADV_HUGEPAGE);
end;

procedure UnixForbid(Address, Size: Int64); inline;
begin
  SystemCall(SYS_mprotect, Address, Size);
end;

procedure UnixSetSignalStack(Address, Size: Int64); inline;
var
  Stack: array[0..2] of Int64;
begin
  Stack[0] := Address;
  Stack[1] := 0;
  Stack[2] := Size;
  SystemCall(SYS_sigaltstack, Int64(@Stack));
end;

{ The handler runs once, on the signal stack, and must not return. }
procedure UnixHandleSignal(Signal: Int64; Handler: Pointer); cold;
var
  Action: array[0..3] of Int64;
begin
  Action[0] := Int64(Handler);
  Action[1] := SA_SIGINFO or SA_ONSTACK or SA_NODEFER or SA_RESETHAND or SA_RESTORER;
  Action[2] := 0;
  Action[3] := 0;
  SystemCall(SYS_rt_sigaction, Signal, Int64(@Action), 0, 8);
end;

function UnixRegisters(Context: PInt64): PInt64; inline;
begin
  Result := Context;
end;

procedure UnixRaise(Signal: Int64);
begin
  SystemCall(SYS_kill, SystemCall(SYS_getpid, 0), Signal);
end;

procedure UnixExit(Status: Int64); inline;
begin
  SystemCall(SYS_exit_group, Status);
end;
