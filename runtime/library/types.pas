{ Common array types, points and rectangles. }
unit Types;
{$mode objfpc}{$H+}{$R-}{$Q-}{$modeswitch advancedrecords}

interface

type
  DWORD = LongWord;
  LargeInt = Int64;
  LargeUInt = QWord;
  TBooleanDynArray = array of Boolean;
  TByteDynArray = array of Byte;
  TShortIntDynArray = array of ShortInt;
  TWordDynArray = array of Word;
  TSmallIntDynArray = array of SmallInt;
  TIntegerDynArray = array of Integer;
  TCardinalDynArray = array of Cardinal;
  TLongWordDynArray = array of LongWord;
  TInt64DynArray = array of Int64;
  TQWordDynArray = array of QWord;
  TSingleDynArray = array of Single;
  TDoubleDynArray = array of Double;
  TExtendedDynArray = array of Extended;
  TCurrencyDynArray = array of Currency;
  TPointerDynArray = array of Pointer;
  TObjectDynArray = array of TObject;
  TStringDynArray = array of AnsiString;
  TWideStringDynArray = array of WideString;
  TDirection = (FromBeginning, FromEnd);
  TDuplicates = (dupIgnore, dupAccept, dupError);
  TValueRelationship = -1..1;

  TSize = record
    cx, cy: LongInt;
  end;

  TPoint = record
    X, Y: LongInt;
    constructor Create(AX, AY: LongInt);
    class function Zero: TPoint; static;
    function Add(const Other: TPoint): TPoint;
    function Subtract(const Other: TPoint): TPoint;
    function Distance(const Other: TPoint): Double;
    function IsZero: Boolean;
    procedure Offset(DX, DY: LongInt);
    class operator =(const A, B: TPoint): Boolean;
    class operator <>(const A, B: TPoint): Boolean;
    class operator +(const A, B: TPoint): TPoint;
    class operator -(const A, B: TPoint): TPoint;
  end;
  PPoint = ^TPoint;

  TPointF = record
    X, Y: Single;
    function Length: Single;
    function Distance(const Other: TPointF): Single;
    function DotProduct(const Other: TPointF): Single;
    class operator +(const A, B: TPointF): TPointF;
    class operator -(const A, B: TPointF): TPointF;
    class operator *(const A: TPointF; Factor: Single): TPointF;
  end;

  { Right and Bottom lie just outside. }
  TRect = record
    constructor Create(ALeft, ATop, ARight, ABottom: LongInt);
    function Width: LongInt;
    function Height: LongInt;
    function IsEmpty: Boolean;
    function Contains(const Inner: TPoint): Boolean;
    function IntersectsWith(const Other: TRect): Boolean;
    function CenterPoint: TPoint;
    procedure Offset(DX, DY: LongInt);
    procedure Inflate(DX, DY: LongInt);
    class operator =(const A, B: TRect): Boolean;
    case LongInt of
      0: (Left, Top, Right, Bottom: LongInt);
      1: (TopLeft, BottomRight: TPoint);
  end;
  PRect = ^TRect;

const
  LessThanValue = -1;
  EqualsValue = 0;
  GreaterThanValue = 1;

function Point(X, Y: LongInt): TPoint;
function PointF(X, Y: Single): TPointF;
function Size(Width, Height: LongInt): TSize;
function Rect(Left, Top, Right, Bottom: LongInt): TRect;
function Bounds(Left, Top, Width, Height: LongInt): TRect;
function EqualRect(const A, B: TRect): Boolean;
function PtInRect(const Area: TRect; const Inner: TPoint): Boolean;
function IsRectEmpty(const Area: TRect): Boolean;
function CenterPoint(const Area: TRect): TPoint;
function OffsetRect(var Area: TRect; DX, DY: LongInt): Boolean;
function InflateRect(var Area: TRect; DX, DY: LongInt): Boolean;
function IntersectRect(var Area: TRect; const A, B: TRect): Boolean;
function UnionRect(var Area: TRect; const A, B: TRect): Boolean;

implementation

function Point(X, Y: LongInt): TPoint;
begin
  Result.X := X;
  Result.Y := Y;
end;

function PointF(X, Y: Single): TPointF;
begin
  Result.X := X;
  Result.Y := Y;
end;

function Size(Width, Height: LongInt): TSize;
begin
  Result.cx := Width;
  Result.cy := Height;
end;

function Rect(Left, Top, Right, Bottom: LongInt): TRect;
begin
  Result.TopLeft := Point(Left, Top);
  Result.BottomRight := Point(Right, Bottom);
end;

function Bounds(Left, Top, Width, Height: LongInt): TRect;
begin
  Result := Rect(Left, Top, Left + Width, Top + Height);
end;

function EqualRect(const A, B: TRect): Boolean;
begin
  Result := A = B;
end;

function PtInRect(const Area: TRect; const Inner: TPoint): Boolean;
begin
  Result := Area.Contains(Inner);
end;

function IsRectEmpty(const Area: TRect): Boolean;
begin
  Result := Area.IsEmpty;
