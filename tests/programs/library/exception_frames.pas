{ The words are kpa's own: fpc gives only addresses. }
{$mode objfpc}{$H+}
uses SysUtils;

procedure Fail; noinline;
begin
  StrToInt('x');
  WriteLn('not reached');
end;

function LineOf(Address: CodePointer): ShortString;
begin
  Result := SysBackTraceStr(Address);
  Result := Copy(Result, LastDelimiter(':', Result) + 1, 9);
end;

begin
  WriteLn(ExceptAddr = nil, ' ', ExceptFrameCount, ' ', ExceptFrames = nil, BackTraceStrFunc(nil));
  BackTraceStrFunc := @LineOf;
  try
    Fail;
  except
    WriteLn(LineOf(ExceptAddr), ' ', ExceptFrameCount, ' ', LineOf(ExceptFrames[0]));
    DumpExceptionBackTrace(Output);
  end;
end.
