{ Opening and closing text files. }

procedure Assign(var F: Text; const Name: AnsiString);
begin
  if @F = @Output then
    DrainIfOutput(TextRec(F));
  StartFile(PFileHead(@F), SizeOf(TextRec), Name);
  TextRec(F).BufPtr := @TextRec(F).Buffer;
  TextRec(F).BufSize := SizeOf(TextBuf);
  SetDefaultLineEnd(TextRec(F));
end;

procedure AssignFile(var F: Text; const Name: AnsiString);
begin
  Assign(F, Name);
end;

procedure CloseText(var F: TextRec);
begin
  DrainIfOutput(F);
  if F.CloseFunc <> nil then
    TTextDriver(F.CloseFunc)(F);
  if F.Channel <> nil then
  begin
    F.BufPtr := @F.Buffer;
    F.BufSize := SizeOf(TextBuf);
  end;
  F.BufPos := 0;
  F.BufEnd := 0;
  Disconnect(PFileHead(@F));
end;

procedure Close(var F: Text);
begin
  if CheckOpen(PFileHead(@F)) then
    CloseText(TextRec(F));
end;

procedure CloseFile(var F: Text);
begin
  Close(F);
end;

{ Starts reading or writing with an empty buffer. }
procedure StartText(var F: TextRec; Mode: Int64);
begin
  F.Mode := Mode;
  F.BufPos := 0;
  F.BufEnd := 0;
  F.WindowEnd := 0;
  F.IsLineOpen := False;
  F.IsPastStart := False;
  if F.LineEnd = '' then
    SetDefaultLineEnd(F);
  if F.Channel <> nil then
  begin
    F.BufPtr := PTextBuf(F.Channel^.Bytes);
    F.BufSize := ChannelSize;
  end;
end;

procedure OpenWithDriver(var F: TextRec; Mode: Int64);
begin
  StartText(F, Mode);
  TTextDriver(F.OpenFunc)(F);
  if InOutRes <> 0 then
    F.Mode := fmClosed
  else if F.Mode = fmAppend then
    F.Mode := fmOutput;
end;

function IsStandardStream(var F: TextRec): Boolean; inline;
begin
  Result := (F.Name[0] = #0) and not F.IsTemporary and (F.OpenFunc = nil) and IsOpen(PFileHead(@F));
end;

{ Mode is fmInput, fmOutput or fmAppend. Opening a standard stream again keeps what it has buffered. }
procedure OpenText(var F: TextRec; Mode, Flags: Int64);
begin
  if not CheckAssigned(PFileHead(@F)) or (IsStandardStream(F) and (F.Mode = Mode)) then
    Exit;
  if F.Mode <> fmClosed then
    CloseText(F);
  if F.OpenFunc <> nil then
    OpenWithDriver(F, Mode)
  else if OpenByName(PFileHead(@F), Flags, True) then
  begin
    StartText(F, Smaller(Mode, fmOutput));
    F.FlushFunc := nil;
    if (Mode <> fmInput) and (OsIsWatched or OsIsTerminal(F.Handle)) then
      F.FlushFunc := @Drain;
  end;
end;

procedure kpa_text_reset(var F: TextRec);
begin
  OpenText(F, fmInput, OsOpenRead);
end;

procedure kpa_text_rewrite(var F: TextRec);
begin
  OpenText(F, fmOutput, OsOpenWrite or OsOpenCreate or OsOpenTruncate);
end;

procedure Append(var F: Text);
begin
  OpenText(TextRec(F), fmAppend, OsOpenWrite or OsOpenAppend);
end;

{ Only a file with a driver takes the buffer: the others have a large one of their own. }
procedure SetTextBuf(var F: Text; var Buffer; Size: SizeInt);
begin
  if (TextRec(F).OpenFunc = nil) or (Size <= 0) then
    Exit;
  DrainIfOutput(TextRec(F));
  TextRec(F).BufPtr := @Buffer;
  TextRec(F).BufSize := Size;
  TextRec(F).BufPos := 0;
  TextRec(F).BufEnd := 0;
end;

procedure SetTextLineEnding(var F: Text; const Ending: ShortString);
begin
  TextRec(F).LineEnd := Ending;
end;

{ WriteStr and ReadStr }

procedure StartStringFile(var F: TextRec; Mode: Int64; Driver: Pointer);
begin
  F.Channel := nil;
  F.Name[0] := #0;
  F.LineEnd := '';
  F.InOutFunc := Driver;
  F.FlushFunc := nil;
  F.BufPtr := @F.Buffer;
  F.BufSize := SizeOf(TextBuf);
  F.Gathered := nil;
  StartText(F, Mode);
end;

procedure Gather(var F: TextRec);
begin
  F.Gathered := kpa_string_append(F.Gathered, PChar(F.BufPtr), F.BufPos);
end;

procedure kpa_begin_write_str(var F: TextRec);
begin
  StartStringFile(F, fmOutput, @Gather);
end;

function kpa_end_write_str(var F: TextRec): Pointer;
begin
  Drain(F);
  Result := F.Gathered;
end;

procedure EndOfString(var F: TextRec);
begin
  F.BufEnd := 0;
end;

procedure kpa_begin_read_str(var F: TextRec; Chars: PChar; Count: Int64);
begin
  StartStringFile(F, fmInput, @EndOfString);
  F.BufPtr := PTextBuf(Chars);
  F.BufEnd := Count;
end;
