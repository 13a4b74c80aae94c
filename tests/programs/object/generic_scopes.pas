{ A generic sees the names of the place where it is written, and may be specialised for a record that is still open. }
{$mode delphi}
program GenericScopes;
uses Math;
type
  TBox = record Size: Integer end;
  TBox<T> = class
  type
    TCursor = record Current: T end;
  var
    Cursor: TCursor;
    class var Count: Integer;
    class constructor Create;
    function Put(Item: T): string; overload;
    function Put(Item: Integer; Twice: Boolean): string; overload;
    function Larger(A, B: Integer): Integer;
  end;
  TBox<T, U> = record First: T; Second: U; function Bytes: Integer; end;
  TNode = record Value: Int64; Name: string; Child: TBox<TNode> end;

class constructor TBox<T>.Create; begin Count := SizeOf(T) end;
function TBox<T>.Put(Item: Integer; Twice: Boolean): string; begin Result := 'two' end;
function TBox<T>.Put(Item: T): string; begin Cursor.Current := Item; Result := 'one' end;
function TBox<T>.Larger(A, B: Integer): Integer; begin Result := Max(A, B) end;
function TBox<T, U>.Bytes: Integer; begin Result := SizeOf(Self) end;

var Max: string; Node: TNode; Pair: TBox<Byte, Int64>;
begin
  Node.Value := 7;
  Node.Name := 'root';
  Node.Child := TBox<TNode>.Create;
  WriteLn(Node.Child.Put(Node), ' ', Node.Child.Put(1, True), ' ', Node.Child.Larger(3, 4));
  WriteLn(Node.Child.Cursor.Current.Name, ' ', TBox<TNode>.Count, ' ', TBox<Word>.Count, ' ', Pair.Bytes, ' ', SizeOf(TBox));
end.
