{ The console on Windows, made to behave like a Unix terminal: UTF-8 and ANSI sequences in both directions. }

const
  ENABLE_LINE_AND_ECHO_INPUT = 6;
  ENABLE_VIRTUAL_TERMINAL_INPUT = $200;
  ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4;
  ConsoleLineCapacity = 1024;

var
  { What the console had before the program changed it. A code page of 0 means that output is no console. }
  SavedCodePage, SavedOutputMode, SavedInputMode: LongWord;
  IsConsoleRaw: Boolean;
  { Typed text that the program has not yet read. }
  TypedBytes: array[0..3 * ConsoleLineCapacity - 1] of Char;
  TypedStart, TypedStop: Int64;

function OsStandardHandle(Stream: Int64): Int64;
begin
  Result := WinStandardHandle(-10 - Stream);
end;

function OsIsTerminal(Handle: Int64): Boolean;
var
  Mode: LongWord;
begin
  Result := WinConsoleMode(Handle, Mode) <> 0;
end;

procedure RestoreConsole; cold;
begin
  if IsConsoleRaw then
    WinSetConsoleMode(OsStandardHandle(0), SavedInputMode);
  if SavedCodePage <> 0 then
  begin
    WinSetOutputCodePage(SavedCodePage);
    WinSetConsoleMode(OsStandardHandle(1), SavedOutputMode);
  end;
end;

{ Giving 0 lets Windows end the program. }
function OnInterrupt(Kind: LongWord): LongInt; cdecl; cold;
begin
  RestoreConsole;
  Result := 0;
end;

procedure PrepareConsole; cold;
begin
  WinHandleInterrupts(Pointer(@OnInterrupt), 1);
  if WinConsoleMode(OsStandardHandle(1), SavedOutputMode) <> 0 then
  begin
    SavedCodePage := WinOutputCodePage;
    WinSetOutputCodePage(CP_UTF8);
    WinSetConsoleMode(OsStandardHandle(1), SavedOutputMode or ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  end;
end;

{ Older consoles lose what is not ASCII when they are read as bytes. Ctrl-Z at the start of a line ends the input. }
function ReadConsole(Handle: Int64; Buffer: Pointer; Count: Int64): Int64;
var
  Wide: array[0..ConsoleLineCapacity - 1] of Word;
  Done: LongWord;
begin
  if TypedStart = TypedStop then
  begin
    if WinReadConsole(Handle, @Wide, ConsoleLineCapacity, Done, nil) = 0 then
      Exit(-OsErrorRead);
    if (Done = 0) or ((Wide[0] = 26) and not IsConsoleRaw) then
      Exit(0);
    TypedStart := 0;
    TypedStop := WinFromWide(CP_UTF8, 0, @Wide, Done, @TypedBytes[0], SizeOf(TypedBytes), nil, nil);
  end;
  Result := Smaller(Count, TypedStop - TypedStart);
  MoveBytes(Buffer, @TypedBytes[TypedStart], Result);
  Inc(TypedStart, Result);
end;

function OsTerminalSize(out Columns, Rows: Int64): Boolean;
var
  Screen: record
    Unused: array[0..4] of SmallInt;
    Left, Top, Right, Bottom, LargestColumns, LargestRows: SmallInt;
  end;
begin
  Result := WinScreen(OsStandardHandle(1), @Screen) <> 0;
  if Result then
  begin
    Columns := Screen.Right - Screen.Left + 1;
    Rows := Screen.Bottom - Screen.Top + 1;
  end;
end;

procedure OsSetRawTerminal(Raw: Boolean);
var
  Mode: Int64;
begin
  if (Raw = IsConsoleRaw) or (Raw and (WinConsoleMode(OsStandardHandle(0), SavedInputMode) = 0)) then
    Exit;
  IsConsoleRaw := Raw;
  Mode := SavedInputMode;
  if Raw then
    Mode := (Mode and not ENABLE_LINE_AND_ECHO_INPUT) or ENABLE_VIRTUAL_TERMINAL_INPUT;
  WinSetConsoleMode(OsStandardHandle(0), Mode);
end;

{ Throws away the events before the first typed character: a read would wait through them. }
function HasTypedCharacter(Handle: Int64): Boolean;
const
  KEY_EVENT = 1;
var
  Event: record
    Kind: Word;
    IsDown: LongInt;
    Repeats, Key, ScanCode, Character: Word;
    Modifiers: LongWord;
  end;
  Done: LongWord;
begin
  while (WinPeekEvents(Handle, @Event, 1, Done) <> 0) and (Done = 1) do
  begin
    if (Event.Kind = KEY_EVENT) and (Event.IsDown <> 0) and (Event.Character <> 0) then
      Exit(True);
    WinTakeEvents(Handle, @Event, 1, Done);
  end;
  Result := False;
end;

{ A file, and a pipe that has ended, are always ready. }
function IsInputWaiting: Boolean;
var
  Handle: Int64;
  Available: LongWord;
begin
  Handle := OsStandardHandle(0);
  if OsIsTerminal(Handle) then
    Result := (TypedStart < TypedStop) or HasTypedCharacter(Handle)
  else
    Result := (WinPeekPipe(Handle, 0, 0, 0, Available, 0) = 0) or (Available > 0);
end;

function OsInputReady(Milliseconds: Int64): Boolean;
var
  Start: Int64;
begin
  Start := OsTicks;
  while not IsInputWaiting do
  begin
    if (OsTicks - Start) div 1000000 >= Milliseconds then
      Exit(False);
    WinSleep(1);
  end;
  Result := True;
end;
