{ Dictionaries and sets. }

type
  TDictionaryOwnerships = set of (doOwnsKeys, doOwnsValues);

  TPair<TKey, TValue> = record
    Key: TKey;
    Value: TValue;
    class function Create(const AKey: TKey; const AValue: TValue): TPair<TKey, TValue>; static;
  end;

  { Walks over the slots of a hash table, and gives the field of type T that lies at Offset in each used one. A slot
    starts with its hash, which is 0 if the slot is free. }
  TSlotEnumerator<T> = class(TEnumerator<T>)
  private type
    PItem = ^T;
  private
    FSlots: PPointer;
    FSlotSize, FOffset, FNext: SizeInt;
    function GetCurrent: T; inline;
  protected
    function DoGetCurrent: T; override;
    function DoMoveNext: Boolean; override;
  public
    constructor Create(var Slots; SlotSize, Offset: SizeInt);
    function MoveNext: Boolean; inline;
    property Current: T read GetCurrent;
  end;

  { The keys or the values of a dictionary. }
  TSlotCollection<T> = class(TEnumerable<T>)
  private
    FSlots: PPointer;
    FCount: PSizeInt;
    FSlotSize, FOffset: SizeInt;
    function GetCount: SizeInt;
  protected
    function DoGetEnumerator: TEnumerator<T>; override;
  public
    constructor Create(var Slots; var Count: SizeInt; SlotSize, Offset: SizeInt);
    function GetEnumerator: TSlotEnumerator<T>;
    property Count: SizeInt read GetCount;
  end;

  { Open addressing with linear probing, at most three quarters full. }
  TDictionary<TKey, TValue> = class(TEnumerable<TPair<TKey, TValue>>)
  public type
    TDictionaryPair = TPair<TKey, TValue>;
    TPairEnumerator = TSlotEnumerator<TDictionaryPair>;
    TKeyCollection = TSlotCollection<TKey>;
    TValueCollection = TSlotCollection<TValue>;
  private type
    TSlot = record
      Hash: UInt32;
      Pair: TDictionaryPair;
    end;
    PSlot = ^TSlot;
  private
    FSlots: array of TSlot;
    FCount: SizeInt;
    FComparer: IEqualityComparer<TKey>;
    FOwnerships: TDictionaryOwnerships;
    FKeys: TKeyCollection;
    FValues: TValueCollection;
    FOnKeyNotify: TCollectionNotifyEvent<TKey>;
    FOnValueNotify: TCollectionNotifyEvent<TValue>;
    function Locate(constref Key: TKey; out Hash: UInt32): PSlot;
    function Find(constref Key: TKey): PSlot; inline;
    procedure Occupy(Slot: PSlot; Hash: UInt32; constref Key: TKey; constref Value: TValue);
    function Vacate(Slot: PSlot; Action: TCollectionNotification): TDictionaryPair;
    procedure Replace(Slot: PSlot; constref Value: TValue);
    function GetCapacity: SizeInt;
    procedure SetCapacity(Value: SizeInt);
    function GetItem(const Key: TKey): TValue;
    procedure SetItem(const Key: TKey; const Value: TValue);
    function GetKeys: TKeyCollection;
    function GetValues: TValueCollection;
  protected
    function DoGetEnumerator: TEnumerator<TDictionaryPair>; override;
    procedure KeyNotify(constref Key: TKey; Action: TCollectionNotification); virtual;
    procedure ValueNotify(constref Value: TValue; Action: TCollectionNotification); virtual;
  public
    constructor Create(ACapacity: SizeInt = 0; const Comparer: IEqualityComparer<TKey> = nil); overload;
    constructor Create(const Comparer: IEqualityComparer<TKey>); overload;
    constructor Create(Source: TEnumerable<TDictionaryPair>); overload;
    destructor Destroy; override;
    procedure Add(constref Key: TKey; constref Value: TValue); overload;
    procedure Add(constref Pair: TDictionaryPair); overload;
    function TryAdd(constref Key: TKey; constref Value: TValue): Boolean;
    procedure AddOrSetValue(constref Key: TKey; constref Value: TValue);
    function TryGetValue(constref Key: TKey; out Value: TValue): Boolean;
    function ContainsKey(constref Key: TKey): Boolean;
    function ContainsValue(constref Value: TValue): Boolean;
    procedure Remove(constref Key: TKey);
    function ExtractPair(constref Key: TKey): TDictionaryPair;
    procedure Clear;
    procedure TrimExcess;
    function GetEnumerator: TPairEnumerator;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property Count: SizeInt read FCount;
    property Items[const Key: TKey]: TValue read GetItem write SetItem; default;
    property Keys: TKeyCollection read GetKeys;
    property Values: TValueCollection read GetValues;
    property OnKeyNotify: TCollectionNotifyEvent<TKey> read FOnKeyNotify write FOnKeyNotify;
    property OnValueNotify: TCollectionNotifyEvent<TValue> read FOnValueNotify write FOnValueNotify;
  end;

  THashMap<TKey, TValue> = class(TDictionary<TKey, TValue>);
  TFastHashMap<TKey, TValue> = class(TDictionary<TKey, TValue>);

  TObjectDictionary<TKey, TValue> = class(TDictionary<TKey, TValue>)
  public
    constructor Create(Ownerships: TDictionaryOwnerships; ACapacity: SizeInt = 0); overload;
    constructor Create(Ownerships: TDictionaryOwnerships; const Comparer: IEqualityComparer<TKey>); overload;
  end;

  TCustomSet<T> = class(TEnumerable<T>)
  protected
    function GetCount: SizeInt; virtual; abstract;
  public
    { These two tell whether the set changed. }
    function Add(constref Item: T): Boolean; virtual; abstract;
    function Remove(constref Item: T): Boolean; virtual; abstract;
    function Contains(constref Item: T): Boolean; virtual; abstract;
    procedure Clear; virtual; abstract;
    { Tells whether all the items were new. }
    function AddRange(constref Source: array of T): Boolean; overload;
    function AddRange(Source: TEnumerable<T>): Boolean; overload;
    procedure UnionWith(Other: TCustomSet<T>);
    procedure IntersectWith(Other: TCustomSet<T>);
    procedure ExceptWith(Other: TCustomSet<T>);
    procedure SymmetricExceptWith(Other: TCustomSet<T>);
    property Count: SizeInt read GetCount;
  end;

  TEmptyRecord = record
  end;

  THashSet<T> = class(TCustomSet<T>)
  private type
    TTable = TDictionary<T, TEmptyRecord>;
  private
    FTable: TTable;
    function GetCapacity: SizeInt;
    procedure SetCapacity(Value: SizeInt);
  protected
    function GetCount: SizeInt; override;
    function DoGetEnumerator: TEnumerator<T>; override;
  public
    constructor Create(const Comparer: IEqualityComparer<T> = nil); overload;
    constructor Create(Source: TEnumerable<T>); overload;
    destructor Destroy; override;
    function Add(constref Item: T): Boolean; override;
    function Remove(constref Item: T): Boolean; override;
    function Contains(constref Item: T): Boolean; override;
    procedure Clear; override;
    function Extract(constref Item: T): T;
    procedure TrimExcess;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
  end;

  { A B+ tree. The items are the keys of its leaves; an inner node has the least item under each of its children.
    A node splits when it is full, and goes only when it is empty. }
  TSortedSet<T> = class(TCustomSet<T>)
  private const
    MostKeys = 128;
  private type
    TNode = class
      Keys: TVector<T>;
      Children: TVector<TNode>;
      destructor Destroy; override;
      function SplitOff: TNode;
      procedure Adopt(Index: SizeInt; Child: TNode);
    end;

    TStep = record
      Node: TNode;
      Next: SizeInt;
    end;

    TEnumerator = class(TEnumerator<T>)
    private
      FPath: TVector<TStep>;
      FCurrent: T;
      procedure Enter(Node: TNode);
    protected
      function DoGetCurrent: T; override;
      function DoMoveNext: Boolean; override;
    end;
  private
    FRoot: TNode;
    FCount: SizeInt;
    FComparer: IComparer<T>;
    function Search(Node: TNode; constref Item: T; out Index: SizeInt): Boolean;
    function AddBelow(Node: TNode; constref Item: T): Boolean;
    function RemoveBelow(Node: TNode; constref Item: T): Boolean;
  protected
    function GetCount: SizeInt; override;
    function DoGetEnumerator: TEnumerator<T>; override;
  public
    constructor Create(const Comparer: IComparer<T> = nil); overload;
    constructor Create(Source: TEnumerable<T>); overload;
    destructor Destroy; override;
    function Add(constref Item: T): Boolean; override;
    function Remove(constref Item: T): Boolean; override;
    function Contains(constref Item: T): Boolean; override;
    procedure Clear; override;
  end;

  TSortedHashSet<T> = class(TSortedSet<T>);
