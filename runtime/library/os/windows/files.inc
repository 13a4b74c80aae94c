{ Files and folders on Windows. }

const
  GENERIC_READ = $80000000;
  GENERIC_WRITE = $40000000;
  { Other handles may read, write and delete, as they may on Unix. }
  FILE_SHARE_ALL = 7;
  CREATE_NEW = 1;
  CREATE_ALWAYS = 2;
  OPEN_EXISTING = 3;
  OPEN_ALWAYS = 4;
  TRUNCATE_EXISTING = 5;
  FILE_ATTRIBUTE_READONLY = 1;
  FILE_ATTRIBUTE_DIRECTORY = $10;
  FILE_ATTRIBUTE_NORMAL = $80;
  FILE_FLAG_DELETE_ON_CLOSE = $04000000;
  LargestTransfer = 1 shl 30;
  ListingSize = 1 shl 16;

type
  TWindowsListing = record
    Search: Int64;
    HasName: Boolean;
    Found: record
      Details: array[0..10] of LongWord;
      Name: array[0..273] of Word;
    end;
  end;
  PWindowsListing = ^TWindowsListing;

function OpenWidePath(Path: Pointer; Access, Disposition, Flags: Int64): Int64;
begin
  Result := WinOpen(Path, Access, FILE_SHARE_ALL, 0, Disposition, Flags, 0);
  if Result = INVALID_HANDLE_VALUE then
    Result := FromWindows(0);
end;

function OsOpen(Path: PChar; Flags: Int64): Int64;
const
  { By whether to create and whether to truncate. }
  Dispositions: array[Boolean, Boolean] of Byte = ((OPEN_EXISTING, TRUNCATE_EXISTING), (OPEN_ALWAYS, CREATE_ALWAYS));
var
  Wide: TWindowsText;
  Access, Disposition: Int64;
begin
  Access := 0;
  if (Flags and OsOpenRead) <> 0 then
    Access := GENERIC_READ;
  if (Flags and OsOpenWrite) <> 0 then
    Inc(Access, GENERIC_WRITE);
  Disposition := Dispositions[(Flags and OsOpenCreate) <> 0, (Flags and OsOpenTruncate) <> 0];
  if (Flags and OsOpenExclusive) <> 0 then
    Disposition := CREATE_NEW;
  Result := OpenWidePath(WidePath(Path, Wide), Access, Disposition, FILE_ATTRIBUTE_NORMAL);
  if (Result >= 0) and ((Flags and OsOpenAppend) <> 0) then
    OsSeek(Result, 0, 2);
end;

function OsOpenTemporary: Int64;
var
  Folder, Path: array[0..261] of Word;
  NoPrefix: Word;
