{ The program's path still leads to it after the current folder changes. }
uses SysUtils;
var
  Path: AnsiString;
begin
  Path := ParamStr(0);
  ChDir('..');
  WriteLn(ExtractFilePath(Path) <> '', ' ', FileExists(Path));
end.
