{ Strings and dynamic arrays leave no block of the heap behind, however their routine, statement or holder ends. }
{$mode objfpc}{$H+}{$modeswitch arrayoperators}
program HeapAfterEveryExit;
type
  TRow = array of string;
  TNode = record Name: string; Children: array of TNode; Pair: array[0..1] of string end;
  PNode = ^TNode;
  TBox = object Node: TNode; constructor Init; destructor Done; virtual; end;
  TOwner = class Node: TNode; Wide: UnicodeString end;

constructor TBox.Init; begin Node.Name := StringOfChar('b', 3) end;
destructor TBox.Done; begin end;

function Fresh(N: Integer): string;
begin Str(N, Result); Result := 'text ' + Result end;

function Leaf(N: Integer): TNode;
begin Result.Name := Fresh(N); Result.Pair[1] := Fresh(N + 1) end;

function Row(N: Integer): TRow;
begin Result := [Fresh(N), Fresh(N + 1)] end;

procedure Jumps;
label Done;
var Text: string; Index: Integer;
begin
  for Index := 1 to 5 do
  begin
    Text := Text + Fresh(Index);
    if Fresh(Index) = 'text 1' then Continue;
    if (Index > 2) and (Row(Index)[0] <> '') then Break;
  end;
  for Text in Row(1) do
    if Text <> '' then goto Done;
Done:
  while Fresh(1) + Text <> '' do
    case Fresh(Index) of
      'text 3': Exit;
    end;
end;

procedure Change(Text: string; Node: TNode; Items: array of string; out Made: TRow; var Kept: string);
begin
  Text[1] := 'T';
  Node.Name := Text;
  Items[0] := Node.Name + '!';
  Made := [Items[0]];
  Kept := Kept + Text;
end;

procedure Parameters;
var Made: TRow; Kept: string;
begin
  Made := Row(1);
  Kept := Fresh(1);
  Change(Kept, Leaf(2), [Fresh(3), Kept], Made, Kept);
  Change(Fresh(4), Leaf(5), Row(6), Made, Kept);
end;

procedure Aggregates;
var Root: TNode; Grid: array of array of TNode;
begin
  Root := Leaf(1);
  Root.Children := [Leaf(2), Leaf(3)];
  Root.Children[0].Children := [Leaf(4)];
  Root := Root;
  Root := Root.Children[0];
  SetLength(Grid, 3, 2);
  Grid[2, 1] := Root;
  Grid := Grid + Copy(Grid, 1, 2) + Grid;
  Insert(Grid[2], Grid, 0);
  Delete(Grid, 1, 3);
  SetLength(Grid, 1, 1);
  Root := Default(TNode);
end;

procedure Holders;
var Node: PNode; Box: ^TBox; Owner: TOwner;
begin
  New(Node); Node^ := Leaf(1); Dispose(Node);
  Node := GetMem(SizeOf(TNode)); Initialize(Node^); Node^.Name := Fresh(2); Finalize(Node^); FreeMem(Node);
  New(Box, Init); Dispose(Box, Done);
  Owner := TOwner.Create; Owner.Node := Leaf(3); Owner.Wide := UnicodeString(Fresh(4)) + 'w'; Owner.Free;
end;

procedure Temporaries;
var Index, Total: Integer; Chars: PChar; Short: ShortString;
begin
  Total := 0;
  for Index := Length(Fresh(1)) downto Length(Row(1)) do
  begin
    Chars := PChar(Fresh(Index) + '!');
    with Leaf(Index) do Inc(Total, Length(Name) + Ord(Chars^));
    Short := Copy(Fresh(Index), 2, 3);
    Row(Index);
    Leaf(Index);
  end;
end;

procedure Captured;
var Text: string;
  procedure Inner(Depth: Integer; Own: TRow);
  begin
    Text := Text + Own[0];
    if Depth > 0 then Inner(Depth - 1, Row(Depth));
  end;
begin Inner(3, Row(0)) end;

procedure Measure(const Name: ShortString; Action: TProcedure);
var Before: PtrUInt;
begin
  Before := GetFPCHeapStatus.CurrHeapUsed;
  Action;
  WriteLn(Name, ': bytes left ', GetFPCHeapStatus.CurrHeapUsed - Before);
end;

begin
  Measure('jumps', @Jumps);
  Measure('parameters', @Parameters);
  Measure('aggregates', @Aggregates);
  Measure('holders', @Holders);
  Measure('temporaries', @Temporaries);
  Measure('captured', @Captured);
end.
