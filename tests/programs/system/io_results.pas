{ Each misuse of a file has fpc's number, and nothing is written while an error is pending. }
program IoResults;

{$I-}

var
  F: Text;
  Bytes: file of Byte;
  Number: Byte;
begin
  Reset(F);
  WriteLn(IOResult);
  Assign(F, 'missing.tmp');
  Reset(F);
  WriteLn('skipped');
  WriteLn(IOResult);
  Close(F);
  WriteLn(IOResult);
  Rewrite(F);
  WriteLn(F, '7x');
  ReadLn(F);
  WriteLn(IOResult);
  Reset(F);
  Write(F, 1);
  WriteLn(IOResult);
  Read(F, Number);
  WriteLn(IOResult);
  Close(F);
  Assign(Bytes, 'missing.tmp');
  Rewrite(Bytes);
  Read(Bytes, Number);
  WriteLn(IOResult);
  Close(Bytes);
  Erase(Bytes);
  Erase(Bytes);
  WriteLn(IOResult);
  ChDir('missing.tmp');
  WriteLn(IOResult);
end.
