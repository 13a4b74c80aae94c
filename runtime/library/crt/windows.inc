{ The cursor and the window. A terminal cannot scroll part of a row, so a window keeps its own cells to repaint. }

type
  TCell = record
    Attr: Byte;
    Glyph: string[4];
  end;
  PCell = ^TCell;

var
  { Row by row; nil while the window is the whole screen. }
  Cells: PCell;

procedure AskForRow; forward;

function WindowWidth: LongInt;
begin
  Result := WindMaxX - WindMinX + 1;
end;

function CellAt(X, Y: LongInt): PCell;
begin
  Result := Cells + (Y - WindMinY) * WindowWidth + X - WindMinX;
end;

procedure BlankCells(First: PCell; Count: LongInt);
var
  Index: LongInt;
begin
  for Index := 0 to Count - 1 do
  begin
    First[Index].Attr := TextAttr;
    First[Index].Glyph := ' ';
  end;
end;

{ Leaves the cursor where it was. }
procedure Repaint(Left, Top, Bottom: LongInt);
var
  X, Y: LongInt;
  Run: AnsiString;
begin
  for Y := Top to Bottom do
  begin
    Control('%;%H', Y, Left);
    Run := '';
    for X := Left to WindMaxX do
    begin
      ShowAttr(CellAt(X, Y)^.Attr);
      Run := Run + CellAt(X, Y)^.Glyph;
      if (X = WindMaxX) or (CellAt(X + 1, Y)^.Attr <> ShownAttr) then
      begin
        Send(PChar(Run), Length(Run));
        Run := '';
      end;
    end;
  end;
  MoveCursor(CursorX, CursorY);
end;

{ Moves the rows from Top to the window's last one row down, or up. }
procedure Scroll(Top: LongInt; IsDown: Boolean);
var
  First: PCell;
  Count: LongInt;
begin
  First := CellAt(WindMinX, Top);
  Count := (WindMaxY - Top) * WindowWidth;
  Move(First[WindowWidth * Ord(not IsDown)], First[WindowWidth * Ord(IsDown)], Count * SizeOf(TCell));
  BlankCells(First + Count * Ord(not IsDown), WindowWidth);
  Repaint(WindMinX, Top, WindMaxY);
end;

procedure StartNextRow;
begin
  if CursorY = WindMaxY then
    Scroll(WindMinY, False);
  MoveCursor(WindMinX, CursorY + Ord(CursorY < WindMaxY));
end;

procedure WriteInWindow(Chars: PChar; Count: SizeInt);
var
  Stop: PChar;
  Size: SizeInt;
  Glyph: ShortString;
begin
  Stop := Chars + Count;
  while Chars < Stop do
  begin
    Size := 1;
    while (Size < 4) and (Chars + Size < Stop) and (Ord(Chars[Size]) and $C0 = $80) do
      Inc(Size);
    case Chars^ of
      #8: MoveCursor(CursorX - Ord(CursorX > WindMinX), CursorY);
      #10: StartNextRow;
      #13: MoveCursor(WindMinX, CursorY);
      ' '..#255:
        begin
          CellAt(CursorX, CursorY)^.Attr := TextAttr;
          SetString(Glyph, Chars, Size);
          CellAt(CursorX, CursorY)^.Glyph := Glyph;
          ShowAttr(TextAttr);
          Send(Chars, Size);
          Inc(CursorX);
          if CursorX > WindMaxX then
            StartNextRow;
        end;
    end;
    Inc(Chars, Size);
  end;
end;

procedure GotoXY(X, Y: LongInt);
begin
  CatchUp;
  if (X >= 1) and (X <= WindowWidth) and (Y >= 1) and (Y + WindMinY - 1 <= WindMaxY) then
    MoveCursor(X + WindMinX - 1, Y + WindMinY - 1);
end;

function WhereX: TCrtCoord;
begin
  CatchUp;
  Result := CursorX - WindMinX + 1;
end;

function WhereY: TCrtCoord;
begin
  CatchUp;
  if IsTerminal and not IsRowKnown then
    AskForRow;
  Result := CursorY - WindMinY + 1;
end;

var
  { Blanks the window from that place on, down to Bottom. Only a program that opens a window holds the code. }
  ClearCells: procedure(Left, Top, Bottom: LongInt);

procedure ClearWindowCells(Left, Top, Bottom: LongInt);
begin
  BlankCells(CellAt(Left, Top), CellAt(WindMaxX, Bottom) - CellAt(Left, Top) + 1);
  Repaint(Left, Top, Bottom);
end;

procedure Window(Left, Top, Right, Bottom: Byte);
begin
  if (Left < 1) or (Top < 1) or (Left > Right) or (Top > Bottom) or (Right > ScreenWidth) or
    (Bottom > ScreenHeight) then
    Exit;
  CatchUp;
  SetBounds(Left, Top, Right, Bottom);
  MoveCursor(Left, Top);
  ReallocMem(Cells, 0);
  WriteText := @WriteOnScreen;
  if IsTerminal and (WindowWidth * (Bottom - Top + 1) < ScreenWidth * ScreenHeight) then
  begin
    GetMem(Cells, WindowWidth * (Bottom - Top + 1) * SizeOf(TCell));
    BlankCells(Cells, WindowWidth * (Bottom - Top + 1));
    WriteText := @WriteInWindow;
    ClearCells := @ClearWindowCells;
  end;
end;

{ Has the terminal blank a part of the screen, unless there is a window. }
function TryErase(Sequence: PChar): Boolean;
begin
  CatchUp;
  ShowAttr(TextAttr);
  Result := Cells = nil;
  if Result then
    Control(Sequence);
end;

procedure ClrScr;
begin
  if not TryErase('2J') then
    ClearCells(WindMinX, WindMinY, WindMaxY);
  MoveCursor(WindMinX, WindMinY);
end;

procedure ClrEol;
begin
  if not TryErase('K') then
    ClearCells(CursorX, CursorY, CursorY);
end;

procedure InsLine;
begin
  if not TryErase('L') then
    Scroll(CursorY, True);
  Control('%G', CursorX);
end;

procedure DelLine;
begin
  if not TryErase('M') then
    Scroll(CursorY, False);
  Control('%G', CursorX);
end;

{ The terminal keeps its size. }
procedure TextMode(Mode: Word);
begin
  LastMode := Mode;
  NormVideo;
  Window(1, 1, ScreenWidth, ScreenHeight);
  ClrScr;
end;
