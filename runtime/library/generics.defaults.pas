{ How the generic containers order, compare and hash their items. }
unit Generics.Defaults;
{$mode delphi}{$R-}{$Q-}

interface

uses
  SysUtils;

type
  IComparer<T> = interface
    function Compare(constref Left, Right: T): Integer;
  end;

  IEqualityComparer<T> = interface
    function Equals(constref Left, Right: T): Boolean;
    function GetHashCode(constref Value: T): UInt32;
  end;

  TComparisonFunc<T> = function(constref Left, Right: T): Integer;
  TOnComparison<T> = function(constref Left, Right: T): Integer of object;
  TEqualityComparisonFunc<T> = function(constref Left, Right: T): Boolean;
  TOnEqualityComparison<T> = function(constref Left, Right: T): Boolean of object;
  THasherFunc<T> = function(constref Value: T): UInt32;
  TOnHasher<T> = function(constref Value: T): UInt32 of object;

  { The defaults for a type, which the containers call directly. Each test of the type is settled when it compiles.
    Records, arrays and sets are taken as plain bytes. }
  TNatural<T> = record
  private
    class function IsText: Boolean; static; inline;
    class function IsReal: Boolean; static; inline;
    class function IsOrdinal: Boolean; static; inline;
    class function Ordinal(constref Value: T): Int64; static; inline;
    class function Number(constref Value: T): Double; static; inline;
    class function Text(constref Value: T): TSpan; static; inline;
  public
    class function Compare(constref Left, Right: T): Integer; static; inline;
    class function Equals(constref Left, Right: T): Boolean; static; inline;
    class function GetHashCode(constref Value: T): UInt32; static; inline;
  end;

  TComparer<T> = class(TInterfacedObject, IComparer<T>)
  public
    class function Default: IComparer<T>; static;
    class function Construct(const Comparison: TComparisonFunc<T>): IComparer<T>; overload;
    class function Construct(const Comparison: TOnComparison<T>): IComparer<T>; overload;
    function Compare(constref Left, Right: T): Integer; virtual; abstract;
  end;

  TEqualityComparer<T> = class(TInterfacedObject, IEqualityComparer<T>)
  public
    class function Default: IEqualityComparer<T>; static;
    class function Construct(const Equality: TEqualityComparisonFunc<T>;
      const Hasher: THasherFunc<T>): IEqualityComparer<T>; overload;
    class function Construct(const Equality: TOnEqualityComparison<T>;
      const Hasher: TOnHasher<T>): IEqualityComparer<T>; overload;
    function Equals(constref Left, Right: T): Boolean; reintroduce; virtual; abstract;
    function GetHashCode(constref Value: T): UInt32; reintroduce; virtual; abstract;
  end;

  { These two call a function or a method, and use the defaults where they have neither. }
  TDelegatedComparer<T> = class(TInterfacedObject, IComparer<T>)
  private
    FFunction: TComparisonFunc<T>;
    FMethod: TOnComparison<T>;
  public
    constructor Create(AFunction: TComparisonFunc<T>; AMethod: TOnComparison<T>);
    function Compare(constref Left, Right: T): Integer;
  end;

  TDelegatedEqualityComparer<T> = class(TInterfacedObject, IEqualityComparer<T>)
  private
    FEquality: TEqualityComparisonFunc<T>;
    FHasher: THasherFunc<T>;
    FOnEquality: TOnEqualityComparison<T>;
    FOnHasher: TOnHasher<T>;
  public
    constructor Create(Equality: TEqualityComparisonFunc<T>; Hasher: THasherFunc<T>;
      OnEquality: TOnEqualityComparison<T>; OnHasher: TOnHasher<T>);
    function Equals(constref Left, Right: T): Boolean; reintroduce;
    function GetHashCode(constref Value: T): UInt32; reintroduce;
  end;

  TStringComparer = class(TInterfacedObject, IComparer<string>, IEqualityComparer<string>)
  private
    FIgnoresCase: Boolean;
    function Folded(const Value: string): string;
  public
    class function Ordinal: TStringComparer; virtual;
    function Compare(constref Left, Right: string): Integer;
    function Equals(constref Left, Right: string): Boolean; reintroduce;
    function GetHashCode(constref Value: string): UInt32; reintroduce;
  end;

  TIStringComparer = class(TStringComparer)
  public
    class function Ordinal: TStringComparer; override;
  end;

{ The hash is CRC-32C, as in Free Pascal, so that a dictionary lists its keys in the same order. }
function HashBytes(Bytes: PByte; Count: SizeInt): UInt32;
function HashOrdinal(Value: QWord; Size: SizeInt): UInt32; inline;
function CompareSpans(const Left, Right: TSpan): Integer;

implementation

{$I generics/hashing.inc}
{$I generics/comparers.inc}

end.
