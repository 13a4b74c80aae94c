{ Run-time errors: their words, their backtraces, and the choice between raising and stopping.

  Every program holds this code, so the messages are tables and one small routine fills them in. }

const
  ErrorNotAssigned = 102;
  ErrorNotOpen = 103;
  ErrorNotInput = 104;
  ErrorNotOutput = 105;
  ErrorBadNumber = 106;
  ErrorBadEnumeration = 107;
  ErrorRange = 201;
  ErrorOutOfMemory = 203;
  ErrorBadPointer = 204;
  ErrorInvalidReal = 207;
  ErrorUnconstructed = 210;
  ErrorAbstract = 211;
  ErrorUncaught = 217;
  ErrorBadCast = 219;
  ErrorAssertion = 227;
  ErrorNoException = 231;
  ErrorCodePage = 234;

  FaultBadAddress = 11;
  FaultStackOverflow = 12;
  WrappingAdvice = '; to let it wrap, compile with {$Q-}{$R-}';

  { By the compiler's numbers for its checks. }
  Faults: array[1..18] of record
    Code: Int64;
    Pattern: PChar;
  end = (
    (Code: 201; Pattern: 'index % is outside %..%'),
    (Code: 201; Pattern: 'value % is outside %..%'),
    (Code: 215; Pattern: 'overflow in % + %' + WrappingAdvice),
    (Code: 215; Pattern: 'overflow in % - %' + WrappingAdvice),
    (Code: 215; Pattern: 'overflow in % * %' + WrappingAdvice),
    (Code: 215; Pattern: 'integer overflow' + WrappingAdvice),
    (Code: 200; Pattern: 'division by zero'),
    (Code: 200; Pattern: 'mod by %, which is not positive'),
    (Code: 216; Pattern: 'the pointer is nil'),
    (Code: 216; Pattern: 'the pointer is nil'),
    (Code: 216; Pattern: 'access to address %, which is not the program''s'),
    (Code: 202; Pattern: 'stack overflow'),
    (Code: 201; Pattern: 'no case label matches %'),
    (Code: 208; Pattern: 'division of a real number by zero'),
    (Code: 207; Pattern: 'square root of a negative number'),
    (Code: 207; Pattern: 'the real number is too large for an integer'),
    (Code: 201; Pattern: 'field width % is less than 1'),
    (Code: 207; Pattern: 'division of zero by zero'));

  MaxBacktraceLines = 24;

var
  { The error that is ending the program, or that RunErrorHook is turning into an exception. }
  ErrorText: ShortString;
  ErrorSites: PInt64;
  ErrorSiteCount: Int64;
  { The first I/O error that is still pending, in words. }
  IoErrorText: ShortString;

procedure Terminate; noreturn; forward;

{ Copies Pattern to S with the next of the values for each mark in it: % takes an integer, @ the address of a short
  string and ^ the address of zero-terminated text. }
procedure Compose(var S: ShortString; Pattern: PChar; A, B, C: Int64); cold;
var
  Digits: TIntegerChars;
  Part: PChar;
  Count: Int64;
begin
  S[0] := #0;
  while Pattern^ <> #0 do
  begin
    Part := PChar(A);
    Count := 255;
    if Pattern^ = '%' then
    begin
      Digits[IntegerRoom] := #0;
      Part := StoreInteger(@Digits[IntegerRoom], A);
    end
    else if Pattern^ = '@' then
    begin
      Count := Ord(Part^);
      Inc(Part);
    end
    else if Pattern^ <> '^' then
    begin
      Part := Pattern;
      Count := 1;
    end;
    if Part <> Pattern then
    begin
      A := B;
      B := C;
    end;
    while (Count > 0) and (Part^ <> #0) and (S[0] < #255) do
    begin
      Inc(S[0]);
      S[Ord(S[0])] := Part^;
      Inc(Part);
      Dec(Count);
    end;
    Inc(Pattern);
  end;
end;

procedure Complain(Pattern: PChar; A, B, C: Int64); cold;
var
  Line: ShortString;
begin
  Compose(Line, Pattern, A, B, C);
  OsWrite(OsStandardHandle(2), @Line[1], Ord(Line[0]));
end;

{ Prints the error with the place of its innermost frame, then the frames. A run of calls from one site is folded. }
procedure ReportError; cold;
var
  Routine, FileName: ShortString;
  Index, Stop, Depth, Line, Shown: Int64;
begin
  Index := 0;
  while (Index < ErrorSiteCount) and not OsDescribeSite(ErrorSites[Index], 0, Routine, FileName, Line) do
    Inc(Index);
  if Index < ErrorSiteCount then
    Complain('@:%: ', Int64(@FileName), Line, 0);
  Complain('run-time error %: ', ErrorCode, 0, 0);
  Complain('@', Int64(@ErrorText), 0, 0);
  Shown := 0;
  while (Index < ErrorSiteCount) and (Shown < MaxBacktraceLines) do
  begin
    Stop := Index;
    repeat
      Inc(Stop);
    until (Stop = ErrorSiteCount) or (ErrorSites[Stop] <> ErrorSites[Index]);
    Depth := 0;
    while OsDescribeSite(ErrorSites[Index], Depth, Routine, FileName, Line) do
    begin
      Complain(LineEnding + '  in @ at @:%', Int64(@Routine), Int64(@FileName), Line);
      Inc(Depth);
      Inc(Shown);
    end;
    if (Depth > 0) and (Stop - Index > 1) then
      Complain(' (% times)', Stop - Index, 0, 0);
    Index := Stop;
  end;
  if Index < ErrorSiteCount then
    Complain(LineEnding + '  and % more calls', ErrorSiteCount - Index, 0, 0);
  Complain(LineEnding, 0, 0, 0);
end;

{ Ends the program for the error in ErrorText and ErrorSites. }
procedure StopAtSites(Code: Int64); noreturn; cold;
begin
  ErrorCode := Code;
  ExitCode := Code;
  ErrorAddr := @ErrorText;
  Terminate;
end;

{ Ends the program here for the error in ErrorText. The room for the sites grows until they all fit. }
procedure StopHere(Code: Int64); noreturn; cold;
var
  Capacity: Int64;
  Sites: PInt64;
begin
  Capacity := 8192;
  repeat
    Sites := OsAllocate(Capacity * SizeOf(Int64));
    if Sites = nil then
      Break;
    ErrorSites := Sites;
    ErrorSiteCount := OsBacktrace(Sites, Capacity, 0);
    Capacity := Capacity * 16;
  until ErrorSiteCount * 16 < Capacity;
  StopAtSites(Code);
end;

var
  { Whether the next exception that is raised stands for the error in ErrorText. }
  IsRaisingError: Boolean;

procedure RaiseError(Code: Int64; Pattern: PChar; A: Int64 = 0; B: Int64 = 0; C: Int64 = 0); noreturn; cold;
begin
  Compose(ErrorText, Pattern, A, B, C);
  { Raising takes memory, and may itself fail. }
  if Assigned(RunErrorHook) and not IsRaisingError then
  begin
    IsRaisingError := True;
    RunErrorHook(Code, ErrorText);
    IsRaisingError := False;
  end;
  StopHere(Code);
end;

procedure kpa_fault(Kind, A, B, C: Int64); noreturn; cold;
begin
  if (Kind = FaultBadAddress) or (Kind = FaultStackOverflow) then
  begin
    Compose(ErrorText, Faults[Kind].Pattern, A, B, C);
    StopHere(Faults[Kind].Code);
  end;
  RaiseError(Faults[Kind].Code, Faults[Kind].Pattern, A, B, C);
end;

procedure RunErrorWithMessage(Code: LongInt; const Message: ShortString); noreturn; cold;
begin
  RaiseError(Code, '@', Int64(@Message));
end;

procedure RunError(Code: Word); noreturn; cold;
begin
  Compose(ErrorText, 'the program called RunError', 0, 0, 0);
  StopHere(Code);
end;

procedure SignalRealError(Error: TFPUException; const Message: ShortString); cold;
const
  Codes: array[TFPUException] of Byte = (207, 216, 208, 205, 206, 207);
begin
  if not Odd(MaskedRealErrors shr Ord(Error)) then
    RunErrorWithMessage(Codes[Error], Message);
end;

procedure kpa_abstract_error; noreturn; cold;
begin
  RaiseError(ErrorAbstract, 'call of an abstract method');
end;

procedure kpa_unconstructed_object; noreturn; cold;
begin
  RaiseError(ErrorUnconstructed, 'call of a virtual method before any constructor of the object');
end;

procedure kpa_assert_failed(Chars: PChar; Count: Int64; FileName: PChar; FileNameCount, Line: Int64); noreturn; cold;
var
  Message, Name: ShortString;
begin
  kpa_short_set(Message, 255, Chars, Count);
  kpa_short_set(Name, 255, FileName, FileNameCount);
  if Assigned(AssertErrorProc) then
    AssertErrorProc(Message, Name, Line, nil);
  if Count = 0 then
    RaiseError(ErrorAssertion, 'assertion failed');
  RaiseError(ErrorAssertion, 'assertion failed: @', Int64(@Message));
end;

{ Notes an I/O error unless one is pending. In Pattern, the first mark stands for the file's name. }
procedure NoteIoError(Code: Int64; Pattern, Name: PChar; Value: Int64); cold;
begin
  if InOutRes <> 0 then
    Exit;
  InOutRes := Code;
  Compose(IoErrorText, Pattern, Int64(Name), Value, 0);
end;

procedure RaiseIoError; noreturn; cold;
var
  Code: Int64;
begin
  Code := InOutRes;
  InOutRes := 0;
  RaiseError(Code, '@', Int64(@IoErrorText));
end;

procedure kpa_io_check; inline;
begin
  if InOutRes <> 0 then
    RaiseIoError;
end;

function IOResult: Word;
begin
  Result := InOutRes;
  InOutRes := 0;
end;
