{ What text, typed and untyped files share: names, opening and closing, and the channels that hold their buffers.

  While an I/O error is pending, every operation does nothing. }

const
  ChannelSize = 65536;

var
  OpenChannels: PChannel;

function Describe(Error: Int64): PChar; cold;
begin
  case -Error of
    OsErrorNotFound: Result := 'no such file';
    OsErrorPathNotFound: Result := 'no such folder';
    OsErrorTooManyFiles: Result := 'too many files are open';
    OsErrorAccessDenied: Result := 'access is denied';
  else
    Result := 'the system refuses';
  end;
end;

{ Whether Outcome, the result of a primitive, is no error. In Pattern the marks stand for the file and the reason. }
function Succeeds(Outcome: Int64; F: Pointer; Pattern: PChar): Boolean;
begin
  Result := Outcome >= 0;
  if not Result then
    FailOn(F, -Outcome, Pattern, Int64(Describe(Outcome)));
end;

function IsOpen(F: PFileHead): Boolean; inline;
begin
  Result := (F^.Mode >= fmInput) and (F^.Mode <= fmInOut);
end;

function CheckOpen(F: PFileHead): Boolean;
begin
  if not IsOpen(F) then
    FailOn(F, ErrorNotOpen, '^ is not open');
  Result := InOutRes = 0;
end;

function CheckAssigned(F: PFileHead): Boolean;
begin
  if (F^.Mode <> fmClosed) and not IsOpen(F) then
    FailOn(F, ErrorNotAssigned, '^ has no name: call Assign first');
  Result := InOutRes = 0;
end;

{ Notes why a file cannot be read. }
procedure RefuseInput(F: PFileHead); cold;
begin
  if CheckOpen(F) then
    FailOn(F, ErrorNotInput, '^ is not open for reading');
end;

procedure FailAtEnd(F: Pointer); cold;
begin
  FailOn(F, OsErrorRead, 'there is nothing more to read in ^');
end;

{ A name that is too long is kept as far as it fits, and the system then refuses it. }
procedure SetFileName(F: PFileHead; const Name: AnsiString);
var
  Count: Int64;
begin
  Count := Smaller(Length(Name), MaxFileName);
  MoveBytes(@F^.Name, Pointer(Name), Count);
  F^.Name[Count] := #0;
end;

procedure StartFile(F: PFileHead; Size: Int64; const Name: AnsiString);
begin
  FillBytes(F, 0, Size);
  F^.Handle := UnusedHandle;
  F^.Mode := fmClosed;
  SetFileName(F, Name);
end;

function WritePending(Channel: PChannel): Int64;
begin
  Result := 0;
  if Channel^.Pending > 0 then
    Result := OsWrite(Channel^.Handle, Channel^.Bytes, Channel^.Pending);
  Channel^.Pending := 0;
end;

procedure FlushChannels(WithText: Boolean);
var
  Channel: PChannel;
begin
  Channel := OpenChannels;
  while Channel <> nil do
  begin
    if (WithText or not Channel^.IsText) and (WritePending(Channel) < 0) then
      NoteIoError(OsErrorWrite, 'cannot write to a file that was left open', nil, 0);
    Channel := Channel^.Next;
  end;
end;

procedure FlushAllChannels;
begin
  FlushChannels(True);
end;

{ Programs expect what they wrote to a typed or untyped file to be there at once, also through another variable. }
procedure FlushBinaryChannels; inline;
begin
  FlushChannels(False);
end;

{ Gives F the handle and a new channel. }
procedure Connect(F: PFileHead; Handle: Int64; IsText: Boolean);
var
  Channel: PChannel;
begin
  Channel := kpa_new(SizeOf(TChannel) + ChannelSize);
  Channel^.Next := OpenChannels;
  Channel^.Previous := nil;
  Channel^.Handle := Handle;
  Channel^.Pending := 0;
  Channel^.IsText := IsText;
  Channel^.Bytes := PChar(Channel) + SizeOf(TChannel);
  if OpenChannels <> nil then
    OpenChannels^.Previous := Channel;
  OpenChannels := Channel;
  FlushOpenFiles := @FlushAllChannels;
  F^.Handle := Handle;
  F^.Channel := Channel;
end;

{ An empty name stands for the standard input or output. }
function OpenByName(F: PFileHead; Flags: Int64; IsText: Boolean): Boolean;
var
  Handle: Int64;
begin
  FlushBinaryChannels;
  if F^.Name[0] = #0 then
    Handle := OsStandardHandle(Ord(Flags and (OsOpenCreate or OsOpenAppend) <> 0))
  else
    Handle := OsOpen(@F^.Name[0], Flags);
  Result := Succeeds(Handle, F, 'cannot open ^: ^');
  if Result then
    Connect(F, Handle, IsText);
end;

{ Closes a file whose buffer has been written. The standard streams stay open. }
procedure Disconnect(F: PFileHead);
var
  Channel: PChannel;
begin
  Channel := F^.Channel;
  if Channel <> nil then
  begin
    if F^.IsTemporary or (F^.Name[0] <> #0) then
      Succeeds(OsClose(Channel^.Handle), F, 'cannot close ^: ^');
    if Channel^.Next <> nil then
      Channel^.Next^.Previous := Channel^.Previous;
    if Channel^.Previous <> nil then
      Channel^.Previous^.Next := Channel^.Next
    else
      OpenChannels := Channel^.Next;
    FreeBlock(Channel);
  end;
  F^.Channel := nil;
  F^.IsTemporary := False;
  F^.Mode := fmClosed;
end;

function CheckClosed(F: PFileHead): Boolean;
begin
  if CheckAssigned(F) and IsOpen(F) then
    FailOn(F, ErrorNotAssigned, '^ is still open: call Close first');
  Result := InOutRes = 0;
end;

procedure EraseFile(F: PFileHead);
begin
  if CheckClosed(F) then
    Succeeds(OsDelete(@F^.Name[0]), F, 'cannot erase ^: ^');
end;

procedure RenameFile(F: PFileHead; const NewName: AnsiString);
begin
  if CheckClosed(F) and Succeeds(OsRename(@F^.Name[0], PChar(NewName)), F, 'cannot rename ^: ^') then
    SetFileName(F, NewName);
end;

procedure Erase(var F: Text);
begin
  EraseFile(PFileHead(@F));
end;

procedure Erase(var F: file);
begin
  EraseFile(PFileHead(@F));
end;

procedure Rename(var F: Text; const NewName: AnsiString);
begin
  RenameFile(PFileHead(@F), NewName);
end;

procedure Rename(var F: file; const NewName: AnsiString);
begin
  RenameFile(PFileHead(@F), NewName);
end;
