{ Typed and untyped files. The channel holds either bytes that were read ahead or bytes to be written, never both. }

const
  SeekFromStart = 0;
  SeekFromHere = 1;
  SeekFromEnd = 2;
  { Reading ahead starts small after a Seek, and doubles while the file is read in order. }
  LeastReadAhead = 1024;

procedure Assign(var F: file; const Name: AnsiString);
begin
  StartFile(PFileHead(@F), SizeOf(FileRec), Name);
end;

procedure AssignFile(var F: file; const Name: AnsiString);
begin
  Assign(F, Name);
end;

procedure CheckWritten(var F: FileRec; Outcome: Int64);
begin
  if Outcome < 0 then
    FailOn(@F, OsErrorWrite, 'cannot write to ^');
end;

{ How far the system's position is ahead of the program's. }
function BytesAhead(var F: FileRec): Int64;
begin
  Result := F.BufEnd - F.BufPos + Ord(F.IsWindowFull) * F.RecSize - F.Channel^.Pending;
end;

{ Empties the channel, and brings the system's position to the program's. }
procedure Settle(var F: FileRec);
begin
  CheckWritten(F, WritePending(F.Channel));
  if BytesAhead(F) > 0 then
    OsSeek(F.Handle, -BytesAhead(F), SeekFromHere);
  F.BufPos := 0;
  F.BufEnd := 0;
  F.IsWindowFull := False;
end;

procedure CloseBinary(var F: FileRec);
begin
  Settle(F);
  Disconnect(PFileHead(@F));
end;

procedure Close(var F: file);
begin
  if CheckOpen(PFileHead(@F)) then
    CloseBinary(FileRec(F));
end;

procedure CloseFile(var F: file);
begin
  Close(F);
end;

procedure OpenBinary(var F: FileRec; Size, Mode, Flags: Int64);
begin
  if not CheckAssigned(PFileHead(@F)) then
    Exit;
  if F.Mode <> fmClosed then
    CloseBinary(F);
  F.RecSize := Size;
  if Size < 0 then
    FailOn(@F, OsErrorNotFound, 'cannot open ^ with records of % bytes', Size)
  else if OpenByName(PFileHead(@F), Flags, False) then
    F.Mode := Mode;
end;

procedure kpa_file_reset(var F: FileRec; Size: Int64);
begin
  case FileMode and 3 of
    0: OpenBinary(F, Size, fmInput, OsOpenRead);
    1: OpenBinary(F, Size, fmOutput, OsOpenWrite);
  else
    OpenBinary(F, Size, fmInOut, OsOpenRead or OsOpenWrite);
  end;
end;

procedure kpa_file_rewrite(var F: FileRec; Size: Int64);
begin
  OpenBinary(F, Size, fmInOut, OsOpenRead or OsOpenWrite or OsOpenCreate or OsOpenTruncate);
end;

{ A component of no size takes one byte in the file, so that it can be counted. }
function Stride(var F: FileRec): Int64; inline;
begin
  Result := Larger(F.RecSize, 1);
end;

function FilePos(var F: file): Int64;
begin
  if not CheckOpen(PFileHead(@F)) then
    Exit(0);
  Result := (OsSeek(FileRec(F).Handle, 0, SeekFromHere) - BytesAhead(FileRec(F))) div Stride(FileRec(F));
end;

function FileSize(var F: file): Int64;
var
  Position: Int64;
begin
  if not CheckOpen(PFileHead(@F)) then
    Exit(0);
  FlushBinaryChannels;
  Position := OsSeek(FileRec(F).Handle, 0, SeekFromHere);
  Result := Larger(OsSeek(FileRec(F).Handle, 0, SeekFromEnd), 0) div Stride(FileRec(F));
  OsSeek(FileRec(F).Handle, Position, SeekFromStart);
end;

procedure Seek(var F: file; Position: Int64);
const
  ErrorSeek = 218;
begin
  if not CheckOpen(PFileHead(@F)) then
    Exit;
  FileRec(F).BufPos := FileRec(F).BufEnd;
  FileRec(F).IsWindowFull := False;
  Settle(FileRec(F));
  if OsSeek(FileRec(F).Handle, Position * Stride(FileRec(F)), SeekFromStart) < 0 then
    FailOn(@F, ErrorSeek, '^ has no position %', Position);
end;

function CanRead(var F: FileRec): Boolean; inline;
begin
  if (F.Mode <> fmInput) and (F.Mode <> fmInOut) then
    RefuseInput(PFileHead(@F));
  Result := InOutRes = 0;
end;

