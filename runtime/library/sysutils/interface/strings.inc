{ Routines on strings. Letter case is ASCII's, in the Ansi routines too. }

type
  TReplaceFlags = set of (rfReplaceAll, rfIgnoreCase);

const
  EmptyStr: string = '';
  HexDisplayPrefix: string = '$';

function UpperCase(const Text: string): string; overload;
function UpperCase(const Text: UnicodeString): UnicodeString; overload;
function LowerCase(const Text: string): string; overload;
function LowerCase(const Text: UnicodeString): UnicodeString; overload;
function AnsiUpperCase(const Text: string): string;
function AnsiLowerCase(const Text: string): string;
function WideUpperCase(const Text: UnicodeString): UnicodeString;
function WideLowerCase(const Text: UnicodeString): UnicodeString;
function CompareStr(const Left, Right: string): Integer; overload;
function CompareText(const Left, Right: string): Integer; overload;
function SameStr(const Left, Right: string): Boolean; overload;
function SameText(const Left, Right: string): Boolean; overload;
function AnsiCompareStr(const Left, Right: string): Integer;
function AnsiCompareText(const Left, Right: string): Integer;
function AnsiSameStr(const Left, Right: string): Boolean;
function AnsiSameText(const Left, Right: string): Boolean;
function AnsiStrComp(Left, Right: PChar): Integer;
function AnsiStrIComp(Left, Right: PChar): Integer;
function AnsiPos(const Part, Text: string): SizeInt;
function Trim(const Text: string): string; overload;
function Trim(const Text: UnicodeString): UnicodeString; overload;
function TrimLeft(const Text: string): string; overload;
function TrimRight(const Text: string): string; overload;
function LeftStr(const Text: string; Count: SizeInt): string;
function RightStr(const Text: string; Count: SizeInt): string;
function QuotedStr(const Text: string): string;
function AnsiQuotedStr(const Text: string; Quote: Char): string;
function AnsiDequotedStr(const Text: string; Quote: Char): string;
function AnsiExtractQuotedStr(var Source: PChar; Quote: Char): string;
function StringReplace(const Text, Old, New: string; Flags: TReplaceFlags): string;
function StringReplace(const Text, Old, New: string; Flags: TReplaceFlags; out Count: Integer): string;
function AdjustLineBreaks(const Text: string): string;
function AdjustLineBreaks(const Text: string; Style: TTextLineBreakStyle): string;
function WrapText(const Line, BreakText: string; const BreakChars: TSysCharSet; MaxColumn: Integer): string;
function WrapText(const Line: string; MaxColumn: Integer): string;
function IsValidIdent(const Text: string; AllowDots: Boolean = False; StrictDots: Boolean = False): Boolean;
function IsDelimiter(const Delimiters, Text: string; Index: SizeInt): Boolean;
function LastDelimiter(const Delimiters, Text: string): SizeInt;
function CharInSet(Member: Char; const Chars: TSysCharSet): Boolean; overload;
function CharInSet(Member: WideChar; const Chars: TSysCharSet): Boolean; overload;
procedure AppendStr(var Text: string; const Tail: string);
function BytesOf(const Text: string): TBytes;
function StringOf(const Bytes: TBytes): UnicodeString;

{ More names for wide and zero-terminated text, and strings on the heap. }
function UnicodeUpperCase(const Text: UnicodeString): UnicodeString;
function UnicodeLowerCase(const Text: UnicodeString): UnicodeString;
function WideCompareStr(const Left, Right: UnicodeString): Integer;
function WideCompareText(const Left, Right: UnicodeString): Integer;
function UnicodeCompareStr(const Left, Right: UnicodeString): Integer;
function UnicodeCompareText(const Left, Right: UnicodeString): Integer;
function WideSameText(const Left, Right: UnicodeString): Boolean;
function UnicodeSameText(const Left, Right: UnicodeString): Boolean;
function UnicodeStringReplace(const Text, Old, New: UnicodeString; Flags: TReplaceFlags): UnicodeString;
function ByteLength(const Text: UnicodeString): Integer;
function AnsiStrLComp(Left, Right: PChar; MaxLen: SizeInt): Integer;
function AnsiStrLIComp(Left, Right: PChar; MaxLen: SizeInt): Integer;
function AnsiStrPos(Text, Wanted: PChar): PChar;
function AnsiStrScan(Text: PChar; Wanted: Char): PChar;
function NewStr(const Text: string): PAnsiString;
procedure DisposeStr(Text: PAnsiString);

{ This one is kpa's own, shared with the other units. }
function TrimChars(const Text: string; const Leading, Trailing: TSysCharSet): string;

type
  TStringBuilder = class
  private
    FText: string;
    FLength: SizeInt;
    function GetLength: Integer;
    function GetCapacity: Integer;
    procedure SetCapacity(Value: Integer);
    procedure Resize(Value: Integer);
    function GetChar(Index: Integer): Char;
    procedure SetChar(Index: Integer; Value: Char);
    procedure CheckRange(Start, Count: Integer);
    function Splice(Start, Count: Integer; const Value: string): TStringBuilder;
  public
    constructor Create;
    constructor Create(ACapacity: Integer);
    constructor Create(const Value: string);
    constructor Create(const Value: string; ACapacity: Integer);
    function Append(const Value: string): TStringBuilder;
    function Append(const Value: string; Start, Count: Integer): TStringBuilder;
    function Append(Value: Char): TStringBuilder;
    function Append(Value: Char; RepeatCount: Integer): TStringBuilder;
    function Append(Value: Int64): TStringBuilder;
    function Append(Value: QWord): TStringBuilder;
    function Append(Value: LongInt): TStringBuilder;
    function Append(Value: Double): TStringBuilder;
    function Append(Value: Boolean): TStringBuilder;
    function Append(Value: TObject): TStringBuilder;
    function Append(const Pattern: string; const Args: array of const): TStringBuilder;
    function AppendFormat(const Pattern: string; const Args: array of const): TStringBuilder;
    function AppendLine(const Value: string = ''): TStringBuilder;
    function Insert(Index: Integer; const Value: string; RepeatCount: Integer = 1): TStringBuilder;
    function Insert(Index: Integer; Value: Int64): TStringBuilder;
    function Remove(Start, Count: Integer): TStringBuilder;
    function Replace(const Old, New: string): TStringBuilder;
    function Replace(const Old, New: string; Start, Count: Integer): TStringBuilder;
    function EnsureCapacity(Value: Integer): Integer;
    function Equals(Other: TStringBuilder): Boolean; reintroduce;
    procedure Clear;
    function ToString: string; overload; override;
    function ToString(Start, Count: Integer): string; reintroduce; overload;
    property Chars[Index: Integer]: Char read GetChar write SetChar; default;
    property Length: Integer read GetLength write Resize;
    property Capacity: Integer read GetCapacity write SetCapacity;
  end;

  TAnsiStringBuilder = TStringBuilder;

  { An encoding turns UTF-16 text into bytes and back. The default one is UTF-8. }
  TEncoding = class
  private
    type
      TForm = (efUtf8, efAscii, efUtf16, efUtf16BigEndian);
    class var
      FShared: array[TForm] of TEncoding;
    var
      FForm: TForm;
    class function Shared(Form: TForm): TEncoding; static;
    class function GetUtf8: TEncoding; static;
    class function GetAscii: TEncoding; static;
    class function GetUtf16: TEncoding; static;
    class function GetUtf16BigEndian: TEncoding; static;
  public
    function GetBytes(const Text: UnicodeString): TBytes;
    function GetAnsiBytes(const Text: string): TBytes;
    function GetByteCount(const Text: UnicodeString): Integer;
    function GetString(const Bytes: TBytes): UnicodeString;
    function GetString(const Bytes: TBytes; Start, Count: Integer): UnicodeString;
    function GetAnsiString(const Bytes: TBytes): string;
    function GetPreamble: TBytes;
    class property UTF8: TEncoding read GetUtf8;
    class property ANSI: TEncoding read GetUtf8;
    class property Default: TEncoding read GetUtf8;
    class property ASCII: TEncoding read GetAscii;
    class property Unicode: TEncoding read GetUtf16;
    class property BigEndianUnicode: TEncoding read GetUtf16BigEndian;
  end;
