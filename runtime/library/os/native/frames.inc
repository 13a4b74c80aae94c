{ Walking the stack of native code: backtraces, and the search for a handler.

  Each frame holds its caller's frame and a return address. The back end's table of sites maps code, named by its
  offset from CodeStart, to lines and handlers. A raise costs a search per frame; code that does not raise pays nothing. }

const
  ReturnAddressWord = {$ifdef CPUS390X} 14 {$else} 1 {$endif};
  { The back end refuses larger frames, so a longer step means that the program has overwritten its stack. }
  LargestFrame = $48000000;
  BadAddressKind = 11;
  StackOverflowKind = 12;

type
  { The handlers, lines, scopes and names follow it. }
  TSiteTable = record
    CodeSize, HandlerCount, LineCount, ScopeCount: LongWord;
  end;
  PSiteTable = ^TSiteTable;

  { The handlers and the lines are each sorted by Offset. }
  TSiteRow = record
    Offset: LongWord;
    case Boolean of
      False: (Handler, FrameSize: LongWord);
      True: (Line, Scope: LongWord);
  end;
  PSiteRow = ^TSiteRow;

  TSiteScope = record
    Routine, FileName, CallLine, CallScope: LongWord;
  end;
  PSiteScope = ^TSiteScope;

var
  { The frame of the routine that reports a hardware fault. No raise gets past it. }
  FaultFrame: PInt64;

function FramePointer: PInt64; external 'kpa' name 'frame_pointer';
function CodeStart: Int64; external 'kpa' name 'code_start';
function SiteTable: PSiteTable; external 'kpa' name 'site_table';
procedure ResumeAt(Code, Stack, Frame: Int64); external 'kpa' name 'resume';
{$ifdef KPA_OBJECT}
{ A program that is linked with C must flush C's streams. }
procedure ExitThroughC(Status: LongInt); cdecl; external 'c' name 'exit';
{$endif}

function IsOwnCode(Address: Int64): Boolean; inline;
begin
  Result := QWord(Address - CodeStart) < SiteTable^.CodeSize;
end;

{ Gives nil where the chain is broken. }
function CallerFrame(Frame: PInt64): PInt64; inline;
begin
  Result := PInt64(Frame[0]);
  if QWord(Int64(Result) - Int64(Frame) - 1) >= LargestFrame then
    Result := nil;
end;

function HasOwnCaller(Frame: PInt64): Boolean; inline;
begin
  Result := (Frame <> nil) and IsOwnCode(Frame[ReturnAddressWord]);
end;

{ The last row that starts at or before Offset, or else the first. }
function FindSiteRow(Rows: PSiteRow; Count, Offset: Int64): PSiteRow;
var
  Half: Int64;
begin
  Result := Rows;
  while Count > 1 do
  begin
    Half := Count shr 1;
    if Result[Half].Offset <= Offset then
      Inc(Result, Half);
    Dec(Count, Half);
  end;
end;

procedure kpa_unwind; noreturn;
var
  Frame: PInt64;
  Row: PSiteRow;
  Offset: Int64;
begin
  Frame := FramePointer;
  while (Frame <> FaultFrame) and (SiteTable^.HandlerCount > 0) and HasOwnCaller(Frame) do
  begin
    Offset := Frame[ReturnAddressWord] - CodeStart;
    Frame := CallerFrame(Frame);
    Row := FindSiteRow(PSiteRow(SiteTable + 1), SiteTable^.HandlerCount, Offset);
    if Row^.Offset = Offset then
      ResumeAt(CodeStart + Row^.Handler, Int64(Frame) - Row^.FrameSize, Int64(Frame));
  end;
  kpa_uncaught;
end;

function OsBacktrace(Sites: PInt64; Capacity, Skip: Int64): Int64;
var
  Frame: PInt64;
begin
  Result := -Skip;
  Frame := FramePointer;
  while (Result < Capacity) and HasOwnCaller(Frame) do
  begin
    { A return address lies just past its call. }
    if Result >= 0 then
      Sites[Result] := Frame[ReturnAddressWord] - 1 - CodeStart;
    Inc(Result);
    Frame := CallerFrame(Frame);
  end;
  Result := Larger(Result, 0);
end;

function OsDescribeSite(Site, Depth: Int64; out Routine, FileName: ShortString; out Line: Int64): Boolean; cold;
var
  Row: PSiteRow;
  Scopes, Scope: PSiteScope;
  Names: PByte;
  Number: Int64;
begin
  Row := PSiteRow(SiteTable + 1) + SiteTable^.HandlerCount;
  Scopes := PSiteScope(Row + SiteTable^.LineCount);
  Names := PByte(Scopes + SiteTable^.ScopeCount);
  Row := FindSiteRow(Row, SiteTable^.LineCount, Site);
  Line := Row^.Line;
  Number := Row^.Scope;
  while Number <> 0 do
  begin
    Scope := Scopes + (Number - 1);
    if Depth = 0 then
    begin
      MoveBytes(@Routine, Names + Scope^.Routine, Names[Scope^.Routine] + 1);
      MoveBytes(@FileName, Names + Scope^.FileName, Names[Scope^.FileName] + 1);
      Exit(True);
    end;
    Line := Scope^.CallLine;
    Number := Scope^.CallScope;
    Dec(Depth);
  end;
  Result := False;
end;

{ Reports a hardware fault as if the instruction at Code, in Frame, had called the fault hook. After a call to a bad
  address, Link says where that call came from. }
procedure ReportHardwareFault(Kind, Address, Code, Frame, Link: Int64); noreturn; cold;
begin
  FaultFrame := FramePointer;
  FaultFrame[0] := Frame;
  FaultFrame[ReturnAddressWord] := Link;
  if IsOwnCode(Code) then
    FaultFrame[ReturnAddressWord] := Code + 1;
  kpa_fault(Kind, Address, 0, 0);
end;
