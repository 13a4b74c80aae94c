{ Objects that can be assigned, and objects that own others. }

type
  TPersistent = class
  protected
    procedure AssignTo(Dest: TPersistent); virtual;
    function GetOwner: TPersistent; virtual;
  public
    procedure Assign(Source: TPersistent); virtual;
  end;
  TPersistentClass = class of TPersistent;

  { Its interfaces count no references. }
  TInterfacedPersistent = class(TPersistent, IInterface)
  protected
    function _AddRef: LongInt;
    function _Release: LongInt;
  public
    function QueryInterface(constref IID: TGUID; out Obj): LongInt; virtual;
  end;

  TCollection = class;

  TCollectionItem = class(TPersistent)
  private
    FCollection: TCollection;
    FID: Integer;
    function GetIndex: Integer;
  protected
    function GetOwner: TPersistent; override;
    function GetDisplayName: string; virtual;
    procedure SetCollection(Value: TCollection); virtual;
    procedure SetIndex(Value: Integer); virtual;
  public
    constructor Create(ACollection: TCollection); virtual;
    destructor Destroy; override;
    property Collection: TCollection read FCollection write SetCollection;
    property DisplayName: string read GetDisplayName;
    property ID: Integer read FID;
    property Index: Integer read GetIndex write SetIndex;
  end;
  TCollectionItemClass = class of TCollectionItem;
  TCollectionSortCompare = function(Item1, Item2: TCollectionItem): Integer;

  TCollectionEnumerator = class(TFPListEnumerator)
    function GetCurrent: TCollectionItem;
    property Current: TCollectionItem read GetCurrent;
  end;

  TCollection = class(TPersistent)
  private
    FItemClass: TCollectionItemClass;
    FItems: TFPList;
    FNextID: Integer;
    function GetCount: Integer;
  protected
    function GetItem(Index: Integer): TCollectionItem;
    procedure SetItem(Index: Integer; Value: TCollectionItem);
  public
    constructor Create(AItemClass: TCollectionItemClass);
    destructor Destroy; override;
    function Add: TCollectionItem;
    procedure Assign(Source: TPersistent); override;
    procedure Clear;
    procedure Delete(Index: Integer);
    function GetEnumerator: TCollectionEnumerator;
    function Insert(Index: Integer): TCollectionItem;
    function FindItemID(ID: Integer): TCollectionItem;
    function Owner: TPersistent;
    procedure Sort(Compare: TCollectionSortCompare);
    property Count: Integer read GetCount;
    property ItemClass: TCollectionItemClass read FItemClass;
    property Items[Index: Integer]: TCollectionItem read GetItem write SetItem;
  end;

  TOwnedCollection = class(TCollection)
  private
    FOwner: TPersistent;
  protected
    function GetOwner: TPersistent; override;
  public
    constructor Create(AOwner: TPersistent; AItemClass: TCollectionItemClass);
  end;

  TOperation = (opInsert, opRemove);
  TComponentName = string;
  TComponent = class;

  TComponentEnumerator = class(TFPListEnumerator)
    function GetCurrent: TComponent;
    property Current: TComponent read GetCurrent;
  end;

  TComponent = class(TInterfacedPersistent)
  private
    FOwner: TComponent;
    FComponents: TFPList;
    FName: string;
    FTag: PtrInt;
    function GetComponent(Index: Integer): TComponent;
    function GetComponentCount: Integer;
  protected
    function GetOwner: TPersistent; override;
    procedure Notification(AComponent: TComponent; Operation: TOperation); virtual;
  public
    constructor Create(AOwner: TComponent); virtual;
    destructor Destroy; override;
    function FindComponent(const AName: string): TComponent;
    function GetEnumerator: TComponentEnumerator;
    procedure InsertComponent(AComponent: TComponent);
    procedure RemoveComponent(AComponent: TComponent);
    property ComponentCount: Integer read GetComponentCount;
    property Components[Index: Integer]: TComponent read GetComponent;
    property Name: string read FName write FName;
    property Owner: TComponent read FOwner;
    property Tag: PtrInt read FTag write FTag;
  end;
  TComponentClass = class of TComponent;
