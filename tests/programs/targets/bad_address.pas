{ A wild pointer is a run-time error with its line, and the output so far is kept. }
program BadAddress;

procedure Poke(Address: PtrUInt);
begin
  PByte(Address)^ := 1;
end;

begin
  WriteLn('before');
  Poke(PtrUInt(1) shl 37 + ParamCount);
end.
