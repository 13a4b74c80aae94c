{ The standard's files (ISO 7185, 6.6.5.2): binding, temporary files, and the buffer variable of a typed file.

  The buffer variable is filled only when the program looks at it, so that interactive input works. }

procedure kpa_iso_bind(var F: FileRec; Argument: Int64);
var
  Count: Int64;
begin
  Count := OsArgument(Argument, @F.Name[0], MaxFileName);
  if Count <= 0 then
    Exit;
  F.Name[Smaller(Count, MaxFileName)] := #0;
  F.Mode := fmClosed;
end;

function HasName(F: PFileHead): Boolean; inline;
begin
  Result := F^.Name[0] <> #0;
end;

{ Goes back to the start of a temporary file whose buffer has been written. Rewrite creates or empties it. }
function RewindTemporary(F: PFileHead; Mode: Int64; IsText: Boolean): Boolean;
var
  Handle: Int64;
begin
  if F^.IsTemporary then
  begin
    OsSeek(F^.Handle, 0, SeekFromStart);
    if Mode = fmOutput then
      Succeeds(OsTruncate(F^.Handle, 0), F, 'cannot empty ^: ^');
  end
  else if Mode = fmInput then
    FailOn(F, OsErrorNotFound, '^ cannot be reset: it was never written, and no argument of the program names it')
  else
  begin
    Handle := OsOpenTemporary;
    F^.IsTemporary := Succeeds(Handle, F, 'cannot create ^ in the folder for temporary files: ^');
    if F^.IsTemporary then
      Connect(F, Handle, IsText);
  end;
  Result := InOutRes = 0;
end;

{ Going on at the end of a file is one of the standard's errors that fpc lets pass. }
procedure FailAtEndIfStrict(F: Pointer); inline;
begin
  if kpa_is_strict then
    FailAtEnd(F);
end;

procedure OpenStandardBinary(var F: FileRec; Size, Mode, Flags: Int64);
begin
  if HasName(PFileHead(@F)) then
    OpenBinary(F, Size, Mode, Flags)
  else if InOutRes = 0 then
  begin
    if F.IsTemporary then
      Settle(F);
    F.RecSize := Size;
    if RewindTemporary(PFileHead(@F), Mode, False) then
      F.Mode := Mode;
  end;
end;

procedure kpa_iso_file_reset(var F: FileRec; Size: Int64);
begin
  OpenStandardBinary(F, Size, fmInput, OsOpenRead);
end;

procedure kpa_iso_file_rewrite(var F: FileRec; Size: Int64);
begin
  OpenStandardBinary(F, Size, fmOutput, OsOpenWrite or OsOpenCreate or OsOpenTruncate);
end;

procedure kpa_iso_file_close(var F: FileRec);
begin
  if IsOpen(PFileHead(@F)) then
    CloseBinary(F);
  kpa_dispose(F.Window);
  F.Window := nil;
end;

function kpa_file_buffer(var F: FileRec; Size: Int64): Pointer;
begin
  if F.Window = nil then
    F.Window := kpa_new_zeroed(Larger(Size, 1));
  if not F.IsWindowFull and ((F.Mode = fmInput) or (F.Mode = fmInOut)) then
    F.IsWindowFull := ReadBytes(F, F.Window, Stride(F)) = Stride(F);
  Result := F.Window;
end;

procedure kpa_file_get(var F: FileRec);
begin
  if not CanRead(F) then
    Exit;
  if not F.IsWindowFull then
    kpa_file_buffer(F, F.RecSize);
  if not F.IsWindowFull then
    FailAtEndIfStrict(@F);
  F.IsWindowFull := False;
end;

procedure kpa_file_put(var F: FileRec);
begin
  if CanWrite(F) and (F.Window = nil) then
    FailOn(@F, OsErrorWrite, 'the buffer variable of ^ has no value to put')
  else
    kpa_file_write(F, F.Window);
end;