end;

function CenterPoint(const Area: TRect): TPoint;
begin
  Result := Area.CenterPoint;
end;

function OffsetRect(var Area: TRect; DX, DY: LongInt): Boolean;
begin
  Area.Offset(DX, DY);
  Result := True;
end;

function InflateRect(var Area: TRect; DX, DY: LongInt): Boolean;
begin
  Area.Inflate(DX, DY);
  Result := True;
end;

function Choose(A, B: LongInt; TakesLarger: Boolean): LongInt;
begin
  Result := A + (B - A) * Ord((B > A) = TakesLarger);
end;

{ The overlap of two rectangles, or else the least one that holds both. An empty result is all zeros. }
function Combine(out Area: TRect; A, B: TRect; IsOverlap: Boolean): Boolean;
begin
  Area := Rect(Choose(A.Left, B.Left, IsOverlap), Choose(A.Top, B.Top, IsOverlap),
    Choose(A.Right, B.Right, not IsOverlap), Choose(A.Bottom, B.Bottom, not IsOverlap));
  Result := not Area.IsEmpty;
  if not Result then
    Area := Default(TRect);
end;

function IntersectRect(var Area: TRect; const A, B: TRect): Boolean;
begin
  Result := Combine(Area, A, B, True);
end;

function UnionRect(var Area: TRect; const A, B: TRect): Boolean;
begin
  Result := Combine(Area, A, B, False);
end;

constructor TPoint.Create(AX, AY: LongInt);
begin
  Self := Point(AX, AY);
end;

class function TPoint.Zero: TPoint;
begin
  Result := Point(0, 0);
end;

function TPoint.Add(const Other: TPoint): TPoint;
begin
  Result := Self + Other;
end;

function TPoint.Subtract(const Other: TPoint): TPoint;
begin
  Result := Self - Other;
end;

function TPoint.Distance(const Other: TPoint): Double;
begin
  Result := Sqrt(Sqr((X - Other.X) / 1) + Sqr((Y - Other.Y) / 1));
end;

function TPoint.IsZero: Boolean;
begin
  Result := Self = Zero;
end;

procedure TPoint.Offset(DX, DY: LongInt);
begin
  Self := Self + Point(DX, DY);
end;

class operator TPoint.=(const A, B: TPoint): Boolean;
begin
  Result := (A.X = B.X) and (A.Y = B.Y);
end;

class operator TPoint.<>(const A, B: TPoint): Boolean;
begin
  Result := not (A = B);
end;

class operator TPoint.+(const A, B: TPoint): TPoint;
begin
  Result := Point(A.X + B.X, A.Y + B.Y);
end;

class operator TPoint.-(const A, B: TPoint): TPoint;
begin
  Result := Point(A.X - B.X, A.Y - B.Y);
end;

function TPointF.Length: Single;
begin
  Result := Sqrt(DotProduct(Self));
end;

function TPointF.Distance(const Other: TPointF): Single;
begin
  Result := (Self - Other).Length;
end;

function TPointF.DotProduct(const Other: TPointF): Single;
begin
  Result := X * Other.X + Y * Other.Y;
end;

class operator TPointF.+(const A, B: TPointF): TPointF;
begin
  Result := PointF(A.X + B.X, A.Y + B.Y);
end;

class operator TPointF.-(const A, B: TPointF): TPointF;
begin
  Result := PointF(A.X - B.X, A.Y - B.Y);
end;

class operator TPointF.*(const A: TPointF; Factor: Single): TPointF;
begin
  Result := PointF(A.X * Factor, A.Y * Factor);
end;

constructor TRect.Create(ALeft, ATop, ARight, ABottom: LongInt);
begin
  Self := Rect(ALeft, ATop, ARight, ABottom);
end;

function TRect.Width: LongInt;
begin
  Result := Right - Left;
end;

function TRect.Height: LongInt;
begin
  Result := Bottom - Top;
end;

function TRect.IsEmpty: Boolean;
begin
  Result := (Width <= 0) or (Height <= 0);
end;

function TRect.Contains(const Inner: TPoint): Boolean;
begin
  Result := (Inner.X >= Left) and (Inner.X < Right) and (Inner.Y >= Top) and (Inner.Y < Bottom);
end;

function TRect.IntersectsWith(const Other: TRect): Boolean;
var
  Overlap: TRect;
begin
  Result := Combine(Overlap, Self, Other, True);
end;

function TRect.CenterPoint: TPoint;
begin
  Result := Point(Left + Width div 2, Top + Height div 2);
end;

procedure TRect.Offset(DX, DY: LongInt);
begin
  TopLeft.Offset(DX, DY);
  BottomRight.Offset(DX, DY);
end;

procedure TRect.Inflate(DX, DY: LongInt);
begin
  TopLeft.Offset(-DX, -DY);
  BottomRight.Offset(DX, DY);
end;

class operator TRect.=(const A, B: TRect): Boolean;
begin
  Result := (A.TopLeft = B.TopLeft) and (A.BottomRight = B.BottomRight);
end;

end.
