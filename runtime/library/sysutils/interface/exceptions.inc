{ The standard exception classes. }

type
  Exception = class(TObject)
  private
    FMessage: string;
    FHelpContext: LongInt;
  public
    constructor Create(const Msg: string);
    constructor CreateFmt(const Msg: string; const Args: array of const);
    constructor CreateRes(Msg: PAnsiString);
    constructor CreateResFmt(Msg: PAnsiString; const Args: array of const);
    constructor CreateHelp(const Msg: string; AHelpContext: LongInt);
    constructor CreateFmtHelp(const Msg: string; const Args: array of const; AHelpContext: LongInt);
    function ToString: string; override;
    property HelpContext: LongInt read FHelpContext write FHelpContext;
    property Message: string read FMessage write FMessage;
  end;

  ExceptClass = class of Exception;

  EInOutError = class(Exception)
  public
    ErrorCode: Integer;
  end;

  EOSError = class(Exception)
  public
    ErrorCode: LongInt;
  end;

  EExternal = class(Exception);
  EIntError = class(EExternal);
  EDivByZero = class(EIntError);
  ERangeError = class(EIntError);
  EIntOverflow = class(EIntError);
  EMathError = class(EExternal);
  EInvalidOp = class(EMathError);
  EZeroDivide = class(EMathError);
  EOverflow = class(EMathError);
  EUnderflow = class(EMathError);
  EAccessViolation = class(EExternal);
  EBusError = class(EAccessViolation);
  EStackOverflow = class(EExternal);
  EControlC = class(EExternal);
  EPrivilege = class(EExternal);
  EExternalException = class(EExternal);
  EHeapMemoryError = class(Exception);
  EHeapException = EHeapMemoryError;
  EInvalidPointer = class(EHeapMemoryError);
  EOutOfMemory = class(EHeapMemoryError);
  EInvalidCast = class(Exception);
  EIntfCastError = class(Exception);
  EConvertError = class(Exception);
  EFormatError = class(Exception);
  EAbort = class(Exception);
  EAbstractError = class(Exception);
  EAssertionFailed = class(Exception);
  EObjectCheck = class(Exception);
  EPropReadOnly = class(Exception);
  EPropWriteOnly = class(Exception);
  ENotImplemented = class(Exception);
  ENotSupportedException = class(Exception);
  ENoConstructException = class(Exception);
  EProgrammerNotFound = class(Exception);
  EInvalidOpException = class(Exception);
  EArgumentException = class(Exception);
  EArgumentOutOfRangeException = class(EArgumentException);
  EArgumentNilException = class(EArgumentException);
  EPathTooLongException = class(Exception);
  EPathNotFoundException = class(Exception);
  EDirectoryNotFoundException = class(Exception);
  EFileNotFoundException = class(Exception);
  EEncodingError = class(Exception);
  EVariantError = class(Exception);
  EListError = class(Exception);

procedure Abort;
procedure OutOfMemoryError;
function ExceptObject: TObject;
function ExceptAddr: Pointer;
function ExceptFrameCount: LongInt;
function ExceptFrames: PCodePointer;
procedure ShowException(Raised: TObject; Address: Pointer);
function GetLastOSError: Integer;
function SysErrorMessage(Code: Integer): string;
procedure RaiseLastOSError;
