{ The simple types, constants and variables. The compiler declares the basic types itself. }

type
  Real = Double;
  ValReal = Double;
  Cardinal = LongWord;
  DWord = LongWord;
  Int8 = ShortInt;
  Int16 = SmallInt;
  Int32 = LongInt;
  UInt8 = Byte;
  UInt16 = Word;
  UInt32 = LongWord;
  UInt64 = QWord;
  SizeInt = Int64;
  SizeUInt = QWord;
  PtrInt = Int64;
  PtrUInt = QWord;
  NativeInt = Int64;
  NativeUInt = QWord;
  IntPtr = Int64;
  UIntPtr = QWord;
  ValSInt = Int64;
  ValUInt = QWord;
  CodePointer = Pointer;
  CodePtrInt = Int64;
  CodePtrUInt = QWord;
  FarPointer = Pointer;
  CExtended = type Extended;
  THandle = Int64;
  HResult = LongInt;
  TDateTime = type Double;
  TDate = type TDateTime;
  TTime = type TDateTime;
  TextFile = Text;

  AnsiChar = Char;
  UnicodeChar = WideChar;
  UCS4Char = 0..$10FFFF;
  { It ends with a zero, which its length counts. }
  UCS4String = array of UCS4Char;
  RawByteString = type AnsiString;
  UTF8String = type AnsiString;
  WideString = type UnicodeString;
  TSystemCodePage = Word;

  PChar = ^Char;
  PAnsiChar = PChar;
  PPChar = ^PChar;
  PPAnsiChar = PPChar;
  PWideChar = ^WideChar;
  PUnicodeChar = PWideChar;
  PPWideChar = ^PWideChar;
  PShortInt = ^ShortInt;
  PByte = ^Byte;
  PSmallInt = ^SmallInt;
  PWord = ^Word;
  PLongInt = ^LongInt;
  PLongWord = ^LongWord;
  PCardinal = PLongWord;
  PDWord = PLongWord;
  PInt64 = ^Int64;
  PQWord = ^QWord;
  PUInt64 = PQWord;
  PInt8 = PShortInt;
  PUInt8 = PByte;
  PInt16 = PSmallInt;
  PUInt16 = PWord;
  PInt32 = PLongInt;
  PUInt32 = PLongWord;
  PSizeUInt = PQWord;
  PSizeInt = PInt64;
  PPtrInt = PInt64;
  PPtrUInt = PQWord;
  PNativeInt = PInt64;
  PNativeUInt = PQWord;
  PBoolean = ^Boolean;
  PWordBool = ^WordBool;
  PLongBool = ^LongBool;
  PSingle = ^Single;
  PDouble = ^Double;
  PExtended = ^Extended;
  PCurrency = ^Currency;
  PComp = ^Comp;
  PDateTime = ^TDateTime;
  PPointer = ^Pointer;
  PPPointer = ^PPointer;
  PPByte = ^PByte;
  PCodePointer = PPointer;
  PShortString = ^ShortString;
  PAnsiString = ^AnsiString;
  PString = PAnsiString;
  PUnicodeString = ^UnicodeString;
  PWideString = PUnicodeString;
  PText = ^Text;

  TProcedure = procedure;
  TBackTraceStrFunc = function(Address: CodePointer): ShortString;
  TBoundArray = array of SizeInt;
  IntegerArray = array[0..$EFFFFFF] of LongInt;
  TIntegerArray = IntegerArray;
  PIntegerArray = ^IntegerArray;
  PointerArray = array[0..$FFFFFFE] of Pointer;
  PPointerArray = ^PointerArray;
  generic TArray<T> = array of T;

  TMethod = record
    Code, Data: Pointer;
  end;
  PMethod = ^TMethod;

  TGUID = record
    case Byte of
      0: (D1: LongWord; D2, D3: Word; D4: array[0..7] of Byte);
      1: (Data1: LongWord; Data2, Data3: Word; Data4: array[0..7] of Byte);
  end;
  PGUID = ^TGUID;

  TTextLineBreakStyle = (tlbsLF, tlbsCRLF, tlbsCR);

  TFPUException = (exInvalidOp, exDenormalized, exZeroDivide, exOverflow, exUnderflow, exPrecision);
  TFPUExceptionMask = set of TFPUException;

  TFPCHeapStatus = record
    MaxHeapSize, MaxHeapUsed, CurrHeapSize, CurrHeapUsed, CurrHeapFree: PtrUInt;
  end;

  THeapStatus = record
    TotalAddrSpace, TotalUncommitted, TotalCommitted, TotalAllocated, TotalFree: Cardinal;
    FreeSmall, FreeBig, Unused, Overhead, HeapErrorCode: Cardinal;
  end;

const
  MaxSmallInt = 32767;
  MaxLongInt = 2147483647;
  MaxSIntValue = High(Int64);
  MaxUIntValue = High(QWord);

{$ifdef WINDOWS}
  LineEnding = #13#10;
  DirectorySeparator = '\';
  DriveSeparator = ':';
  PathSeparator = ';';
  AllFilesMask = '*';
  FileNameCaseSensitive = False;
  SharedSuffix = 'dll';
  AllowDriveSeparators: set of Char = [':'];
  DefaultTextLineBreakStyle: TTextLineBreakStyle = tlbsCRLF;
{$else}
  LineEnding = #10;
  DirectorySeparator = '/';
  DriveSeparator = '';
  PathSeparator = ':';
  AllFilesMask = '*';
  FileNameCaseSensitive = True;
  SharedSuffix = {$ifdef DARWIN} 'dylib' {$else} 'so' {$endif};
  AllowDriveSeparators: set of Char = [];
  DefaultTextLineBreakStyle: TTextLineBreakStyle = tlbsLF;
{$endif}
  sLineBreak = LineEnding;
  ExtensionSeparator = '.';
  AllowDirectorySeparators: set of Char = ['\', '/'];
  MaxPathLen = 1024;

  UnusedHandle = -1;
  StdInputHandle = 0;
  StdOutputHandle = 1;
  StdErrorHandle = 2;

  fmClosed = $D7B0;
  fmInput = $D7B1;
  fmOutput = $D7B2;
  fmInOut = $D7B3;
  fmAppend = $D7B4;

  CP_ACP = 0;
  CP_OEMCP = 1;
  CP_UTF16 = 1200;
  CP_ASCII = 20127;
  CP_UTF8 = 65001;
  CP_NONE = $FFFF;

  S_OK = 0;
  S_FALSE = 1;
  E_NOTIMPL = HResult($80004001);
  E_NOINTERFACE = HResult($80004002);
  E_UNEXPECTED = HResult($8000FFFF);

var
  ExitCode: LongInt;
  { The number of the run-time error that is ending the program. }
  ErrorCode: Word;
  { Not nil while a run-time error is ending the program. An exit procedure that clears it silences the report. }
  ErrorAddr: Pointer;
  ExitProc: Pointer;
  InOutRes: Word;
  FileMode: Byte = 2;
  RandSeed: Cardinal;
  ReturnNilIfGrowHeapFails: Boolean;
  IsConsole: Boolean = True;
  IsLibrary: Boolean;
  IsMultiThread: Boolean;
  DefaultSystemCodePage: TSystemCodePage = CP_UTF8;
  DefaultFileSystemCodePage: TSystemCodePage = CP_UTF8;
