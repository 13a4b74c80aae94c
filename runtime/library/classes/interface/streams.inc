{ Streams of bytes in files and in memory. }

const
  fmCreate = $FF00;
  fmOpenRead = SysUtils.fmOpenRead;
  fmOpenWrite = SysUtils.fmOpenWrite;
  fmOpenReadWrite = SysUtils.fmOpenReadWrite;
  soFromBeginning = 0;
  soFromCurrent = 1;
  soFromEnd = 2;

type
  TSeekOrigin = (soBeginning, soCurrent, soEnd);

  { A descendant overrides Read, Write, and one of the two forms of Seek and of SetSize. }
  TStream = class
  private
    FIsSeeking: Boolean;
  protected
    function GetPosition: Int64; virtual;
    procedure SetPosition(const Value: Int64); virtual;
    function GetSize: Int64; virtual;
    procedure SetSize(NewSize: LongInt); virtual; overload;
    procedure SetSize(const NewSize: Int64); virtual; overload;
    procedure SetSize64(const NewSize: Int64); virtual;
    { For a descendant that cannot move to the place that it is asked for. }
    procedure InvalidSeek; virtual;
  public
    function Read(var Buffer; Count: LongInt): LongInt; virtual; overload;
    function Write(const Buffer; Count: LongInt): LongInt; virtual; overload;
    function Seek(Offset: LongInt; Origin: Word): LongInt; virtual; overload;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; virtual; overload;
    procedure ReadBuffer(var Buffer; Count: LongInt);
    procedure WriteBuffer(const Buffer; Count: LongInt);
    { A Count of 0 copies the whole source. }
    function CopyFrom(Source: TStream; Count: Int64): Int64;
    function ReadByte: Byte;
    function ReadWord: Word;
    function ReadDWord: Cardinal;
    function ReadQWord: QWord;
    function ReadAnsiString: string;
    procedure WriteByte(Value: Byte);
    procedure WriteWord(Value: Word);
    procedure WriteDWord(Value: Cardinal);
    procedure WriteQWord(Value: QWord);
    procedure WriteAnsiString(const Value: string); virtual;
    property Position: Int64 read GetPosition write SetPosition;
    property Size: Int64 read GetSize write SetSize64;
  end;

  { The ancestor of streams that filter another. }
  TOwnerStream = class(TStream)
  protected
    FSource: TStream;
    FOwner: Boolean;
  public
    constructor Create(ASource: TStream);
    destructor Destroy; override;
    property Source: TStream read FSource;
    property SourceOwner: Boolean read FOwner write FOwner;
  end;

  THandleStream = class(TStream)
  private
    FHandle: THandle;
  protected
    procedure SetSize(const NewSize: Int64); override;
  public
    constructor Create(AHandle: THandle);
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Write(const Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override; overload;
    property Handle: THandle read FHandle;
  end;

  TFileStream = class(THandleStream)
  private
    FFileName: string;
  public
    constructor Create(const AFileName: string; Mode: Word; Rights: Cardinal = 0);
    destructor Destroy; override;
    property FileName: string read FFileName;
  end;

  TCustomMemoryStream = class(TStream)
  private
    FMemory: Pointer;
    FSize, FPosition: Int64;
  protected
    function GetSize: Int64; override;
    procedure SetPointer(AMemory: Pointer; ASize: PtrInt);
  public
    function Read(var Buffer; Count: LongInt): LongInt; override;
    function Seek(const Offset: Int64; Origin: TSeekOrigin): Int64; override; overload;
    procedure SaveToStream(Stream: TStream);
    procedure SaveToFile(const FileName: string);
    property Memory: Pointer read FMemory;
  end;

  TMemoryStream = class(TCustomMemoryStream)
  private
    FBytes: TBytes;
    function GetCapacity: PtrInt;
    procedure SetCapacity(Value: PtrInt);
  protected
    property Capacity: PtrInt read GetCapacity write SetCapacity;
  public
    procedure SetSize(const NewSize: Int64); override; overload;
    function Write(const Buffer; Count: LongInt): LongInt; override;
    procedure Clear;
    procedure LoadFromStream(Stream: TStream);
    procedure LoadFromFile(const FileName: string);
  end;

  TBytesStream = class(TMemoryStream)
  public
    constructor Create(const ABytes: TBytes = nil);
    property Bytes: TBytes read FBytes;
  end;

  TStringStream = class(TBytesStream)
  private
    function GetDataString: string;
  public
    constructor Create(const Text: string = '');
    function ReadString(Count: LongInt): string;
    procedure WriteString(const Text: string);
    { Unlike those of other streams, these two have no length before the characters. }
    function ReadAnsiString(Count: LongInt): string; overload;
    procedure WriteAnsiString(const Value: string); override;
    property DataString: string read GetDataString;
  end;
  TRawByteStringStream = TStringStream;
