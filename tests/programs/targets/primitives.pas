{ The operating-system primitives mean the same on every target. }
program Primitives;
{$mode objfpc}{$H+}

const
  Folder = 'größe';
  First = Folder + '/日本.txt';
  Second = Folder + '/second.txt';

var
  Buffer: array[0..1023] of Char;

function Taken(Count: Int64): string;
begin
  SetString(Result, PChar(@Buffer[0]), Count);
end;

procedure TryFiles;
var
  Handle: Int64;
  Status: TOsFileStatus;
begin
  WriteLn('missing: ', OsOpen(First, OsOpenRead) < 0, ' ', OsDelete('missing'));
  WriteLn('folder: ', OsCreateFolder(Folder), ' ', OsCreateFolder(Folder), ' ', OsOpen(Folder, OsOpenRead));
  Handle := OsOpen(First, OsOpenRead or OsOpenWrite or OsOpenCreate);
  WriteLn('write: ', OsWrite(Handle, PChar('0123456789'), 10), ' ', OsSeek(Handle, -4, 2));
  WriteLn('read: ', Taken(OsRead(Handle, @Buffer, 100)), ' ', OsRead(Handle, @Buffer, 100));
  WriteLn('truncate: ', OsTruncate(Handle, 3), ' ', OsClose(Handle));
  WriteLn('exclusive: ', OsOpen(First, OsOpenWrite or OsOpenCreate or OsOpenExclusive));
  Handle := OsOpen(First, OsOpenWrite or OsOpenAppend);
  OsWrite(Handle, PChar('ab'), 2);
  OsClose(Handle);
  WriteLn('status: ', OsStatus(First, Status), ' ', Status.Size, ' ', Status.IsFolder, ' ', Status.IsReadOnly);
  WriteLn('modified now: ', Abs(Status.Modified - OsTime) < 3600 * 1000000000);
  WriteLn('of a folder: ', OsStatus(Folder, Status), ' ', Status.IsFolder);
end;

procedure TryFolders;
var
  Listing, Count: Int64;
  Path: string;
begin
  Listing := OsOpenListing(Folder);
  repeat
    Count := OsReadListing(Listing, Buffer, SizeOf(Buffer));
    if Count > 2 then
      WriteLn('listed: ', Taken(Count));
  until Count = 0;
  OsCloseListing(Listing);
  WriteLn('rename: ', OsRename(First, Second), ' not empty: ', OsRemoveFolder(Folder));
  OsChangeFolder(Folder);
  Path := Taken(OsCurrentFolder(Buffer, SizeOf(Buffer)));
  WriteLn('inside: ', Copy(Path, Length(Path) - Length(Folder) + 1, 255), ' ', OsDelete('second.txt'));
  WriteLn('remove: ', OsChangeFolder('..'), ' ', OsRemoveFolder(Folder));
end;

procedure TryTheRest;
var
  Handle, Start: Int64;
  Memory: PByte;
begin
  Handle := OsOpenTemporary;
  OsWrite(Handle, PChar('kept'), 4);
  OsSeek(Handle, 0, 0);
  WriteLn('temporary: ', Taken(OsRead(Handle, @Buffer, 100)), ' ', OsIsTerminal(Handle), ' ', OsClose(Handle));
  Start := OsTicks;
  OsSleep(20000000);
  WriteLn('slept: ', OsTicks - Start >= 10000000);
  Memory := OsAllocate(1 shl 16);
  WriteLn('memory: ', PtrUInt(Memory) mod 4096, ' ', Memory[65535]);
  OsFree(Memory, 1 shl 16);
  WriteLn('arguments: ', OsArgument(0, nil, 0) > 0, ' ', OsArgument(1, nil, 0) < 0);
  WriteLn('environment: ', OsEnvironment(0, nil, 0) > 0, ' ', OsEnvironment(99999, nil, 0) < 0);
end;

begin
  TryFiles;
  TryFolders;
  TryTheRest;
end.
