{ Streams. }

procedure Unsupported(Stream: TStream; const Action: string);
begin
  raise EStreamError.Create(Stream.ClassName + ' does not support ' + Action);
end;

function TStream.GetPosition: Int64;
begin
  Result := Seek(0, soCurrent);
end;

procedure TStream.SetPosition(const Value: Int64);
begin
  Seek(Value, soBeginning);
end;

function TStream.GetSize: Int64;
var
  Old: Int64;
begin
  Old := Position;
  Result := Seek(0, soEnd);
  Position := Old;
end;

procedure TStream.SetSize(NewSize: LongInt);
begin
  Unsupported(Self, 'changing its size');
end;

procedure TStream.SetSize(const NewSize: Int64);
begin
  SetSize(LongInt(NewSize));
end;

procedure TStream.SetSize64(const NewSize: Int64);
begin
  SetSize(NewSize);
end;

procedure TStream.InvalidSeek;
begin
  Unsupported(Self, 'seeking');
end;

function TStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  Result := 0;
  Unsupported(Self, 'reading');
end;

function TStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  Result := 0;
  Unsupported(Self, 'writing');
end;

{ Each form of Seek calls the other, so coming back here means that neither is overridden. }
function TStream.Seek(Offset: LongInt; Origin: Word): LongInt;
begin
  if FIsSeeking then
    InvalidSeek;
  FIsSeeking := True;
  try
    Result := Seek(Int64(Offset), TSeekOrigin(Origin));
  finally
    FIsSeeking := False;
  end;
end;

function TStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  Result := Seek(LongInt(Offset), Word(Ord(Origin)));
end;

{ Gives less than Count only at the end of the stream. }
function ReadMost(Stream: TStream; Buffer: PByte; Count: LongInt): LongInt;
var
  Done: LongInt;
begin
  Result := 0;
  while Result < Count do
  begin
    Done := Stream.Read(Buffer[Result], Count - Result);
    if Done <= 0 then
      Break;
    Inc(Result, Done);
  end;
end;

procedure TStream.ReadBuffer(var Buffer; Count: LongInt);
begin
  if ReadMost(Self, @Buffer, Count) < Count then
    raise EReadError.Create('Stream read error');
end;

procedure TStream.WriteBuffer(const Buffer; Count: LongInt);
var
  Total, Done: LongInt;
begin
  Total := 0;
  while Total < Count do
  begin
    Done := Write(PByte(@Buffer)[Total], Count - Total);
    if Done <= 0 then
      raise EWriteError.Create('Stream write error');
    Inc(Total, Done);
  end;
end;

{ Copies at most Count bytes from where Source stands. }
function Pour(Source, Target: TStream; Count: Int64): Int64;
var
  Chunk: array[0..65535] of Byte;
  Done: LongInt;
begin
  Result := 0;
  repeat
    Done := SizeOf(Chunk);
    if Count - Result < Done then
      Done := Count - Result;
    Done := ReadMost(Source, @Chunk[0], Done);
    Target.WriteBuffer(Chunk, Done);
    Inc(Result, Done);
  until Done < SizeOf(Chunk);
end;

function TStream.CopyFrom(Source: TStream; Count: Int64): Int64;
begin
  if Count = 0 then
  begin
    Source.Position := 0;
    Exit(Pour(Source, Self, High(Int64)));
  end;
  Result := Pour(Source, Self, Count);
  if Result < Count then
    raise EReadError.Create('Stream read error');
end;

function TStream.ReadByte: Byte;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadWord: Word;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadDWord: Cardinal;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadQWord: QWord;
begin
  ReadBuffer(Result, SizeOf(Result));
end;

function TStream.ReadAnsiString: string;
begin
  SetString(Result, nil, LongInt(ReadDWord));
  ReadBuffer(PChar(Result)^, Length(Result));
end;

procedure TStream.WriteByte(Value: Byte);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteWord(Value: Word);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteDWord(Value: Cardinal);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteQWord(Value: QWord);
begin
  WriteBuffer(Value, SizeOf(Value));
end;

procedure TStream.WriteAnsiString(const Value: string);
begin
  WriteDWord(Length(Value));
  WriteBuffer(PChar(Value)^, Length(Value));
end;

constructor TOwnerStream.Create(ASource: TStream);
begin
  FSource := ASource;
end;

destructor TOwnerStream.Destroy;
begin
  if FOwner then
    FSource.Free;
end;

constructor THandleStream.Create(AHandle: THandle);
begin
  FHandle := AHandle;
end;

procedure THandleStream.SetSize(const NewSize: Int64);
begin
  if not FileTruncate(FHandle, NewSize) then
    raise EInOutError.Create('Error setting stream size');
  Position := NewSize;
end;

function THandleStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  Result := FileRead(FHandle, Buffer, Count);
  Inc(Result, Ord(Result < 0));
end;

function THandleStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  Result := FileWrite(FHandle, Buffer, Count);
  Inc(Result, Ord(Result < 0));
end;

function THandleStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  Result := FileSeek(FHandle, Offset, Ord(Origin));
end;

constructor TFileStream.Create(const AFileName: string; Mode: Word; Rights: Cardinal);
begin
  FFileName := AFileName;
  if Mode and fmCreate <> 0 then
    FHandle := FileCreate(AFileName)
  else
    FHandle := FileOpen(AFileName, Mode);
  if FHandle <> feInvalidHandle then
    Exit;
  if Mode and fmCreate <> 0 then
    raise EFCreateError.Create('Unable to create file "' + AFileName + '": ' + SysErrorMessage(GetLastOSError));
  raise EFOpenError.Create('Unable to open file "' + AFileName + '": ' + SysErrorMessage(GetLastOSError));
end;

destructor TFileStream.Destroy;
begin
  if (FFileName <> '') and (FHandle <> feInvalidHandle) then
    FileClose(FHandle);
end;

type
  TStreamMethod = procedure(Stream: TStream) of object;

procedure UseFile(const FileName: string; Mode: Word; Use: TStreamMethod);
var
  Stream: TFileStream;
begin
  Stream := TFileStream.Create(FileName, Mode);
  try
    Use(Stream);
  finally
    Stream.Free;
  end;
end;

function TCustomMemoryStream.GetSize: Int64;
begin
  Result := FSize;
end;

procedure TCustomMemoryStream.SetPointer(AMemory: Pointer; ASize: PtrInt);
begin
  FMemory := AMemory;
  FSize := ASize;
end;

function TCustomMemoryStream.Read(var Buffer; Count: LongInt): LongInt;
begin
  if (Count <= 0) or (QWord(FPosition) >= QWord(FSize)) then
    Exit(0);
  Result := Count;
  if Count > FSize - FPosition then
    Result := FSize - FPosition;
  Move(PByte(FMemory)[FPosition], Buffer, Result);
  Inc(FPosition, Result);
end;

function TCustomMemoryStream.Seek(const Offset: Int64; Origin: TSeekOrigin): Int64;
begin
  case Origin of
    soBeginning: FPosition := Offset;
    soCurrent: Inc(FPosition, Offset);
    soEnd: FPosition := FSize + Offset;
  end;
  Result := FPosition;
end;

procedure TCustomMemoryStream.SaveToStream(Stream: TStream);
begin
  Stream.WriteBuffer(FMemory^, FSize);
end;

procedure TCustomMemoryStream.SaveToFile(const FileName: string);
begin
  UseFile(FileName, fmCreate, @SaveToStream);
end;

function TMemoryStream.GetCapacity: PtrInt;
begin
  Result := Length(FBytes);
end;

procedure TMemoryStream.SetCapacity(Value: PtrInt);
begin
  if Value < FSize then
    Exit;
  SetLength(FBytes, Value);
  FMemory := Pointer(FBytes);
end;

procedure TMemoryStream.SetSize(const NewSize: Int64);
begin
  if NewSize < 0 then
    raise EStreamError.Create('Error setting stream size');
  if NewSize > Capacity then
    Capacity := NewSize + Capacity div 2;
  FSize := NewSize;
  if FPosition > NewSize then
    FPosition := NewSize;
end;

function TMemoryStream.Write(const Buffer; Count: LongInt): LongInt;
begin
  if (Count <= 0) or (FPosition < 0) then
    Exit(0);
  if FPosition + Count > Capacity then
    Capacity := 2 * FPosition + Count;
  Move(Buffer, FBytes[FPosition], Count);
  Inc(FPosition, Count);
  if FPosition > FSize then
    FSize := FPosition;
  Result := Count;
end;

procedure TMemoryStream.Clear;
begin
  Size := 0;
  Capacity := 0;
end;

procedure TMemoryStream.LoadFromStream(Stream: TStream);
begin
  Clear;
  CopyFrom(Stream, 0);
  FPosition := 0;
end;

procedure TMemoryStream.LoadFromFile(const FileName: string);
begin
  UseFile(FileName, fmOpenRead, @LoadFromStream);
end;

constructor TBytesStream.Create(const ABytes: TBytes);
begin
  FBytes := Copy(ABytes);
  SetPointer(Pointer(FBytes), Length(FBytes));
end;

constructor TStringStream.Create(const Text: string);
begin
  WriteString(Text);
  FPosition := 0;
end;

function TStringStream.GetDataString: string;
begin
  SetString(Result, PChar(Memory), Size);
end;

function TStringStream.ReadString(Count: LongInt): string;
begin
  SetString(Result, nil, specialize IfThen<Int64>(Count < Size, Count, Size));
  SetLength(Result, Read(PChar(Result)^, Length(Result)));
end;

procedure TStringStream.WriteString(const Text: string);
begin
  Write(PChar(Text)^, Length(Text));
end;

function TStringStream.ReadAnsiString(Count: LongInt): string;
begin
  Result := ReadString(Count);
end;

procedure TStringStream.WriteAnsiString(const Value: string);
begin
  WriteString(Value);
end;
