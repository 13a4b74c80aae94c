{ What a program can learn of the calls that led to an exception. An address here is a site of OsBacktrace. }

{ Drops the sites in the library, which have no place to show. }
function RaiseSites(out Sites: PCodePointer): LongInt;
var
  Routine, FileName: ShortString;
  Index, Line: Int64;
begin
  Sites := nil;
  Result := 0;
  if Raised = nil then
    Exit;
  Sites := PCodePointer(@Raised^.Sites[0]);
  for Index := 0 to Raised^.SiteCount - 1 do
    if OsDescribeSite(Raised^.Sites[Index], 0, Routine, FileName, Line) then
    begin
      Sites[Result] := Sites[Index];
      Inc(Result);
    end;
  Raised^.SiteCount := Result;
end;

function SysBackTraceStr(Address: CodePointer): ShortString;
var
  Routine, FileName, Place: ShortString;
  Line: Int64;
begin
  Place := '';
  if (Raised <> nil) and (IndexQWord(Raised^.Sites, Raised^.SiteCount, QWord(Address)) >= 0)
    and OsDescribeSite(Int64(Address), 0, Routine, FileName, Line) then
    Compose(Place, '  in @ at @:%', Int64(@Routine), Int64(@FileName), Line);
  Result := '  $' + HexStr(Address) + Place;
end;

procedure DumpExceptionBackTrace(var F: Text);
var
  Sites: PCodePointer;
  Index: LongInt;
begin
  for Index := 0 to RaiseSites(Sites) - 1 do
    WriteLn(F, BackTraceStrFunc(Sites[Index]));
end;

function get_frame: Pointer;
begin
  Result := nil;
end;

function get_caller_frame(Frame: Pointer; Address: CodePointer): Pointer;
begin
  Result := nil;
end;

function get_caller_addr(Frame: Pointer; Address: CodePointer): CodePointer;
begin
  Result := nil;
end;
