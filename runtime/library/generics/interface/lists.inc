{ Arrays, lists, queues and stacks. }

type
  TCollectionNotification = (cnAdded, cnRemoved, cnExtracted);
  TCollectionNotifyEvent<T> = procedure(Sender: TObject; constref Item: T; Action: TCollectionNotification) of object;

  TBinarySearchResult = record
    FoundIndex, CandidateIndex: SizeInt;
    CompareResult: SizeInt;
  end;

  TArrayHelper<T> = class
  private
    class function Order(constref Left, Right: T; const Comparer: IComparer<T>): Integer; static; inline;
  public
    class procedure Sort(var Values: array of T); overload; static;
    class procedure Sort(var Values: array of T; const Comparer: IComparer<T>); overload; static;
    class procedure Sort(var Values: array of T; const Comparer: IComparer<T>; Index, Count: SizeInt); overload; static;
    { FoundIndex is -1 if there is no such item. }
    class function BinarySearch(const Values: array of T; constref Item: T;
      out FoundIndex: SizeInt): Boolean; overload; static;
    class function BinarySearch(const Values: array of T; constref Item: T; out FoundIndex: SizeInt;
      const Comparer: IComparer<T>): Boolean; overload; static;
    class function BinarySearch(const Values: array of T; constref Item: T; out FoundIndex: SizeInt;
      const Comparer: IComparer<T>; Index, Count: SizeInt): Boolean; overload; static;
    class function BinarySearch(const Values: array of T; constref Item: T; out Outcome: TBinarySearchResult;
      const Comparer: IComparer<T>; Index, Count: SizeInt): Boolean; overload; static;
  end;

  TEnumerator<T> = class abstract
  protected
    function DoGetCurrent: T; virtual; abstract;
    function DoMoveNext: Boolean; virtual; abstract;
  public
    function MoveNext: Boolean;
    property Current: T read DoGetCurrent;
  end;

  TEnumerable<T> = class abstract
  protected
    function DoGetEnumerator: TEnumerator<T>; virtual; abstract;
  public
    function GetEnumerator: TEnumerator<T>;
    function ToArray: TArray<T>; virtual;
  end;

  { What lists, queues and stacks have in common: telling of each item that comes or goes. }
  TNotifier<T> = class(TEnumerable<T>)
  private
    FOnNotify: TCollectionNotifyEvent<T>;
    FOwnsObjects: Boolean;
  protected
    procedure Notify(constref Item: T; Action: TCollectionNotification); virtual;
  public
    property OnNotify: TCollectionNotifyEvent<T> read FOnNotify write FOnNotify;
  end;

  TCustomList<T> = class(TNotifier<T>)
  public type
    TItems = TVector<T>;

    TEnumerator = class(TEnumerator<T>)
    private
      FItems: ^TItems;
      FIndex: SizeInt;
      function GetCurrent: T; inline;
    protected
      function DoGetCurrent: T; override;
      function DoMoveNext: Boolean; override;
    public
      function MoveNext: Boolean; inline;
      property Current: T read GetCurrent;
    end;
  private
    FItems: TItems;
    function GetCapacity: SizeInt;
    procedure SetCapacity(Value: SizeInt);
    procedure CheckIndex(Index: SizeInt); inline;
    function Take(Index: SizeInt; Action: TCollectionNotification): T;
    procedure Discard(Index, Size: SizeInt);
  protected
    function DoGetEnumerator: TEnumerator<T>; override;
  public
    destructor Destroy; override;
    procedure Clear;
    function GetEnumerator: TEnumerator;
    function ToArray: TArray<T>; override;
    procedure TrimExcess;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property Count: SizeInt read FItems.Count;
  end;

  TList<T> = class(TCustomList<T>)
  private
    FComparer: IComparer<T>;
    function GetItem(Index: SizeInt): T; inline;
    procedure SetItem(Index: SizeInt; const Item: T);
    procedure SetCount(Value: SizeInt);
    function Matches(Index: SizeInt; constref Item: T): Boolean; inline;
  public
    constructor Create; overload;
    constructor Create(const Comparer: IComparer<T>); overload;
    constructor Create(Source: TEnumerable<T>); overload;
    function Add(constref Item: T): SizeInt; virtual;
    procedure AddRange(constref Source: array of T); overload;
    procedure AddRange(Source: TEnumerable<T>); overload;
    procedure Insert(Index: SizeInt; constref Item: T); virtual;
    procedure InsertRange(Index: SizeInt; constref Source: array of T); overload;
    procedure InsertRange(Index: SizeInt; Source: TEnumerable<T>); overload;
    function Remove(constref Item: T): SizeInt;
    procedure Delete(Index: SizeInt);
    procedure DeleteRange(Index, Size: SizeInt);
    function ExtractIndex(Index: SizeInt): T;
    function Extract(constref Item: T): T;
    procedure Exchange(Index1, Index2: SizeInt);
    procedure Move(Index, NewIndex: SizeInt);
    function First: T;
    function Last: T;
    function Contains(constref Item: T): Boolean;
    function IndexOf(constref Item: T): SizeInt;
    function LastIndexOf(constref Item: T): SizeInt;
    procedure Reverse;
    procedure Sort; overload;
    procedure Sort(const Comparer: IComparer<T>); overload;
    function BinarySearch(constref Item: T; out Index: SizeInt): Boolean; overload;
    function BinarySearch(constref Item: T; out Index: SizeInt; const Comparer: IComparer<T>): Boolean; overload;
    property Count: SizeInt read FItems.Count write SetCount;
    property Items[Index: SizeInt]: T read GetItem write SetItem; default;
  end;

  TSortedList<T> = class(TList<T>)
  private
    FDuplicates: TDuplicates;
  public
    function Add(constref Item: T): SizeInt; override;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
  end;

  TStack<T> = class(TCustomList<T>)
  public
    constructor Create; overload;
    constructor Create(Source: TEnumerable<T>); overload;
    procedure Push(constref Item: T); inline;
    function Pop: T;
    function Extract: T;
    function Peek: T;
  end;

  TQueue<T> = class(TNotifier<T>)
  public type
    TItems = TRing<T>;

    TEnumerator = class(TEnumerator<T>)
    private
      FItems: ^TItems;
      FIndex: SizeInt;
    protected
      function DoGetCurrent: T; override;
      function DoMoveNext: Boolean; override;
    end;
  private
    FItems: TItems;
    function Take(Action: TCollectionNotification): T; inline;
    function GetCapacity: SizeInt;
    procedure SetCapacity(Value: SizeInt);
  protected
    function DoGetEnumerator: TEnumerator<T>; override;
  public
    constructor Create; overload;
    constructor Create(Source: TEnumerable<T>); overload;
    destructor Destroy; override;
    procedure Enqueue(constref Item: T);
    function Dequeue: T;
    function Extract: T;
    function Peek: T;
    procedure Clear;
    procedure TrimExcess;
    property Capacity: SizeInt read GetCapacity write SetCapacity;
    property Count: SizeInt read FItems.Count;
  end;

  TObjectList<T: class> = class(TList<T>)
  public
    constructor Create(AOwnsObjects: Boolean = True); overload;
    constructor Create(const Comparer: IComparer<T>; AOwnsObjects: Boolean = True); overload;
    constructor Create(Source: TEnumerable<T>; AOwnsObjects: Boolean = True); overload;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;

  TObjectStack<T: class> = class(TStack<T>)
  public
    constructor Create(AOwnsObjects: Boolean = True);
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;

  TObjectQueue<T: class> = class(TQueue<T>)
  public
    constructor Create(AOwnsObjects: Boolean = True);
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;
