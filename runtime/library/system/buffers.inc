{ The part of file handling that every program holds: the standard files, and emptying a text file's buffer. }

const
  StandardBufferSize = 65536;

type
  { What a TextRec and a FileRec have in common. }
  TFileHead = record
    Handle: THandle;
    Mode: LongInt;
    IsTemporary: Boolean;
    Channel: PChannel;
    Name: TFileNameChars;
  end;
  PFileHead = ^TFileHead;

var
  InputBuffer, OutputBuffer: array[0..StandardBufferSize - 1] of Char;

{ Notes an I/O error on a file. In Pattern, ^ stands for the file, and a later mark for Value. }
procedure FailOn(F: Pointer; Code: Int64; Pattern: PChar; Value: Int64 = 0); cold;
var
  Name: PChar;
begin
  Name := @PFileHead(F)^.Name;
  if (PFileHead(F)^.Mode < fmClosed) or (PFileHead(F)^.Mode > fmInOut) or (Name^ = #0) then
  begin
    Name := 'the file';
    if F = @Input then
      Name := 'the input';
    if F = @Output then
      Name := 'the output';
  end;
  NoteIoError(Code, Pattern, Name, Value);
end;

{ Hands the buffer of a file that is open for output to its driver or to the system. }
procedure Drain(var F: TextRec); noinline;
var
  Count: Int64;
begin
  Count := F.BufPos;
  if Count = 0 then
    Exit;
  F.IsLineOpen := F.BufPtr^[Count - 1] <> #10;
  if F.InOutFunc <> nil then
    TTextDriver(F.InOutFunc)(F)
  else if OsWrite(F.Handle, F.BufPtr, Count) < 0 then
    FailOn(@F, OsErrorWrite, 'cannot write to ^');
  F.BufPos := 0;
  if F.Channel <> nil then
    F.Channel^.Pending := 0;
end;

procedure DrainIfOutput(var F: TextRec); noinline;
begin
  if F.Mode = fmOutput then
    Drain(F);
end;

procedure SetDefaultLineEnd(var F: TextRec); inline;
begin
  F.LineEnd := LineEnding;
end;

procedure OpenStandard(var F: TextRec; Stream: Int64; Buffer: Pointer; Size: Int64); noinline;
begin
  F.Handle := OsStandardHandle(Stream);
  F.Mode := fmOutput;
  F.BufPtr := Buffer;
  F.BufSize := Size;
  SetDefaultLineEnd(F);
  if (Stream = 2) or ((Stream = 1) and (OsIsWatched or OsIsTerminal(F.Handle))) then
    F.FlushFunc := @Drain;
end;

procedure OpenStandardFiles;
begin
  OpenStandard(TextRec(Input), 0, @InputBuffer, StandardBufferSize);
  TextRec(Input).Mode := fmInput;
  OpenStandard(TextRec(Output), 1, @OutputBuffer, StandardBufferSize);
  OpenStandard(TextRec(StdOut), 1, @TextRec(StdOut).Buffer, SizeOf(TextBuf));
  OpenStandard(TextRec(StdErr), 2, @TextRec(StdErr).Buffer, SizeOf(TextBuf));
  OpenStandard(TextRec(ErrOutput), 2, @TextRec(ErrOutput).Buffer, SizeOf(TextBuf));
end;
