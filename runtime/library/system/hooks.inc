{ What the library's other units need of System beyond its documented routines. }

var
  { Turns a run-time error into an exception: it gets fpc's error number and kpa's message, and raises. If it returns,
    the error ends the program. If nothing catches the exception, its report includes the message. }
  RunErrorHook: procedure(Code: LongInt; const Message: ShortString);
  { A failed Assert comes here if this is set, and is run-time error 227 if not. }
  AssertErrorProc: procedure(const Message, FileName: ShortString; Line: LongInt; Address: Pointer);
  { What the report of an uncaught exception shows after the name of its class. }
  ExceptionMessageHook: function(Obj: TObject): AnsiString;
  { The errors of real arithmetic that give an infinity or a NaN instead: bit Ord(E) for each TFPUException E. }
  MaskedRealErrors: Int64;

{ Stops the program, or raises, as a failed check does. }
procedure RunErrorWithMessage(Code: LongInt; const Message: ShortString); noreturn;
{ Run-time error 207 (exInvalidOp), 208 (exZeroDivide) or 205 (exOverflow), unless that error is masked. }
procedure SignalRealError(Error: TFPUException; const Message: ShortString);

{ Where the exception that is being handled was raised, and then the calls that led there. Gives how many. }
function RaiseSites(out Sites: PCodePointer): LongInt;

{ These are within one unit in the last place. They signal no error: the result is a NaN or an infinity instead. }
function PowerKernel(Base, Exponent: Double): Double;
function TanKernel(X: Double): Double;
function Log2Kernel(X: Double): Double;
function Log10Kernel(X: Double): Double;
function LnOnePlusKernel(X: Double): Double;
function ExpMinusOneKernel(X: Double): Double;

{ The first 25 or 26 digits of a finite real, not rounded; none for zero. Gives how many digits precede its point. }
function LeadingDigits(Value: Double; out Digits: ShortString): Int64;

{ How many blocks of the heap are in use. }
function LiveHeapBlocks: Int64;
