{ The environment, the command line and waiting. }

function GetEnvironmentString(Index: Integer): string;
begin
  Result := EnvironmentEntry(Index);
end;

function GetEnvironmentVariableCount: Integer;
begin
  Result := EnvironmentSize;
end;

function GetEnvironmentVariable(const Name: string): string;
begin
  Result := EnvironmentValue(Name);
end;

function FindCmdLineSwitch(const Switch: string; const Prefixes: TSysCharSet; IgnoreCase: Boolean): Boolean;
var
  Index: Integer;
  Argument: string;
begin
  for Index := 1 to ParamCount do
  begin
    Argument := ParamStr(Index);
    if (PChar(Argument)^ in Prefixes) and (string.Compare(Argument.Substring(1), Switch, IgnoreCase) = 0) then
      Exit(True);
  end;
  Result := False;
end;

function FindCmdLineSwitch(const Switch: string; IgnoreCase: Boolean): Boolean;
begin
  Result := FindCmdLineSwitch(Switch, SwitchChars, IgnoreCase);
end;

function ApplicationName: string;
begin
  Result := ChangeFileExt(ExtractFileName(ParamStr(0)), '');
end;

function GetTickCount64: QWord;
begin
  Result := OsTicks div NanosecondsPerMSec;
end;

function GetTickCount: Cardinal;
begin
  Result := Cardinal(GetTickCount64);
end;

procedure Sleep(Milliseconds: Cardinal);
begin
  OsSleep(Int64(Milliseconds) * NanosecondsPerMSec);
end;

procedure Beep;
begin
  if OsIsTerminal(OsStandardHandle(StdOutputHandle)) then
    Write(#7);
end;
