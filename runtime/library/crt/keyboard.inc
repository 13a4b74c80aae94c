{ Keys. The terminal is raw from the first look at the keyboard until the next line is read. }

const
  { How long the rest of an escape sequence, or the terminal's answer, may take to arrive. }
  SequenceWait = 25;
  AnswerWait = 200;

var
  { Keys that are decoded but not yet read. A special key is #0 and then its scan code. }
  Keys: ShortString;
  IsRaw, IsAskingForRow: Boolean;

procedure SetRaw(Raw: Boolean);
begin
  if (Raw <> IsRaw) and OsIsTerminal(OsStandardHandle(StdInputHandle)) then
  begin
    OsSetRawTerminal(Raw);
    IsRaw := Raw;
  end;
end;

{ Whether Input has read ahead from the keyboard. }
function IsByteBuffered: Boolean;
begin
  with TextRec(Input) do
    Result := (Handle = OsStandardHandle(StdInputHandle)) and (Mode = fmInput) and (BufPos < BufEnd);
end;

function IsByteReady(Milliseconds: LongInt): Boolean;
begin
  Result := IsByteBuffered or OsInputReady(Milliseconds);
end;

{ At the end of the input it gives #0. }
function NextByte: Char;
begin
  Result := #0;
  if IsByteBuffered then
    Read(Input, Result)
  else
    OsRead(OsStandardHandle(StdInputHandle), @Result, 1);
end;

procedure AddSpecialKey(const Sequence: ShortString);
const
  Specials: array[1..29] of record
    Sequence: string[3];
    Code: Char;
  end = (
    (Sequence: 'A'; Code: #72), (Sequence: 'B'; Code: #80), (Sequence: 'C'; Code: #77), (Sequence: 'D'; Code: #75),
    (Sequence: 'H'; Code: #71), (Sequence: '1~'; Code: #71), (Sequence: '7~'; Code: #71),
    (Sequence: 'F'; Code: #79), (Sequence: '4~'; Code: #79), (Sequence: '8~'; Code: #79),
    (Sequence: '2~'; Code: #82), (Sequence: '3~'; Code: #83), (Sequence: '5~'; Code: #73), (Sequence: '6~'; Code: #81),
    (Sequence: 'P'; Code: #59), (Sequence: 'Q'; Code: #60), (Sequence: 'R'; Code: #61), (Sequence: 'S'; Code: #62),
    (Sequence: '15~'; Code: #63), (Sequence: '17~'; Code: #64), (Sequence: '18~'; Code: #65),
    (Sequence: '19~'; Code: #66), (Sequence: '20~'; Code: #67), (Sequence: '21~'; Code: #68),
    (Sequence: '23~'; Code: #133), (Sequence: '24~'; Code: #134), (Sequence: 'Z'; Code: #15),
    (Sequence: '11~'; Code: #59), (Sequence: '12~'; Code: #60));
var
  Index: LongInt;
begin
  for Index := Low(Specials) to High(Specials) do
    if Specials[Index].Sequence = Sequence then
      Keys := Keys + #0 + Specials[Index].Code;
end;

{ Reads the rest of an escape sequence, which is a special key or the terminal's report of the cursor's place. }
procedure DecodeSequence;
var
  Sequence: ShortString;
  Row, ErrorAt: LongInt;
begin
  Sequence := '';
  while (Length(Sequence) < 16) and ((Sequence = '') or (Sequence[Length(Sequence)] < '@')) and
    IsByteReady(SequenceWait) do
    Sequence := Sequence + NextByte;
  Val(Copy(Sequence, 1, Pos(';', Sequence) - 1), Row, ErrorAt);
  if IsAskingForRow and (ErrorAt = 0) and (Sequence[Length(Sequence)] = 'R') then
  begin
    CursorY := AsCoordinate(Row);
    IsAskingForRow := False;
  end
  else
    AddSpecialKey(Sequence);
end;

procedure DecodeKey;
var
  Key: Char;
begin
  Key := NextByte;
  if (Key = Escape) and IsByteReady(SequenceWait) then
  begin
    Key := NextByte;
    if Key in ['[', 'O'] then
    begin
      DecodeSequence;
      Exit;
    end;
    Keys := Keys + Escape;
  end;
  if IsRaw and (Key = #10) then
    Key := #13
  else if Key = #127 then
    Key := #8;
  Keys := Keys + Key;
end;

procedure AskForRow;
begin
  IsRowKnown := True;
  SetRaw(True);
  IsAskingForRow := IsRaw;
  if IsAskingForRow then
    Control('6n');
  while IsAskingForRow and IsByteReady(AnswerWait) and (Length(Keys) < High(Keys)) do
    DecodeKey;
  IsAskingForRow := False;
end;

function KeyPressed: Boolean;
begin
  CatchUp;
  SetRaw(True);
  while (Keys = '') and IsByteReady(0) do
    DecodeKey;
  Result := Keys <> '';
end;

function ReadKey: Char;
begin
  while not KeyPressed do
    DecodeKey;
  Result := Keys[1];
  Delete(Keys, 1, 1);
end;

{ The terminal edits and echoes the line. }
procedure ReadKeyboard(var F: TextRec);
begin
  CatchUp;
  SetRaw(False);
  ShowAttr(TextAttr);
  F.BufPos := 0;
  F.BufEnd := OsRead(OsStandardHandle(StdInputHandle), F.BufPtr, F.BufSize);
  if F.BufEnd < 0 then
    F.BufEnd := 0;
  if not OsIsTerminal(OsStandardHandle(StdInputHandle)) then
    Exit;
  if Cells = nil then
    Follow(PChar(F.BufPtr), F.BufEnd)
  else
  begin
    MoveCursor(CursorX, CursorY);
    WriteText(PChar(F.BufPtr), F.BufEnd);
  end;
end;

procedure OpenCrt(var F: TextRec);
begin
  if F.Mode = fmInput then
    F.InOutFunc := @ReadKeyboard
  else
  begin
    F.InOutFunc := @WriteBuffer;
    F.FlushFunc := @WriteBuffer;
  end;
end;

procedure AssignCrt(var F: Text);
begin
  Assign(F, '');
  TextRec(F).OpenFunc := @OpenCrt;
end;
