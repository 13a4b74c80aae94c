{ Reading, writing and seeking may alternate, and what is written is there at once for another variable. }
program BinaryFiles;

var
  Numbers: file of LongInt;
  Raw: file;
  Index, Number, Done: LongInt;
  Block: array[0..29999] of LongInt;
begin
  Assign(Numbers, 'numbers.tmp');
  Rewrite(Numbers);
  for Index := 0 to 24999 do
    Write(Numbers, Index);
  Seek(Numbers, 10);
  Read(Numbers, Number);
  Number := -Number;
  Write(Numbers, Number);
  Read(Numbers, Number);
  WriteLn(Number, ' ', FilePos(Numbers), ' ', FileSize(Numbers), ' ', Eof(Numbers));
  Write(Numbers, Number);
  Assign(Raw, 'numbers.tmp');
  Reset(Raw, SizeOf(LongInt));
  BlockRead(Raw, Block, Length(Block), Done);
  WriteLn(Done, ' ', Block[11], ' ', Block[13], ' ', Block[24999], ' ', Eof(Raw));
  Close(Raw);
  Truncate(Numbers);
  WriteLn(FileSize(Numbers), ' ', Eof(Numbers));
  Close(Numbers);
  Reset(Raw);
  WriteLn(FileSize(Raw), ' ', Eof(Raw));
  Close(Raw);
  Erase(Raw);
end.
