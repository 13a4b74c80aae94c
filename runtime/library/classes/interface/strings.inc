{ Lists of strings. }

type
  TStrings = class;

  TStringsEnumerator = class
  private
    FStrings: TStrings;
    FIndex: Integer;
  public
    constructor Create(AStrings: TStrings);
    function GetCurrent: string; inline;
    function MoveNext: Boolean; inline;
    property Current: string read GetCurrent;
  end;

  TStringsFilterMethod = function(const S: string): Boolean of object;
  TStringsMapMethod = function(const S: string): string of object;
  TStringsReduceMethod = function(const Sum, S: string): string of object;
  TStringsForEachMethod = procedure(const S: string) of object;

  { A descendant need only give Get, GetCount, Clear, Delete and Insert. }
  TStrings = class(TPersistent)
  private
    FDelimiter, FQuoteChar, FNameValueSeparator: Char;
    FStrictDelimiter, FAlwaysQuote, FSkipLastLineBreak, FUseLocale: Boolean;
    FLineBreak: string;
    FUpdateCount: Integer;
    function Joined(ADelimiter, Quote: Char; IsStrict: Boolean): string;
    procedure AddSeparated(const Value: string; ADelimiter, Quote: Char; IsStrict: Boolean);
    function GetCommaText: string;
    procedure SetCommaText(const Value: string);
    function GetDelimitedText: string;
    procedure SetDelimitedText(const Value: string);
    function GetName(Index: Integer): string;
    function GetValue(const Name: string): string;
    procedure SetValue(const Name, Value: string);
    function GetValueFromIndex(Index: Integer): string;
    procedure SetValueFromIndex(Index: Integer; const Value: string);
    function GetTrailingLineBreak: Boolean;
    procedure SetTrailingLineBreak(Value: Boolean);
    function GetLineBreakStyle: TTextLineBreakStyle;
    procedure SetLineBreakStyle(Style: TTextLineBreakStyle);
    function EmptyTwin: TStrings;
  protected
    function Get(Index: Integer): string; virtual; abstract;
    function GetCount: Integer; virtual; abstract;
    function GetCapacity: Integer; virtual;
    function GetObject(Index: Integer): TObject; virtual;
    function GetTextStr: string; virtual;
    procedure Put(Index: Integer; const S: string); virtual;
    procedure PutObject(Index: Integer; AObject: TObject); virtual;
    procedure SetCapacity(NewCapacity: Integer); virtual;
    procedure SetTextStr(const Value: string); virtual;
    procedure SetUpdateState(Updating: Boolean); virtual;
    function DoCompareText(const S1, S2: string): PtrInt; virtual;
    function CompareStrings(const S1, S2: string): Integer; virtual;
    property UpdateCount: Integer read FUpdateCount;
  public
    class function NewInstance: TObject; override;
    procedure Clear; virtual; abstract;
    procedure Delete(Index: Integer); virtual; abstract;
    procedure Insert(Index: Integer; const S: string); virtual; abstract;
    function Add(const S: string): Integer; virtual; overload;
    function Add(const Pattern: string; const Args: array of const): Integer; overload;
    function AddObject(const S: string; AObject: TObject): Integer; virtual;
    function AddPair(const Name, Value: string; AObject: TObject = nil): TStrings;
    procedure AddStrings(Source: TStrings; ClearFirst: Boolean = False); overload;
    procedure AddStrings(const Source: array of string; ClearFirst: Boolean = False); overload;
    procedure SetStrings(const Source: array of string);
    procedure SetText(Value: PChar);
    procedure AddText(const Value: string);
    procedure AddCommaText(const Value: string);
    procedure AddDelimitedText(const Value: string); overload;
    procedure AddDelimitedText(const Value: string; ADelimiter: Char; IsStrict: Boolean); overload;
    procedure Append(const S: string);
    procedure Assign(Source: TPersistent); override;
    procedure BeginUpdate;
    procedure EndUpdate;
    function Equals(Obj: TObject): Boolean; override;
    procedure Exchange(Index1, Index2: Integer); virtual;
    function GetEnumerator: TStringsEnumerator;
    procedure GetNameValue(Index: Integer; out Name, Value: string);
    function IndexOf(const S: string): Integer; virtual; overload;
    function IndexOf(const S: string; Start: Integer): Integer; overload;
    function IndexOfName(const Name: string): Integer; virtual;
    function IndexOfObject(AObject: TObject): Integer; virtual;
    procedure InsertObject(Index: Integer; const S: string; AObject: TObject);
    procedure Move(CurIndex, NewIndex: Integer); virtual;
    function LastIndexOf(const S: string; Start: Integer = -1): Integer;
    function ExtractName(const S: string): string;
    procedure Fill(const S: string; First, Last: Integer);
    procedure ForEach(Visit: TStringsForEachMethod);
    function Reduce(Combine: TStringsReduceMethod; const Start: string): string;
    { The procedures add to Target, and the functions make a new list of the same class. }
    procedure Filter(Accepts: TStringsFilterMethod; Target: TStrings); overload;
    function Filter(Accepts: TStringsFilterMethod): TStrings; overload;
    procedure Map(Change: TStringsMapMethod; Target: TStrings); overload;
    function Map(Change: TStringsMapMethod): TStrings; overload;
    procedure Reverse(Target: TStrings); overload;
    function Reverse: TStrings; overload;
    procedure Slice(First: Integer; Target: TStrings); overload;
    function Slice(First: Integer): TStrings; overload;
    function Pop: string;
    function Shift: string;
    function ToStringArray: TStringArray;
    procedure LoadFromStream(Stream: TStream); virtual;
    procedure LoadFromFile(const FileName: string); virtual; overload;
    procedure LoadFromFile(const FileName: string; Encoding: TEncoding); overload;
    procedure SaveToStream(Stream: TStream); virtual;
    procedure SaveToFile(const FileName: string); virtual; overload;
    procedure SaveToFile(const FileName: string; Encoding: TEncoding); overload;
    property AlwaysQuote: Boolean read FAlwaysQuote write FAlwaysQuote;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property CommaText: string read GetCommaText write SetCommaText;
    property Count: Integer read GetCount;
    property DelimitedText: string read GetDelimitedText write SetDelimitedText;
    property Delimiter: Char read FDelimiter write FDelimiter;
    property LineBreak: string read FLineBreak write FLineBreak;
    property Names[Index: Integer]: string read GetName;
    property NameValueSeparator: Char read FNameValueSeparator write FNameValueSeparator;
    property Objects[Index: Integer]: TObject read GetObject write PutObject;
    property QuoteChar: Char read FQuoteChar write FQuoteChar;
    property SkipLastLineBreak: Boolean read FSkipLastLineBreak write FSkipLastLineBreak;
    property StrictDelimiter: Boolean read FStrictDelimiter write FStrictDelimiter;
    property Strings[Index: Integer]: string read Get write Put; default;
    property Text: string read GetTextStr write SetTextStr;
    property TextLineBreakStyle: TTextLineBreakStyle read GetLineBreakStyle write SetLineBreakStyle;
    property TrailingLineBreak: Boolean read GetTrailingLineBreak write SetTrailingLineBreak;
    property UseLocale: Boolean read FUseLocale write FUseLocale;
    property ValueFromIndex[Index: Integer]: string read GetValueFromIndex write SetValueFromIndex;
    property Values[const Name: string]: string read GetValue write SetValue;
  end;

  TStringItem = record
    FString: string;
    FObject: TObject;
  end;

  TStringList = class;
  TStringListSortCompare = function(List: TStringList; Index1, Index2: Integer): Integer;

  TStringList = class(TStrings)
  private
    FItems: specialize TVector<TStringItem>;
    FSorted, FCaseSensitive, FOwnsObjects: Boolean;
    FDuplicates: TDuplicates;
    FOnChange, FOnChanging: TNotifyEvent;
    procedure CheckIndex(Index: Integer); inline;
    procedure CheckUnsorted;
    procedure SetSorted(Value: Boolean);
    procedure SetCaseSensitive(Value: Boolean);
    procedure FreeOwned(First, Last: Integer);
  protected
    procedure Changed; virtual;
    procedure Changing; virtual;
    function Get(Index: Integer): string; override;
    function GetCount: Integer; override;
    function GetCapacity: Integer; override;
    function GetObject(Index: Integer): TObject; override;
    procedure Put(Index: Integer; const S: string); override;
    procedure PutObject(Index: Integer; AObject: TObject); override;
    procedure SetCapacity(NewCapacity: Integer); override;
    procedure SetUpdateState(Updating: Boolean); override;
    procedure InsertItem(Index: Integer; const S: string); virtual;
    function DoCompareText(const S1, S2: string): PtrInt; override;
  public
    destructor Destroy; override;
    function Add(const S: string): Integer; override; overload;
    procedure Clear; override;
    procedure Delete(Index: Integer); override;
    procedure Exchange(Index1, Index2: Integer); override;
    function Find(const S: string; out Index: Integer): Boolean; virtual;
    function IndexOf(const S: string): Integer; override; overload;
    procedure Insert(Index: Integer; const S: string); override;
    procedure Sort; virtual;
    procedure CustomSort(Compare: TStringListSortCompare); virtual;
    property CaseSensitive: Boolean read FCaseSensitive write SetCaseSensitive;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property OnChange: TNotifyEvent read FOnChange write FOnChange;
    property OnChanging: TNotifyEvent read FOnChanging write FOnChanging;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
    property Sorted: Boolean read FSorted write SetSorted;
  end;

function ExtractStrings(Separators, WhiteSpace: TSysCharSet; Content: PChar; Strings: TStrings;
  AddEmptyStrings: Boolean = False): Integer;
