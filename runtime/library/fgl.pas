{ Free Pascal's older generic containers: lists, and maps that are lists of keys. They compare with = and <. }
unit fgl;
{$mode delphi}{$R-}{$Q-}

interface

uses
  SysUtils, Types, ListSupport;

type
  EListError = SysUtils.EListError;

  TFPGListEnumerator<T> = class
  private type
    TItems = TVector<T>;
  private
    FItems: ^TItems;
    FNext: SizeInt;
    function GetCurrent: T; inline;
  public
    function MoveNext: Boolean; inline;
    property Current: T read GetCurrent;
  end;

  TFPGList<T> = class
  public type
    TCompareFunc = function(const Item1, Item2: T): Integer;
    TTypeList = array[0..MaxInt div 1024] of T;
    PTypeList = ^TTypeList;
  private type
    TOrder = record
      Compare: TCompareFunc;
    end;
  private
    FItems: TVector<T>;
    FFreeObjects: Boolean;
    procedure CheckIndex(Index: Integer); inline;
    procedure FreeOwned(Index: Integer); inline;
    function GetCount: Integer; inline;
    procedure SetCount(Value: Integer);
    function GetCapacity: Integer;
    procedure SetCapacity(Value: Integer);
    function GetFirst: T;
    function GetLast: T;
    procedure SetFirst(const Item: T);
    procedure SetLast(const Item: T);
    function GetList: PTypeList;
  protected
    function Get(Index: Integer): T; inline;
    procedure Put(Index: Integer; const Item: T); inline;
  public
    destructor Destroy; override;
    function Add(const Item: T): Integer; inline;
    procedure AddList(Source: TFPGList<T>);
    procedure Assign(Source: TFPGList<T>);
    procedure Clear;
    procedure Delete(Index: Integer);
    procedure DeleteRange(IndexFrom, IndexTo: Integer);
    procedure Exchange(Index1, Index2: Integer);
    function Extract(const Item: T): T;
    function GetEnumerator: TFPGListEnumerator<T>;
    function IndexOf(const Item: T): Integer;
    procedure Insert(Index: Integer; const Item: T);
    procedure Move(CurIndex, NewIndex: Integer);
    function Remove(const Item: T): Integer;
    procedure Sort(Compare: TCompareFunc);
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount write SetCount;
    property First: T read GetFirst write SetFirst;
    property Last: T read GetLast write SetLast;
    property Items[Index: Integer]: T read Get write Put; default;
    property List: PTypeList read GetList;
  end;

  TFPGObjectList<T: class> = class(TFPGList<T>)
  public
    constructor Create(AFreeObjects: Boolean = True);
    property FreeObjects: Boolean read FFreeObjects write FFreeObjects;
  end;

  TFPGInterfacedObjectList<T> = class(TFPGList<T>);

  { Looking a key up takes linear time unless the map is Sorted. }
  TFPGMap<TKey, TData> = class
  public type
    TKeyCompareFunc = function(const Key1, Key2: TKey): Integer;
    TDataCompareFunc = function(const Data1, Data2: TData): Integer;
  private type
    TEntry = record
      Key: TKey;
      Data: TData;
    end;
  private
    FEntries: TVector<TEntry>;
    FSorted, FFreeObjects: Boolean;
    FDuplicates: TDuplicates;
    FOnKeyCompare: TKeyCompareFunc;
    FOnDataCompare: TDataCompareFunc;
    procedure CheckIndex(Index: Integer); inline;
    procedure CheckUnsorted;
    procedure FreeOwned(Index: Integer); inline;
    function CompareKeys(const Key1, Key2: TKey): Integer; inline;
    function GetCount: Integer; inline;
    function GetCapacity: Integer;
    procedure SetCapacity(Value: Integer);
    function GetKey(Index: Integer): TKey;
    procedure PutKey(Index: Integer; const Key: TKey);
    function GetData(Index: Integer): TData;
    procedure PutData(Index: Integer; const Value: TData);
    function GetKeyData(const Key: TKey): TData;
    procedure SetSorted(Value: Boolean);
  public
    destructor Destroy; override;
    function Compare(const Left, Right: TEntry): Integer; inline;
    function Add(const Key: TKey): Integer; overload;
    function Add(const Key: TKey; const Value: TData): Integer; overload;
    procedure AddOrSetData(const Key: TKey; const Value: TData);
    procedure Clear;
    procedure Delete(Index: Integer);
    function Find(const Key: TKey; out Index: Integer): Boolean;
    function IndexOf(const Key: TKey): Integer;
    function IndexOfData(const Value: TData): Integer;
    procedure InsertKeyData(Index: Integer; const Key: TKey; const Value: TData);
    function Remove(const Key: TKey): Integer;
    procedure Sort;
    function TryGetData(const Key: TKey; out Value: TData): Boolean;
    property Capacity: Integer read GetCapacity write SetCapacity;
    property Count: Integer read GetCount;
    property Data[Index: Integer]: TData read GetData write PutData;
    property Duplicates: TDuplicates read FDuplicates write FDuplicates;
    property KeyData[const Key: TKey]: TData read GetKeyData write AddOrSetData; default;
    property Keys[Index: Integer]: TKey read GetKey write PutKey;
    property OnCompare: TKeyCompareFunc read FOnKeyCompare write FOnKeyCompare;
    property OnDataCompare: TDataCompareFunc read FOnDataCompare write FOnDataCompare;
    property OnKeyCompare: TKeyCompareFunc read FOnKeyCompare write FOnKeyCompare;
    property Sorted: Boolean read FSorted write SetSorted;
  end;

  TFPGMapObject<TKey; TData: class> = class(TFPGMap<TKey, TData>)
  public
    constructor Create(AFreeObjects: Boolean = True);
  end;

  TFPGMapInterfacedObjectData<TKey, TData> = class(TFPGMap<TKey, TData>);

implementation

{$I fgl/lists.inc}
{$I fgl/maps.inc}

end.
