{ The root class and interface, and the elements of an array of const. }

type
  TObject = class;
  TClass = class of TObject;
  PClass = ^TClass;

  TObject = class
  public
    constructor Create;
    destructor Destroy; virtual;
    class function NewInstance: TObject; virtual;
    procedure FreeInstance; virtual;
    procedure AfterConstruction; virtual;
    procedure BeforeDestruction; virtual;
    procedure DefaultHandler(var Message); virtual;
    procedure DefaultHandlerStr(var Message); virtual;
    { The message starts with its number, a Cardinal, or with its name, a ShortString. }
    procedure Dispatch(var Message); virtual;
    procedure DispatchStr(var Message); virtual;
    function Equals(Obj: TObject): Boolean; virtual;
    function GetHashCode: PtrInt; virtual;
    function ToString: AnsiString; virtual;
    procedure Free;
    class function InitInstance(Instance: Pointer): TObject;
    procedure CleanupInstance;
    class function ClassType: TClass; inline;
    class function ClassName: ShortString;
    class function ClassNameIs(const Name: AnsiString): Boolean;
    class function ClassParent: TClass;
    class function UnitName: AnsiString;
    class function QualifiedClassName: AnsiString;
    class function InstanceSize: SizeInt; inline;
    class function InheritsFrom(AClass: TClass): Boolean;
    class function GetInterfaceEntry(const IID: TGUID): PInterfaceEntry;
    function GetInterface(const IID: TGUID; out Obj): Boolean;
    function GetInterfaceWeak(const IID: TGUID; out Obj): Boolean;
  end;

  IUnknown = interface
    ['{00000000-0000-0000-C000-000000000046}']
    function QueryInterface(constref IID: TGUID; out Obj): LongInt;
    function _AddRef: LongInt;
    function _Release: LongInt;
  end;
  IInterface = IUnknown;

  TInterfacedObject = class(TObject, IUnknown)
  protected
    FRefCount: LongInt;
    function QueryInterface(constref IID: TGUID; out Obj): LongInt;
    function _AddRef: LongInt;
    function _Release: LongInt;
  public
    class function NewInstance: TObject; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
    property RefCount: LongInt read FRefCount;
  end;
  TInterfacedClass = class of TInterfacedObject;

  { A part of another object, its controller, which counts the references to both and answers the queries. }
  TAggregatedObject = class
  private
    { Not counted, or neither object would ever be freed. }
    FController: Pointer;
    function GetController: IUnknown;
  protected
    function QueryInterface(constref IID: TGUID; out Obj): LongInt;
    function _AddRef: LongInt;
    function _Release: LongInt;
  public
    constructor Create(const AController: IUnknown);
    property Controller: IUnknown read GetController;
  end;

  { It answers queries itself. }
  TContainedObject = class(TAggregatedObject, IInterface)
  protected
    function QueryInterface(constref IID: TGUID; out Obj): LongInt; virtual;
  end;

  IEnumerator = interface(IInterface)
    function GetCurrent: TObject;
    function MoveNext: Boolean;
    procedure Reset;
    property Current: TObject read GetCurrent;
  end;

  IEnumerable = interface(IInterface)
    function GetEnumerator: IEnumerator;
  end;

const
  vtInteger = 0;
  vtBoolean = 1;
  vtChar = 2;
  vtExtended = 3;
  vtString = 4;
  vtPointer = 5;
  vtPChar = 6;
  vtObject = 7;
  vtClass = 8;
  vtWideChar = 9;
  vtPWideChar = 10;
  vtAnsiString = 11;
  vtCurrency = 12;
  vtVariant = 13;
  vtInterface = 14;
  vtWideString = 15;
  vtInt64 = 16;
  vtQWord = 17;
  vtUnicodeString = 18;

type
  { The value lies at offset 8, stored in its own width. }
  TVarRec = record
    case VType: SizeInt of
      vtInteger: (VInteger: LongInt);
      vtBoolean: (VBoolean: Boolean);
      vtChar: (VChar: Char);
      vtExtended: (VExtended: PExtended);
      vtString: (VString: PShortString);
      vtPointer: (VPointer: Pointer);
      vtPChar: (VPChar: PChar);
      vtObject: (VObject: TObject);
      vtClass: (VClass: TClass);
      vtWideChar: (VWideChar: WideChar);
      vtPWideChar: (VPWideChar: PWideChar);
      vtAnsiString: (VAnsiString: Pointer);
      vtCurrency: (VCurrency: PCurrency);
      vtInterface: (VInterface: Pointer);
      vtWideString: (VWideString: Pointer);
      vtInt64: (VInt64: PInt64);
      vtQWord: (VQWord: PQWord);
      vtUnicodeString: (VUnicodeString: Pointer);
  end;
  PVarRec = ^TVarRec;
