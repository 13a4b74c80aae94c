{ The start and the end of a Unix process, its stack and memory, its arguments, and the clocks. }

const
  MainStackSize = 256 shl 20;
  SignalStackSize = 1 shl 20;
  { Wider than the steps in which a large frame touches the stack. }
  StackGuardSize = 256 shl 10;
  { How far below the end of a fresh stack a routine expects to start. }
  StackEntryOffset = {$ifdef CPUX86_64} 264 {$else} 256 {$endif};

var
  { The arguments, nil, the environment, nil. }
  ProcessTexts: PPChar;
  StackGuard: Int64;
  { Set when the terminal first goes into raw mode. }
  RestoreTerminal: TProcedure;

procedure OnHardwareFault(Signal: Int64; Information, Context: PInt64); cdecl; cold;
var
  Registers: PInt64;
  Kind, Address, Frame, Link: Int64;
begin
  Registers := UnixRegisters(Context);
  Address := Information[SignalAddressWord];
  Frame := Registers[ContextFrame];
  Link := {$ifdef CPUX86_64} 0 {$else} Registers[ContextLink] {$endif};
  Kind := StackOverflowKind;
  if QWord(Address - StackGuard) >= StackGuardSize then
  begin
    Kind := BadAddressKind;
{$ifdef CPUX86_64}
    Link := PInt64(Registers[ContextStack])^;
{$endif}
{$ifdef CPUS390X}
    Frame := PInt64(Registers[ContextStack])^;
{$endif}
  end;
  ReportHardwareFault(Kind, Address, Registers[ContextCode], Frame, Link);
end;

{ Not an I/O error, which a program that ignores those would never end on. }
procedure OnClosedPipe(Signal: LongInt); cdecl; cold;
const
  Message = 'run-time error 101: the output goes to a pipe that its reader has closed'#10;
begin
  OsWrite(2, PChar(Message), Length(Message));
  OsExit(OsErrorWrite);
end;

{ One mapping holds the signal stack, a guard and the main stack, so that frames ascend from a handler too.
  Under a limit on address space the stack is smaller. }
procedure kpa_start(Arguments: Pointer); noreturn; cold;
var
  Size, Start: Int64;
begin
  ProcessTexts := PPChar(Arguments);
{$ifdef LINUX}
  if VariablesSize > HugePageSize div 2 then
    PreferHugePages(VariablesStart, (VariablesSize + HugePageSize - 1) and -HugePageSize);
{$endif}
  Size := 2 * MainStackSize;
  repeat
    Size := Size shr 1;
    if Size <= SignalStackSize then
      RunProgram;
    Start := UnixMap(Size, MAP_PRIVATE_ANONYMOUS or MAP_NORESERVE);
  until Start >= 0;
  StackGuard := Start + SignalStackSize;
  UnixForbid(StackGuard, StackGuardSize);
  UnixSetSignalStack(Start, SignalStackSize);
  UnixHandleSignal(SIGSEGV, Pointer(@OnHardwareFault));
  UnixHandleSignal(SIGBUS, Pointer(@OnHardwareFault));
  UnixHandleSignal(SIGPIPE, Pointer(@OnClosedPipe));
  ResumeAt(Int64(Pointer(@RunProgram)), Start + Size - StackEntryOffset, 0);
end;

procedure OsExit(Status: Int64); noreturn; cold;
begin
  if Assigned(RestoreTerminal) then
    RestoreTerminal();
{$ifdef KPA_OBJECT}
  ExitThroughC(Status);
{$endif}
  UnixExit(Status);
end;

function OsAllocate(Size: Int64): Pointer;
begin
  Result := Pointer(Larger(UnixMap(Size, MAP_PRIVATE_ANONYMOUS), 0));
{$ifdef LINUX}
  PreferHugePages(Int64(Result), Size);
{$endif}
end;

{ Gives a text of a list that ends with nil. }
function GiveListed(List: PPChar; Index: Int64; Buffer: PChar; Capacity: Int64): Int64;
begin
  while (List <> nil) and (List^ <> nil) do
  begin
    if Index = 0 then
      Exit(OsGiveText(List^, Buffer, Capacity));
    Inc(List);
    Dec(Index);
  end;
  Result := -OsErrorNotFound;
end;

function OsArgument(Index: Int64; Buffer: PChar; Capacity: Int64): Int64;
begin
{$ifdef LINUX}
  if Index = 0 then
  begin
    Result := GiveExecutablePath(Buffer, Capacity);
    if Result >= 0 then
      Exit;
  end;
{$endif}
  Result := GiveListed(ProcessTexts, Larger(Index, 0), Buffer, Capacity);
end;

function EnvironmentTexts: PPChar;
begin
  Result := ProcessTexts;
  if Result <> nil then
    repeat
      Inc(Result);
    until Result[-1] = nil;
end;

function OsEnvironment(Index: Int64; Buffer: PChar; Capacity: Int64): Int64;
begin
  Result := GiveListed(EnvironmentTexts, Index, Buffer, Capacity);
end;

{ The value of the variable whose name and equals sign are Prefix, or nil. }
function EnvironmentValue(Prefix: PChar): PChar;
var
  List: PPChar;
  Count: Int64;
begin
  List := EnvironmentTexts;
  while (List <> nil) and (List^ <> nil) do
  begin
    Count := 0;
    while (Prefix[Count] <> #0) and (List^[Count] = Prefix[Count]) do
      Inc(Count);
    if Prefix[Count] = #0 then
      Exit(List^ + Count);
    Inc(List);
  end;
  Result := nil;
end;

function ReadClock(Clock: Int64): Int64;
var
  Time: TUnixTime;
begin
  UnixClock(Clock, Time);
  Result := Time.Seconds * UnixSecond + Time.Nanoseconds;
end;

function OsTime: Int64;
begin
  Result := ReadClock(CLOCK_REALTIME);
end;

function OsTicks: Int64;
begin
  Result := ReadClock(CLOCK_MONOTONIC);
end;

procedure OsSleep(Nanoseconds: Int64);
var
  Time: TUnixTime;
begin
  Time.Seconds := Nanoseconds div UnixSecond;
  Time.Nanoseconds := Nanoseconds mod UnixSecond;
  repeat
  until UnixSleep(Time) <> -EINTR;
end;
