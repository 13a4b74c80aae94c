{ Files and folders on Unix. }

{ Turns a failure into minus one of the OsError numbers. }
function FromUnix(Outcome: Int64): Int64;
begin
  if Outcome >= 0 then
    Exit(Outcome);
  case -Outcome of
    ENOENT: Result := -OsErrorNotFound;
    ENOTDIR, ENAMETOOLONG: Result := -OsErrorPathNotFound;
    ENFILE, EMFILE: Result := -OsErrorTooManyFiles;
    EBADF: Result := -OsErrorBadHandle;
    EIO, ENOSPC: Result := -OsErrorWrite;
  else
    Result := -OsErrorAccessDenied;
  end;
end;

function OsStandardHandle(Stream: Int64): Int64;
begin
  Result := Stream;
end;

function OsOpen(Path: PChar; Flags: Int64): Int64;
const
  Meanings: array[0..3] of LongWord = (O_CREAT, O_TRUNC, O_APPEND, O_EXCL);
var
  UnixFlags, Index: Int64;
  Status: TUnixStatus;
begin
  UnixFlags := O_CLOEXEC;
  case Flags and (OsOpenRead or OsOpenWrite) of
    OsOpenWrite: Inc(UnixFlags, O_WRONLY);
    OsOpenRead or OsOpenWrite: Inc(UnixFlags, O_RDWR);
  end;
  for Index := 0 to High(Meanings) do
    if (Flags and (OsOpenCreate shl Index)) <> 0 then
      Inc(UnixFlags, Meanings[Index]);
  repeat
    Result := UnixOpen(Path, UnixFlags, &666);
  until Result <> -EINTR;
  if Result < 0 then
    Exit(FromUnix(Result));
  if (UnixHandleStatus(Result, Status) = 0) and ((Status.Mode and S_IFMT) = S_IFDIR) then
  begin
    UnixClose(Result);
    Result := -OsErrorAccessDenied;
  end;
end;

function OsOpenTemporary: Int64;
const
  NameLength = 16;
var
  Path: array[0..UnixPathCapacity + NameLength + 1] of Char;
  Folder: PChar;
  Count, Index, Stamp: Int64;
begin
  Folder := EnvironmentValue('TMPDIR=');
  if (Folder = nil) or (Folder^ = #0) then
    Folder := '/tmp';
  Count := Smaller(OsGiveText(Folder, @Path[0], UnixPathCapacity), UnixPathCapacity);
  Path[Count] := '/';
  Path[Count + NameLength + 1] := #0;
  Stamp := OsTime;
  repeat
    Inc(Stamp);
    for Index := 1 to NameLength do
      Path[Count + Index] := Char(Ord('a') + (Stamp shr (4 * (Index - 1))) and 15);
    Result := UnixOpen(@Path[0], O_RDWR or O_CREAT or O_EXCL or O_CLOEXEC, &600);
  until (Result <> -EEXIST) and (Result <> -EINTR);
  if Result >= 0 then
    UnixDelete(@Path[0]);
  Result := FromUnix(Result);
end;

{ A close that a signal interrupts has still closed the file. }
function OsClose(Handle: Int64): Int64;
begin
  Result := UnixClose(Handle);
  if Result = -EINTR then
    Exit(0);
  Result := FromUnix(Result);
end;

{ Whether a failed transfer should start again. A parent process may have left the handle non-blocking. }
function ShouldRetry(Outcome, Handle: Int64; IsWriting: Boolean): Boolean; cold;
begin
  if Outcome = -EAGAIN then
    UnixAwait(Handle, IsWriting, -1);
  Result := (Outcome = -EAGAIN) or (Outcome = -EINTR);
end;

const
  { macOS refuses a transfer of 2 GB or more. }
  LargestTransfer = 1 shl 30;

function OsRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
begin
  repeat
    Result := UnixRead(Handle, Buffer, Smaller(Count, LargestTransfer));
    if Result >= 0 then
      Exit;
  until not ShouldRetry(Result, Handle, False);
  Result := -OsErrorRead;
end;

function OsWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
var
  Written: Int64;
begin
  Result := 0;
  while Result < Count do
  begin
    Written := UnixWrite(Handle, PByte(Buffer) + Result, Smaller(Count - Result, LargestTransfer));
    if Written > 0 then
      Inc(Result, Written)
    else if not ShouldRetry(Written, Handle, True) then
      Exit(-OsErrorWrite);
  end;
end;

function OsSeek(Handle, Offset, Origin: Int64): Int64;
begin
  Result := FromUnix(UnixSeek(Handle, Offset, Origin));
end;

function OsTruncate(Handle, Size: Int64): Int64;
begin
  repeat
    Result := UnixTruncate(Handle, Size);
  until Result <> -EINTR;
  Result := FromUnix(Result);
end;

function OsStatus(Path: PChar; out Status: TOsFileStatus): Int64;
var
  Found: TUnixStatus;
begin
  Result := FromUnix(UnixStatus(Path, Found));
  if Result < 0 then
    Exit;
  Status.Size := Found.Size;
  Status.Modified := Found.Modified.Seconds * UnixSecond + Found.Modified.Nanoseconds;
  Status.IsFolder := (Found.Mode and S_IFMT) = S_IFDIR;
  Status.IsReadOnly := (Found.Mode and S_IWUSR) = 0;
end;

function OsDelete(Path: PChar): Int64;
begin
  Result := FromUnix(UnixDelete(Path));
end;

function OsRename(OldPath, NewPath: PChar): Int64;
begin
  Result := FromUnix(UnixRename(OldPath, NewPath));
end;

function OsCreateFolder(Path: PChar): Int64;
begin
  Result := FromUnix(UnixCreateFolder(Path, &777));
end;

function OsRemoveFolder(Path: PChar): Int64;
begin
  Result := FromUnix(UnixRemoveFolder(Path));
end;

function OsChangeFolder(Path: PChar): Int64;
begin
  Result := FromUnix(UnixChangeFolder(Path));
end;

function OsCurrentFolder(Buffer: PChar; Capacity: Int64): Int64;
var
  Path: array[0..UnixPathCapacity - 1] of Char;
begin
  Result := FromUnix(UnixCurrentFolder(@Path[0], UnixPathCapacity));
  if Result >= 0 then
    Result := OsGiveText(@Path[0], Buffer, Capacity);
end;

function OsOpenListing(Path: PChar): Int64;
begin
  Result := FromUnix(UnixOpenListing(Path));
end;

function OsReadListing(Listing: Int64; Buffer: PChar; Capacity: Int64): Int64;
var
  Name: PChar;
begin
  Name := UnixNextName(Listing);
  if Name = nil then
    Exit(0);
  Result := OsGiveText(Name, Buffer, Capacity);
end;
