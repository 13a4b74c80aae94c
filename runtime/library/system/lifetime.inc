{ The start and the end of a program, and its arguments. }

var
  { Set when a file is first opened. }
  FlushOpenFiles: TProcedure;
  AreUnitsFinalized: Boolean;

{ An error or a Halt in an exit procedure or a finalization part comes here again, and goes on with what is left. }
procedure FinishProgram; cold;
var
  Proc: TProcedure;
begin
  while ExitProc <> nil do
  begin
    InOutRes := 0;
    Proc := TProcedure(ExitProc);
    ExitProc := nil;
    Proc();
  end;
  if not AreUnitsFinalized then
  begin
    AreUnitsFinalized := True;
    FinalizeUnits;
  end;
  InOutRes := 0;
  DrainIfOutput(TextRec(Output));
  DrainIfOutput(TextRec(StdOut));
  if Assigned(FlushOpenFiles) then
    FlushOpenFiles();
  if ErrorAddr <> nil then
    ReportError
  else if InOutRes <> 0 then
  begin
    Complain('run-time error %: @' + LineEnding, InOutRes, Int64(@IoErrorText), 0);
    ExitCode := InOutRes;
  end;
end;

procedure Terminate; noreturn; cold;
begin
  FinishProgram;
{$ifdef UNIX}
  { Only eight bits would reach the caller, and 256 would look like success. }
  ExitCode := Smaller(ExitCode, 255);
{$endif}
  OsExit(ExitCode);
end;

procedure RunProgram; noreturn;
begin
  OpenStandardFiles;
  ProgramMain;
  Terminate;
end;

{$ifdef KPA_OBJECT}
{ These two start and end the Pascal part of a program whose main is C's. }
procedure kpa_initialize(Count: LongInt; Arguments: PPChar); cdecl; public name 'kpa_initialize';
begin
{$ifdef UNIX}
  ProcessTexts := Arguments;
{$endif}
  OpenStandardFiles;
  ProgramMain;
end;

procedure kpa_finalize; cdecl; public name 'kpa_finalize';
begin
  FinishProgram;
end;
{$endif}

procedure Halt(Status: LongInt); noreturn;
begin
  ExitCode := Status;
  Terminate;
end;

var
  AddedExitProcs: array of record
    Proc: TProcedure;
    Saved: Pointer;
  end;

procedure RunAddedExitProc;
var
  Proc: TProcedure;
begin
  Proc := AddedExitProcs[High(AddedExitProcs)].Proc;
  ExitProc := AddedExitProcs[High(AddedExitProcs)].Saved;
  SetLength(AddedExitProcs, High(AddedExitProcs));
  Proc();
end;

procedure AddExitProc(Proc: TProcedure);
begin
  SetLength(AddedExitProcs, Length(AddedExitProcs) + 1);
  AddedExitProcs[High(AddedExitProcs)].Proc := Proc;
  AddedExitProcs[High(AddedExitProcs)].Saved := ExitProc;
  ExitProc := @RunAddedExitProc;
end;

function ParamCount: LongInt;
begin
  Result := 0;
  while OsArgument(Result + 1, nil, 0) >= 0 do
    Inc(Result);
end;

function ArgumentText(Index: LongInt): AnsiString;
begin
  Result := '';
  SetLength(Result, Larger(OsArgument(Index, nil, 0), 0));
  OsArgument(Index, Pointer(Result), Length(Result));
end;

function ParamStr(Index: LongInt): AnsiString;
begin
  Result := '';
  if Index >= 0 then
    Result := ArgumentText(Index);
end;

function ArgumentAsTyped(Index: LongInt): AnsiString;
begin
  Result := ArgumentText(Index - Ord(Index = 0));
end;

var
  CommandLine: AnsiString;

function CmdLine: PChar;
var
  Index: LongInt;
begin
  if CommandLine = '' then
    for Index := 0 to ParamCount do
      CommandLine := CommandLine + StringOfChar(' ', Ord(Index > 0)) + ArgumentAsTyped(Index);
  Result := PChar(CommandLine);
end;

function argc: LongInt;
begin
  Result := ParamCount + 1;
end;

var
  { The arguments, and nil after them. }
  ArgumentList: array of AnsiString;

function argv: PPChar;
var
  Index: LongInt;
begin
  if ArgumentList = nil then
  begin
    SetLength(ArgumentList, argc + 1);
    { An empty string would be nil, so each gets its terminator as a character. }
    for Index := 0 to ParamCount do
      ArgumentList[Index] := ArgumentAsTyped(Index) + #0;
  end;
  Result := Pointer(ArgumentList);
end;