begin
  NoPrefix := 0;
  Result := FromWindows(WinTemporaryFolder(Length(Folder), @Folder));
  if Result = 0 then
    Result := FromWindows(WinTemporaryName(@Folder, @NoPrefix, 0, @Path));
  if Result = 0 then
    Result := OpenWidePath(@Path, GENERIC_READ or GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
end;

function OsClose(Handle: Int64): Int64;
begin
  Result := FromWindows(WinClose(Handle));
end;

function OsRead(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
const
  FILE_TYPE_CHAR = 2;
  ERROR_BROKEN_PIPE = 109;
var
  Done: LongWord;
begin
  if (WinFileType(Handle) = FILE_TYPE_CHAR) and OsIsTerminal(Handle) then
    Result := ReadConsole(Handle, Buffer, Count)
  else if WinRead(Handle, Buffer, Smaller(Count, LargestTransfer), Done, nil) <> 0 then
    Result := Done
  else if WinLastError = ERROR_BROKEN_PIPE then
    Result := 0
  else
    Result := -OsErrorRead;
end;

function OsWrite(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
var
  Done: LongWord;
begin
  Result := 0;
  while Result < Count do
  begin
    if WinWrite(Handle, PByte(Buffer) + Result, Smaller(Count - Result, LargestTransfer), Done, nil) = 0 then
      Exit(-OsErrorWrite);
    Inc(Result, Done);
  end;
end;

function OsSeek(Handle, Offset, Origin: Int64): Int64;
begin
  if WinSeek(Handle, Offset, Result, Origin) = 0 then
    Result := FromWindows(0);
end;

function OsTruncate(Handle, Size: Int64): Int64;
const
  FileEndOfFileInfo = 6;
begin
  Result := FromWindows(WinSetInformation(Handle, FileEndOfFileInfo, @Size, SizeOf(Size)));
end;

function OsStatus(Path: PChar; out Status: TOsFileStatus): Int64;
var
  Wide: TWindowsText;
  Attributes: TWindowsAttributes;
begin
  Result := FromWindows(WinAttributes(WidePath(Path, Wide), 0, Attributes));
  if Result < 0 then
    Exit;
  Status.Size := Int64(Attributes.SizeHigh) shl 32 + Attributes.SizeLow;
  Status.Modified := FromWindowsTime(Attributes.Modified);
  Status.IsFolder := (Attributes.Flags and FILE_ATTRIBUTE_DIRECTORY) <> 0;
  Status.IsReadOnly := (Attributes.Flags and FILE_ATTRIBUTE_READONLY) <> 0;
end;

function OsDelete(Path: PChar): Int64;
var
  Wide: TWindowsText;
begin
  Result := FromWindows(WinDelete(WidePath(Path, Wide)));
end;

function OsRename(OldPath, NewPath: PChar): Int64;
const
  MOVEFILE_REPLACE_EXISTING = 1;
var
  OldWide, NewWide: TWindowsText;
begin
  Result := FromWindows(WinRename(WidePath(OldPath, OldWide), WidePath(NewPath, NewWide), MOVEFILE_REPLACE_EXISTING));
end;

function OsCreateFolder(Path: PChar): Int64;
var
  Wide: TWindowsText;
begin
  Result := FromWindows(WinCreateFolder(WidePath(Path, Wide), nil));
end;

function OsRemoveFolder(Path: PChar): Int64;
var
  Wide: TWindowsText;
begin
  Result := FromWindows(WinRemoveFolder(WidePath(Path, Wide)));
end;

function OsChangeFolder(Path: PChar): Int64;
var
  Wide: TWindowsText;
begin
  Result := FromWindows(WinChangeFolder(WidePath(Path, Wide)));
end;

function OsCurrentFolder(Buffer: PChar; Capacity: Int64): Int64;
var
  Wide: TWindowsText;
begin
  Result := FromWindows(WinCurrentFolder(WindowsTextCapacity, @Wide));
  if Result = 0 then
    Result := GiveWideText(@Wide, Buffer, Capacity);
end;

function OsOpenListing(Path: PChar): Int64;
var
  Pattern: TWindowsText;
  Count: Int64;
  Listing: PWindowsListing;
begin
  Count := WinToWide(CP_UTF8, 0, Path, OsTextLength(Path), @Pattern, WindowsTextCapacity - 3);
  if Count = 0 then
    Exit(-OsErrorNotFound);
  Pattern[Count] := Ord('\');
  { A bare drive means its current folder, not its root. }
  if not (Path[OsTextLength(Path) - 1] in [':', '\', '/']) then
    Inc(Count);
  Pattern[Count] := Ord('*');
  Pattern[Count + 1] := 0;
  Listing := OsAllocate(ListingSize);
  if Listing = nil then
    Exit(-OsErrorTooManyFiles);
  Listing^.Search := WinFindFirst(@Pattern, @Listing^.Found);
  Listing^.HasName := Listing^.Search <> INVALID_HANDLE_VALUE;
  if Listing^.HasName then
    Exit(Int64(Listing));
  Result := FromWindows(0);
  OsFree(Listing, ListingSize);
end;

function OsReadListing(Listing: Int64; Buffer: PChar; Capacity: Int64): Int64;
begin
  with PWindowsListing(Listing)^ do
  begin
    if not HasName then
      Exit(0);
    Result := GiveWideText(@Found.Name, Buffer, Capacity);
    HasName := WinFindNext(Search, @Found) <> 0;
  end;
end;

procedure OsCloseListing(Listing: Int64);
begin
  WinFindClose(PWindowsListing(Listing)^.Search);
  OsFree(Pointer(Listing), ListingSize);
end;
