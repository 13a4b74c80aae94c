{ Lists of objects, stacks, queues, and hash tables with strings for keys. }
unit Contnrs;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils, Classes, Generics.Defaults, Generics.Collections, ListSupport;

type
  EDuplicate = class(Exception);
  EKeyNotFound = class(Exception);

  TObjectList = class(Classes.TList)
  private
    FOwnsObjects: Boolean;
  protected
    procedure Notify(Ptr: Pointer; Action: TListNotification); override;
    function GetItem(Index: Integer): TObject; inline;
    procedure SetItem(Index: Integer; Item: TObject);
  public
    constructor Create(FreeObjects: Boolean = True);
    function Extract(Item: TObject): TObject;
    function FindInstanceOf(Kind: TClass; IsExact: Boolean = True; Start: Integer = 0): Integer;
    function First: TObject;
    function Last: TObject;
    property Items[Index: Integer]: TObject read GetItem write SetItem; default;
    property OwnsObjects: Boolean read FOwnsObjects write FOwnsObjects;
  end;

  TFPObjectList = class(TObjectList);

  TClassList = class(Classes.TList)
  private
    function GetItem(Index: Integer): TClass;
    procedure SetItem(Index: Integer; Item: TClass);
  public
    property Items[Index: Integer]: TClass read GetItem write SetItem; default;
  end;

  { Pop and Peek give nil if there is no item. }
  TOrderedList = class
  private
    FItems: specialize TRing<Pointer>;
  protected
    function PeekItem: Pointer; virtual; abstract;
    function PopItem: Pointer; virtual; abstract;
  public
    function AtLeast(ACount: Integer): Boolean;
    function Count: Integer;
    function Push(Item: Pointer): Pointer;
    function Pop: Pointer;
    function Peek: Pointer;
  end;

  TStack = class(TOrderedList)
  protected
    function PeekItem: Pointer; override;
    function PopItem: Pointer; override;
  end;

  TQueue = class(TOrderedList)
  protected
    function PeekItem: Pointer; override;
    function PopItem: Pointer; override;
  end;

  TObjectStack = class(TStack)
    function Push(Item: TObject): TObject;
    function Pop: TObject;
    function Peek: TObject;
  end;

  TObjectQueue = class(TQueue)
    function Push(Item: TObject): TObject;
    function Pop: TObject;
    function Peek: TObject;
  end;

  { A list whose items have names. Of equal names, the newest is found. }
  generic TNamedList<T> = class
  private type
    TEntry = record
      Name: string;
      Item: T;
      Hash: UInt32;
      Next: Integer;
    end;
  private
    FEntries: specialize TVector<TEntry>;
    { Each bucket starts a chain through the entries. Links count from 1, and 0 ends a chain. }
    FBuckets: array of Integer;
    FOwnsObjects: Boolean;
    procedure Link(Index: Integer); inline;
    procedure Rehash(Size: SizeInt);
    function GetCount: Integer;
    function GetItem(Index: Integer): T;
    procedure SetItem(Index: Integer; Item: T);
  public
    destructor Destroy; override;
    function Add(const Name: string; Item: T): Integer;
    procedure Clear;
    procedure Delete(Index: Integer);
    function Find(const Name: string): T;
    function FindIndexOf(const Name: string): Integer;
    function IndexOf(Item: T): Integer;
    function NameOfIndex(Index: Integer): ShortString;
    function Remove(Item: T): Integer;
    property Count: Integer read GetCount;
    property Items[Index: Integer]: T read GetItem write SetItem; default;
  end;

  TFPHashList = class(specialize TNamedList<Pointer>);

  TFPHashObjectList = class(specialize TNamedList<TObject>)
    constructor Create(FreeObjects: Boolean = True);
  end;

  THTCustomNode = class
  private
    FKey: string;
  public
    property Key: string read FKey;
  end;

  generic THashNode<T> = class(THTCustomNode)
  public
    Data: T;
  end;
  THTDataNode = specialize THashNode<Pointer>;
  THTStringNode = specialize THashNode<string>;
  THTObjectNode = specialize THashNode<TObject>;

  { A key that is absent reads as nil or the empty string. }
  generic THashTable<T> = class
  public type
    TNode = specialize THashNode<T>;
    TIteratorMethod = procedure(Item: T; const Key: string; var Continue: Boolean) of object;
  private
    FNodes: specialize TObjectDictionary<string, TNode>;
    FOwnsObjects: Boolean;
    procedure FreeOwned(Sender: TObject; constref Node: TNode; Action: TCollectionNotification);
    function GetCount: LongWord;
    function GetData(const Key: string): T;
    procedure SetData(const Key: string; const Item: T);
  public
    constructor Create;
    destructor Destroy; override;
    procedure Add(const Key: string; const Item: T);
    procedure Clear;
    procedure Delete(const Key: string);
    function Find(const Key: string): THTCustomNode;
    function IsEmpty: Boolean;
    { Gives the node at which the method asked to stop, or nil. }
    function Iterate(Method: TIteratorMethod): TNode;
    property Count: LongWord read GetCount;
    property Items[const Key: string]: T read GetData write SetData; default;
  end;

  TFPDataHashTable = class(specialize THashTable<Pointer>);
  TFPStringHashTable = class(specialize THashTable<string>);

  TFPObjectHashTable = class(specialize THashTable<TObject>)
    constructor Create(AOwnsObjects: Boolean = True);
  end;

implementation

{$I contnrs/lists.inc}
{$I contnrs/tables.inc}

end.
