{ Lists of pointers, and sets of bits. }

const
  MaxListSize = MaxInt div 16;

type
  TPointerList = array[0..MaxListSize - 1] of Pointer;
  PPointerList = ^TPointerList;
  TListSortCompare = function(Item1, Item2: Pointer): Integer;
  TListCallback = procedure(Data, Argument: Pointer) of object;
  TListStaticCallback = procedure(Data, Argument: Pointer);
  TListNotification = (lnAdded, lnExtracted, lnDeleted);
  TFPList = class;

  TFPListEnumerator = class
  private
    FList: TFPList;
    FIndex: SizeInt;
  public
    constructor Create(List: TFPList);
    function GetCurrent: Pointer; inline;
    function MoveNext: Boolean; inline;
    property Current: Pointer read GetCurrent;
  end;
  TListEnumerator = TFPListEnumerator;

  TFPList = class
  private
    FItems: specialize TVector<Pointer>;
    procedure Announce(Item: Pointer; Action: TListNotification); inline;
    procedure CheckIndex(Index: Integer); inline;
    function GetCount: Integer; inline;
    function GetCapacity: Integer;
    function GetList: PPointerList; inline;
    function Take(Index: Integer; Action: TListNotification): Pointer;
  protected
    function Get(Index: Integer): Pointer; inline;
    procedure Put(Index: Integer; Item: Pointer);
    procedure SetCapacity(Value: Integer);
    procedure SetCount(Value: Integer);
    procedure Notify(Ptr: Pointer; Action: TListNotification); virtual;
  public
    destructor Destroy; override;
    function Add(Item: Pointer): Integer; inline;
    procedure AddList(Source: TFPList);
    procedure Assign(Source: TFPList);
    procedure Clear; virtual;
    procedure Delete(Index: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Extract(Item: Pointer): Pointer;
    function First: Pointer;
    function Last: Pointer;
    procedure ForEachCall(Callback: TListCallback; Argument: Pointer);
    procedure ForEachCall(Callback: TListStaticCallback; Argument: Pointer);
    function GetEnumerator: TFPListEnumerator;
    function IndexOf(Item: Pointer): Integer;
    procedure Insert(Index: Integer; Item: Pointer);
    procedure Move(CurIndex, NewIndex: Integer);
    procedure Pack;
    function Remove(Item: Pointer): Integer;
    procedure Sort(Compare: TListSortCompare);
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property Items[Index: Integer]: Pointer read Get write Put; default;
    property List: PPointerList read GetList;
  end;

  TList = class(TFPList);

  TInterfaceList = class;

  TInterfaceListEnumerator = class
  private
    FList: TInterfaceList;
    FNext: Integer;
  public
    constructor Create(List: TInterfaceList);
    function GetCurrent: IUnknown;
    function MoveNext: Boolean;
    property Current: IUnknown read GetCurrent;
  end;

  TInterfaceList = class(TInterfacedObject)
  private
    FItems: specialize TVector<IUnknown>;
    function GetCount: Integer;
    function Get(Index: Integer): IUnknown;
    procedure Put(Index: Integer; const Item: IUnknown);
  public
    function Add(const Item: IUnknown): Integer;
    procedure Clear;
    procedure Delete(Index: Integer);
    function First: IUnknown;
    function Last: IUnknown;
    function GetEnumerator: TInterfaceListEnumerator;
    function IndexOf(const Item: IUnknown): Integer;
    procedure Insert(Index: Integer; const Item: IUnknown);
    function Remove(const Item: IUnknown): Integer;
    property Count: Integer read GetCount;
    property Items[Index: Integer]: IUnknown read Get write Put; default;
  end;

  TBits = class
  private
    FWords: array of QWord;
    FSize, FFound: LongInt;
    FIsWanted: Boolean;
    function FindFrom(Index, Step: LongInt): LongInt;
    procedure SetSize(Value: LongInt);
    procedure SetBit(Index: LongInt; Value: Boolean);
  public
    constructor Create(ASize: LongInt = 0); virtual;
    function Get(Index: LongInt): Boolean;
    procedure SetOn(Index: LongInt);
    procedure Clear(Index: LongInt);
    procedure ClearAll;
    procedure Grow(ASize: LongInt);
    { Whether the same bits are on, whatever the sizes. }
    function Equals(Other: TObject): Boolean; override;
    procedure CopyBits(Other: TBits);
    procedure AndBits(Other: TBits);
    procedure OrBits(Other: TBits);
    procedure XorBits(Other: TBits);
    { Inverts the bits that are on in Other. Unlike XorBits, it keeps the size. }
    procedure NotBits(Other: TBits);
    { These three give -1 if there is no such bit. }
    function FindFirstBit(State: Boolean): LongInt;
    function FindNextBit: LongInt;
    function FindPrevBit: LongInt;
    { The first bit that is off, or Size. }
    function OpenBit: LongInt;
    property Bits[Index: LongInt]: Boolean read Get write SetBit; default;
    property Size: LongInt read FSize write SetSize;
  end;
