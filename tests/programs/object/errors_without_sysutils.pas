{$mode objfpc}{$R+}
{ Without SysUtils a run-time error has no class, but try statements still see it. }
program ErrorsWithoutSysUtils;

type
  EOwn = class end;

var
  Small: Byte = 255;
  Zero: Integer = 0;

procedure Overflow;
begin
  try
    Inc(Small);
  finally
    WriteLn('finally');
  end;
end;

begin
  try
    Overflow;
  except
    WriteLn('caught');
  end;
  try
    WriteLn(Small div Zero);
  except
    on EOwn do
      WriteLn('wrong handler');
    else
      WriteLn('else');
  end;
  try
    try
      Overflow;
    except
      WriteLn('again');
      raise;
    end;
  except
    on EOwn do
      WriteLn('wrong handler');
  end;
end.
