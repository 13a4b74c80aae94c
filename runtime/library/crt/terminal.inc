{ What the terminal is told. The cursor's place is followed here, counted from the corner of the screen. }

const
  Escape = #27;

type
  TTextWriter = procedure(Chars: PChar; Count: SizeInt);

var
  IsTerminal, IsCursorHidden: Boolean;
  CursorX: LongInt = 1;
  CursorY: LongInt = 1;
  { The program starts on whatever row the terminal is at. }
  IsRowKnown: Boolean;
  ShownAttr: Byte = LightGray;
  { Writes the program's text; a window has a writer of its own. }
  WriteText: TTextWriter;

procedure Send(Chars: PChar; Count: SizeInt);
begin
  if OsWrite(OsStandardHandle(StdOutputHandle), Chars, Count) < 0 then
    InOutRes := OsErrorWrite;
end;

{ Sends a control sequence, with a number in the place of each '%'. }
procedure Control(Pattern: PChar; A: Byte = 0; B: Byte = 0);
var
  Sequence: ShortString;
begin
  Sequence := Escape + '[';
  while Pattern^ <> #0 do
  begin
    if Pattern^ <> '%' then
      Sequence := Sequence + Pattern^
    else
    begin
      Sequence := Sequence + Chr(48 + A div 100) + Chr(48 + A div 10 mod 10) + Chr(48 + A mod 10);
      A := B;
    end;
    Inc(Pattern);
  end;
  if IsTerminal then
    Send(@Sequence[1], Length(Sequence));
end;

{ Light gray on black stands for the terminal's own colours. }
procedure ShowAttr(Attr: Byte);
const
  AnsiColours: array[0..7] of Byte = (0, 4, 2, 6, 1, 5, 3, 7);
  Patterns: array[Boolean] of PChar = ('0;%;%m', '0;5;%;%m');
var
  Ink, Paper: Byte;
begin
  if Attr = ShownAttr then
    Exit;
  ShownAttr := Attr;
  Ink := 30 + AnsiColours[Attr and 7] + 60 * (Attr shr 3 and 1) + 2 * Ord(Attr and $7F = LightGray);
  Paper := 40 + AnsiColours[Attr shr 4 and 7] + 9 * Ord(Attr and $70 = 0);
  Control(Patterns[Attr >= Blink], Ink, Paper);
end;

{ In plain text, a move to the next row starts a new line. }
procedure MoveCursor(X, Y: LongInt);
begin
  if not IsTerminal and (Y = CursorY + 1) then
    Send(LineEnding, Length(LineEnding));
  CursorX := X;
  CursorY := Y;
  IsRowKnown := True;
  Control('%;%H', Y, X);
end;

{ The later bytes of a UTF-8 character take no room. }
function TakesColumn(C: Char): Boolean;
begin
  Result := (C >= ' ') and (Ord(C) and $C0 <> $80);
end;

{ Moves the cursor as the terminal does for that text. }
procedure Follow(Chars: PChar; Count: SizeInt);
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
  begin
    case Chars[Index] of
      #8: Dec(CursorX, Ord(CursorX > 1));
      #9: CursorX := ((CursorX - 1) or 7) + 2;
      #13: CursorX := 1;
    else
      Inc(CursorX, Ord(TakesColumn(Chars[Index])));
    end;
    if (Chars[Index] = #10) or (CursorX > ScreenWidth) then
    begin
      CursorX := 1;
      Inc(CursorY, Ord(CursorY < ScreenHeight));
    end;
  end;
end;

procedure WriteOnScreen(Chars: PChar; Count: SizeInt);
begin
  ShowAttr(TextAttr);
  Send(Chars, Count);
  Follow(Chars, Count);
end;

procedure WriteBuffer(var F: TextRec);
begin
  WriteText(PChar(F.BufPtr), F.BufPos);
  F.BufPos := 0;
end;

{ Text that waits in Output must come before anything else happens on the screen. }
procedure CatchUp;
begin
  if (TextRec(Output).InOutFunc = Pointer(@WriteBuffer)) and (TextRec(Output).Mode = fmOutput) then
    Flush(Output);
end;

procedure SetBounds(Left, Top, Right, Bottom: LongInt);
begin
  WindMinX := Left;
  WindMinY := Top;
  WindMaxX := Right;
  WindMaxY := Bottom;
  WindMin := (Top - 1) shl 8 + Left - 1;
  WindMax := (Bottom - 1) shl 8 + Right - 1;
end;

function AsCoordinate(Size: Int64): TCrtCoord;
begin
  Result := High(TCrtCoord);
  if Size < Result then
    Result := Size;
end;

procedure StartScreen;
var
  Columns, Rows: Int64;
begin
  IsTerminal := OsIsTerminal(OsStandardHandle(StdOutputHandle));
  if IsTerminal and OsTerminalSize(Columns, Rows) and (Columns > 0) and (Rows > 0) then
  begin
    ScreenWidth := AsCoordinate(Columns);
    ScreenHeight := AsCoordinate(Rows);
  end;
  SetBounds(1, 1, ScreenWidth, ScreenHeight);
  WriteText := @WriteOnScreen;
  TextRec(Output).InOutFunc := @WriteBuffer;
end;

procedure RestoreTerminal;
begin
  CatchUp;
  TextAttr := LightGray;
  ShowAttr(TextAttr);
  if IsCursorHidden then
    Control('?25h');
end;
