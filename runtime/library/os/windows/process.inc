{ The start and the end of a Windows process, its memory and arguments, and the clocks. The linker sizes the stack. }

const
  { What is left of a full stack for the report and the exit procedures. }
  FaultStackSize = 512 shl 10;
  PAGE_READWRITE = 4;

type
  TWindowsFault = record
    Code, Flags: LongWord;
    Cause, Instruction, DetailCount, Access, Address: Int64;
  end;

  TWindowsFaultReport = record
    Fault: ^TWindowsFault;
    Context: PInt64;
  end;

{ Giving 0 passes the exception on: the system's own code handles some of its faults. }
function OnHardwareFault(var Report: TWindowsFaultReport): LongInt; cdecl; cold;
const
  STATUS_ACCESS_VIOLATION = $C0000005;
  STATUS_STACK_OVERFLOW = $C00000FD;
  ContextStack = 19;
  ContextFrame = 20;
begin
  with Report, Fault^ do
  begin
    if (Code = STATUS_STACK_OVERFLOW) and (FaultFrame = nil) then
      ReportHardwareFault(StackOverflowKind, 0, Instruction, Context[ContextFrame], 0);
    if (Code = STATUS_ACCESS_VIOLATION) and (FaultFrame = nil) and (IsOwnCode(Instruction) or (Address = Instruction)) then
      ReportHardwareFault(BadAddressKind, Address, Instruction, Context[ContextFrame], PInt64(Context[ContextStack])^);
  end;
  Result := 0;
end;

procedure kpa_start(Unused: Pointer); noreturn; cold;
const
  MEM_COMMIT = $1000;
  PAGE_GUARD = $100;
var
  Size: LongWord;
  Bottom, Top: Int64;
begin
  Size := FaultStackSize;
  WinGuaranteeStack(Size);
  { Wine keeps that promise only if it meets a guard page inside the promised room. }
  WinStackLimits(Bottom, Top);
  WinAllocate(Bottom + FaultStackSize div 2, 1, MEM_COMMIT, PAGE_READWRITE or PAGE_GUARD);
  WinHandleFaults(1, Pointer(@OnHardwareFault));
  PrepareConsole;
  RunProgram;
end;

procedure OsExit(Status: Int64); noreturn; cold;
begin
  RestoreConsole;
{$ifdef KPA_OBJECT}
  ExitThroughC(Status);
{$endif}
  WinExit(Status);
end;

function OsAllocate(Size: Int64): Pointer;
const
  MEM_COMMIT_AND_RESERVE = $3000;
begin
  Result := WinAllocate(0, Size, MEM_COMMIT_AND_RESERVE, PAGE_READWRITE);
end;

procedure OsFree(Address: Pointer; Size: Int64);
const
  MEM_RELEASE = $8000;
begin
  WinFree(Address, 0, MEM_RELEASE);
end;

{ Takes the next argument as C programs do: quotation marks group and two of them inside a group are one; backslashes
  count half before a quotation mark, and an odd one escapes it. The program's own name knows no escapes. }
function TakeArgument(var Line: PWindowsText; Argument: PWindowsText; HasEscapes: Boolean): Boolean;
const
  Quote = Ord('"');
  Backslash = Ord('\');
var
  IsQuoted: Boolean;
  Run: Int64;
begin
  while (Line^ = 32) or (Line^ = 9) do
    Inc(Line);
  Result := Line^ <> 0;
  IsQuoted := False;
  Run := 0;
  while (Line^ <> 0) and (IsQuoted or ((Line^ <> 32) and (Line^ <> 9))) do
  begin
    Argument^ := Line^;
    if Line^ = Quote then
    begin
      Dec(Argument, (Run + 1) div 2);
      Argument^ := Quote;
      if not Odd(Run) and IsQuoted and (Line[1] = Quote) then
        Inc(Line)
      else if not Odd(Run) then
      begin
        IsQuoted := not IsQuoted;
        Dec(Argument);
      end;
    end;
    Run := (Run + 1) * Ord(HasEscapes and (Line^ = Backslash));
    Inc(Argument);
    Inc(Line);
  end;
  Argument^ := 0;
end;

function OsArgument(Index: Int64; Buffer: PChar; Capacity: Int64): Int64;
var
  Argument: TWindowsText;
  Line: PWindowsText;
  Number: Int64;
begin
  Line := WinCommandLine;
  for Number := 0 to Larger(Index, 0) do
    if not TakeArgument(Line, @Argument[0], Number > 0) then
      Exit(-OsErrorNotFound);
  if Index = 0 then
    WinProgramPath(0, @Argument, WindowsTextCapacity);
  Result := GiveWideText(@Argument, Buffer, Capacity);
end;

var
  WindowsEnvironment: PWindowsText;

{ Windows hides the current folder of each drive in an entry that starts with an equals sign. }
function OsEnvironment(Index: Int64; Buffer: PChar; Capacity: Int64): Int64;
var
  Entry: PWindowsText;
begin
  if WindowsEnvironment = nil then
    WindowsEnvironment := WinEnvironment;
  Entry := WindowsEnvironment;
  while Entry^ <> 0 do
  begin
    if Entry^ <> Ord('=') then
    begin
      if Index = 0 then
        Exit(GiveWideText(Entry, Buffer, Capacity));
      Dec(Index);
    end;
    repeat
      Inc(Entry);
    until Entry[-1] = 0;
  end;
  Result := -OsErrorNotFound;
end;

function OsTime: Int64;
begin
  WinTime(Result);
  Result := FromWindowsTime(Result);
end;

function OsTicks: Int64;
var
  Count, Frequency: Int64;
begin
  WinCounter(Count);
  WinFrequency(Frequency);
  Result := Count div Frequency * 1000000000 + Count mod Frequency * 1000000000 div Frequency;
end;

function OsLocalTimeOffset(Time: Int64): Int64;
const
  Second = 10000000;
var
  Parts, LocalParts: array[0..7] of Word;
  Universal, Shifted: Int64;
begin
  Universal := Time div 1000000000 * Second + WindowsEpoch;
  Result := 0;
  if (WinSplitTime(Universal, @Parts) <> 0) and (WinLocalTime(nil, @Parts, @LocalParts) <> 0) and
    (WinJoinTime(@LocalParts, Shifted) <> 0) then
    Result := (Shifted - Universal) div Second;
end;

procedure OsSleep(Nanoseconds: Int64);
begin
  WinSleep(Smaller(Larger((Nanoseconds + 999999) div 1000000, 0), High(LongInt)));
end;
