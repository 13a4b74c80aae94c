{ Making, removing and changing folders. }

procedure CheckFolder(Outcome: Int64; Pattern: PChar; const Path: AnsiString);
begin
  if Outcome = -OsErrorNotFound then
    Outcome := -OsErrorPathNotFound;
  if Outcome < 0 then
    NoteIoError(-Outcome, Pattern, PChar(Path), Int64(Describe(Outcome)));
end;

procedure MkDir(const Path: AnsiString);
begin
  if (InOutRes = 0) and (Path <> '') then
    CheckFolder(OsCreateFolder(PChar(Path)), 'cannot make the folder ^: ^', Path);
end;

procedure RmDir(const Path: AnsiString);
begin
  if (InOutRes = 0) and (Path <> '') then
    CheckFolder(OsRemoveFolder(PChar(Path)), 'cannot remove the folder ^: ^', Path);
end;

procedure ChDir(const Path: AnsiString);
begin
  if (InOutRes = 0) and (Path <> '') then
    CheckFolder(OsChangeFolder(PChar(Path)), 'cannot change to the folder ^: ^', Path);
end;

procedure GetDir(Drive: Byte; var Path: AnsiString);
begin
  SetLength(Path, Larger(OsCurrentFolder(nil, 0), 0));
  OsCurrentFolder(Pointer(Path), Length(Path));
end;

procedure GetDir(Drive: Byte; var Path: ShortString);
begin
  kpa_short_set_length(Path, 255, OsCurrentFolder(@Path[1], 255));
end;
