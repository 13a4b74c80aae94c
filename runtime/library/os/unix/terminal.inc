{ The terminal on Unix. }

var
  CookedTerminal: TUnixTerminal;
  IsTerminalRaw: Boolean;

function OsIsTerminal(Handle: Int64): Boolean;
var
  Settings: TUnixTerminal;
begin
  Result := UnixControl(Handle, TCGETS, @Settings) = 0;
end;

function OsTerminalSize(out Columns, Rows: Int64): Boolean;
var
  Size: array[0..3] of Word;
begin
  Result := (UnixControl(1, TIOCGWINSZ, @Size) = 0) and (Size[0] > 0) and (Size[1] > 0);
  if Result then
  begin
    Rows := Size[0];
    Columns := Size[1];
  end;
end;

procedure LeaveRawMode;
begin
  if IsTerminalRaw then
    UnixControl(0, TCSETS, @CookedTerminal);
  IsTerminalRaw := False;
end;

{ The signal has its default action again by now, so raising it ends the program as it would have. }
procedure OnEndingSignal(Signal: LongInt); cdecl; cold;
begin
  LeaveRawMode;
  UnixRaise(Signal);
  UnixExit(128 + Signal);
end;

procedure OsSetRawTerminal(Raw: Boolean);
const
  EndingSignals: array[0..3] of Byte = (SIGHUP, SIGINT, SIGQUIT, SIGTERM);
var
  Settings: TUnixTerminal;
  Index: Int64;
begin
  if not Raw then
    LeaveRawMode
  else if not IsTerminalRaw and (UnixControl(0, TCGETS, @CookedTerminal) = 0) then
  begin
    IsTerminalRaw := True;
    RestoreTerminal := @LeaveRawMode;
    for Index := 0 to High(EndingSignals) do
      UnixHandleSignal(EndingSignals[Index], Pointer(@OnEndingSignal));
    Settings := CookedTerminal;
    Settings.InputFlags := Settings.InputFlags and not IXON;
    Settings.LocalFlags := Settings.LocalFlags and not (ICANON or ECHO);
    Settings.Controls[VMIN] := 1;
    Settings.Controls[VTIME] := 0;
    UnixControl(0, TCSETS, @Settings);
  end;
end;

function OsInputReady(Milliseconds: Int64): Boolean;
var
  Outcome: Int64;
begin
  repeat
    Outcome := UnixAwait(0, False, Milliseconds);
  until Outcome <> -EINTR;
  Result := Outcome > 0;
end;