function CanWrite(var F: FileRec): Boolean; inline;
begin
  if (F.Mode <> fmOutput) and (F.Mode <> fmInOut) then
    RefuseOutput(PFileHead(@F));
  Result := InOutRes = 0;
end;

procedure Truncate(var F: file);
begin
  if not CanWrite(FileRec(F)) then
    Exit;
  Settle(FileRec(F));
  CheckWritten(FileRec(F), OsTruncate(FileRec(F).Handle, OsSeek(FileRec(F).Handle, 0, SeekFromHere)));
end;

function ReadFromSystem(var F: FileRec; Destination: Pointer; Count: Int64): Int64;
begin
  FlushBinaryChannels;
  Result := OsRead(F.Handle, Destination, Count);
  if not Succeeds(Result, @F, 'cannot read ^: ^') then
    Result := 0;
end;

{ Gives how many bytes the channel holds, after filling it if it was empty. }
function ReadAhead(var F: FileRec): Int64;
begin
  if F.BufPos = F.BufEnd then
  begin
    F.BufPos := 0;
    F.BufEnd := ReadFromSystem(F, F.Channel^.Bytes, Smaller(Larger(2 * F.BufEnd, LeastReadAhead), ChannelSize));
  end;
  Result := F.BufEnd - F.BufPos;
end;

{ Gives how many bytes there were. }
function ReadBytes(var F: FileRec; Destination: PByte; Count: Int64): Int64;
var
  Piece: Int64;
begin
  Result := 0;
  while Result < Count do
  begin
    if (F.BufPos = F.BufEnd) and (Count - Result >= ChannelSize) then
      Piece := ReadFromSystem(F, Destination + Result, Count - Result)
    else
    begin
      Piece := Smaller(ReadAhead(F), Count - Result);
      MoveBytes(Destination + Result, F.Channel^.Bytes + F.BufPos, Piece);
      Inc(F.BufPos, Piece);
    end;
    if Piece = 0 then
      Exit;
    Inc(Result, Piece);
  end;
end;

procedure WriteBytes(var F: FileRec; Source: Pointer; Count: Int64);
begin
  if (F.BufEnd > 0) or (Count > ChannelSize - F.Channel^.Pending) then
    Settle(F);
  if Count >= ChannelSize then
    CheckWritten(F, OsWrite(F.Handle, Source, Count))
  else
  begin
    MoveBytes(F.Channel^.Bytes + F.Channel^.Pending, Source, Count);
    Inc(F.Channel^.Pending, Count);
  end;
end;

type
  PFile = ^TUntypedFile;
  TUntypedFile = file;

function kpa_file_eof(var F: FileRec): Boolean;
begin
  if not CheckOpen(PFileHead(@F)) then
    Exit(True);
  if F.IsWindowFull or ((F.Mode <> fmOutput) and (ReadAhead(F) >= Stride(F))) then
    Exit(False);
  Result := FilePos(PFile(@F)^) >= FileSize(PFile(@F)^);
end;

procedure kpa_file_read(var F: FileRec; Destination: Pointer);
var
  Spare: Byte;
begin
  if not CanRead(F) then
    Exit;
  if F.RecSize = 0 then
    Destination := @Spare;
  if F.IsWindowFull then
    MoveBytes(Destination, F.Window, F.RecSize)
  else if ReadBytes(F, Destination, Stride(F)) < Stride(F) then
    FailAtEnd(@F);
  F.IsWindowFull := False;
end;

procedure kpa_file_write(var F: FileRec; Source: Pointer);
begin
  if not CanWrite(F) then
    Exit;
  if F.RecSize = 0 then
    Source := @EmptyText;
  WriteBytes(F, Source, Stride(F));
end;

function ReadRecords(var F: FileRec; Destination: Pointer; Count: Int64): Int64;
begin
  Result := 0;
  if CanRead(F) then
    Result := ReadBytes(F, Destination, Count * F.RecSize) div Stride(F);
end;

function WriteRecords(var F: FileRec; Source: Pointer; Count: Int64): Int64;
begin
  if CanWrite(F) and (Count > 0) then
    WriteBytes(F, Source, Count * F.RecSize);
  Result := Larger(Count, 0) * Ord(InOutRes = 0);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64);
begin
  if ReadRecords(FileRec(F), @Buffer, Count) < Count then
    FailAtEnd(@F);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64);
begin
  WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: Int64);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: LongInt);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: Cardinal);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: Word);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: SmallInt);
begin
  Done := ReadRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: Int64);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: LongInt);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: Cardinal);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: Word);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;

procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: SmallInt);
begin
  Done := WriteRecords(FileRec(F), @Buffer, Count);
end;
