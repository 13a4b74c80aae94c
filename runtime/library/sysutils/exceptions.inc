{ Exception objects, and the hooks that turn run-time errors into them. }

constructor Exception.Create(const Msg: string);
begin
  FMessage := Msg;
end;

constructor Exception.CreateFmt(const Msg: string; const Args: array of const);
begin
  FMessage := Format(Msg, Args);
end;

constructor Exception.CreateRes(Msg: PAnsiString);
begin
  FMessage := Msg^;
end;

constructor Exception.CreateResFmt(Msg: PAnsiString; const Args: array of const);
begin
  FMessage := Format(Msg^, Args);
end;

constructor Exception.CreateHelp(const Msg: string; AHelpContext: LongInt);
begin
  FMessage := Msg;
  FHelpContext := AHelpContext;
end;

constructor Exception.CreateFmtHelp(const Msg: string; const Args: array of const; AHelpContext: LongInt);
begin
  FMessage := Format(Msg, Args);
  FHelpContext := AHelpContext;
end;

function Exception.ToString: string;
begin
  Result := ClassName + ': ' + FMessage;
end;

procedure Abort;
begin
  raise EAbort.Create('Operation aborted');
end;

procedure OutOfMemoryError;
begin
  raise EOutOfMemory.Create('Out of memory');
end;

function ExceptObject: TObject;
begin
  Result := System.ExceptObject;
end;

function ExceptAddr: Pointer;
var
  Sites: PCodePointer;
begin
  if RaiseSites(Sites) = 0 then
    Exit(nil);
  Result := Sites[0];
end;

function ExceptFrameCount: LongInt;
var
  Sites: PCodePointer;
begin
  Result := RaiseSites(Sites);
  if Result > 0 then
    Dec(Result);
end;

function ExceptFrames: PCodePointer;
begin
  if RaiseSites(Result) > 0 then
    Inc(Result);
end;

function MessageOf(Raised: TObject): AnsiString;
begin
  Result := '';
  if Raised is Exception then
    Result := Exception(Raised).Message;
end;

procedure ShowException(Raised: TObject; Address: Pointer);
begin
  WriteLn('Exception ', Raised.ClassName, ': ', MessageOf(Raised), '.');
end;

procedure RaiseRunError(Code: LongInt; const Detail: ShortString);
const
  { The last row stands for every other number. }
  Errors: array[0..25] of record
    Code: LongInt;
    Kind: ExceptClass;
    Message: string;
  end = (
    (Code: 2; Kind: EInOutError; Message: 'File not found'),
    (Code: 3; Kind: EInOutError; Message: 'Invalid filename'),
    (Code: 4; Kind: EInOutError; Message: 'Too many open files'),
    (Code: 5; Kind: EInOutError; Message: 'Access denied'),
    (Code: 6; Kind: EInOutError; Message: 'Invalid file handle'),
    (Code: 100; Kind: EInOutError; Message: 'Read past end of file'),
    (Code: 101; Kind: EInOutError; Message: 'Disk Full'),
    (Code: 102; Kind: EInOutError; Message: 'File not assigned'),
    (Code: 103; Kind: EInOutError; Message: 'File not open'),
    (Code: 104; Kind: EInOutError; Message: 'File not open for input'),
    (Code: 105; Kind: EInOutError; Message: 'File not open for output'),
    (Code: 106; Kind: EInOutError; Message: 'Invalid input'),
    (Code: 200; Kind: EDivByZero; Message: 'Division by zero'),
    (Code: 201; Kind: ERangeError; Message: 'Range check error'),
    (Code: 203; Kind: EOutOfMemory; Message: 'Out of memory'),
    (Code: 204; Kind: EInvalidPointer; Message: 'Invalid pointer operation'),
    (Code: 205; Kind: EOverflow; Message: 'Floating point overflow'),
    (Code: 206; Kind: EUnderflow; Message: 'Floating point underflow'),
    (Code: 207; Kind: EInvalidOp; Message: 'Invalid floating point operation'),
    (Code: 208; Kind: EZeroDivide; Message: 'Floating point division by zero'),
    (Code: 210; Kind: EObjectCheck; Message: 'Object reference is Nil'),
    (Code: 211; Kind: EAbstractError; Message: 'Abstract method called'),
    (Code: 215; Kind: EIntOverflow; Message: 'Arithmetic overflow'),
    (Code: 216; Kind: EAccessViolation; Message: 'Access violation'),
    (Code: 219; Kind: EInvalidCast; Message: 'Invalid type cast'),
    (Code: 0; Kind: EInOutError; Message: 'Unknown run-time error'));
var
  Row: SizeInt;
  Raised: Exception;
begin
  Row := 0;
  while (Row < High(Errors)) and (Errors[Row].Code <> Code) do
    Inc(Row);
  Raised := Errors[Row].Kind.Create(Errors[Row].Message);
  if Errors[Row].Kind = EInOutError then
    EInOutError(Raised).ErrorCode := Code;
  raise Raised;
end;

procedure RaiseAssertion(const Message, FileName: ShortString; Line: LongInt; Address: Pointer);
const
  Fallbacks: array[Boolean] of string = ('', 'Assertion failed');
var
  Number: ShortString;
begin
  Str(Line, Number);
  raise EAssertionFailed.Create(Fallbacks[Message = ''] + Message + ' (' + FileName + ', line ' + Number + ')');
end;

procedure InstallExceptionHooks; inline;
begin
  RunErrorHook := @RaiseRunError;
  AssertErrorProc := @RaiseAssertion;
  ExceptionMessageHook := @MessageOf;
end;
