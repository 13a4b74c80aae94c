{ Exceptions cross frames that hold strings, arrays and interfaces, and leave no block of the heap behind. }
{$mode objfpc}{$H+}{$modeswitch arrayoperators}
program HeapAfterExceptions;
uses SysUtils;
type
  TRow = array of string;
  THolder = record Name: string; Row: TRow; Item: IUnknown end;
  TFragile = class(TInterfacedObject)
    Held: THolder;
    constructor Create(Breaks: Boolean);
  end;

function Fresh(N: Integer): string;
begin Result := 'text ' + IntToStr(N) end;

function Filled(N: Integer): THolder;
begin
  Result.Name := Fresh(N);
  Result.Row := [Fresh(N), Fresh(N + 1)];
  Result.Item := TInterfacedObject.Create;
end;

constructor TFragile.Create(Breaks: Boolean);
begin
  Held := Filled(1);
  if Breaks then raise Exception.Create(Fresh(2));
end;

function Descend(Depth: Integer; Text: string; Row: TRow): string;
var Holder: THolder; Item: IUnknown;
begin
  Holder := Filled(Depth);
  Result := Text + Holder.Name;
  Item := TFragile.Create(Depth = 0);
  Result := Fresh(Depth) + Descend(Depth - 1, Result + '!', Holder.Row + Row);
end;

procedure ThroughFrames;
begin Descend(3, Fresh(0), nil) end;

procedure ThroughFinally;
var Text: string;
begin
  try Text := Fresh(1); ThroughFrames finally Text := Text + Fresh(2) end;
end;

procedure RaisedInHandler;
begin
  try ThroughFrames except on E: Exception do raise EConvertError.Create(E.Message + Fresh(3)) end;
end;

procedure RaisedAgain;
begin
  try ThroughFrames except raise end;
end;

procedure FromRunTimeError;
var Row: TRow; Text: string;
begin
  Row := Filled(1).Row;
  for Text in Row do WriteStr(Row[0], Fresh(1), Length(Text) div (Length(Row) - 2));
end;

procedure Measure(const Name: ShortString; Action: TProcedure);
var Before: PtrUInt; Caught: ShortString;
begin
  Before := GetFPCHeapStatus.CurrHeapUsed;
  try Action except on E: Exception do Caught := E.ClassName end;
  WriteLn(Name, ': ', Caught, ', bytes left ', GetFPCHeapStatus.CurrHeapUsed - Before);
end;

begin
  WriteLn('start');
  Measure('frames', @ThroughFrames);
  Measure('finally', @ThroughFinally);
  Measure('handler', @RaisedInHandler);
  Measure('again', @RaisedAgain);
  Measure('run-time error', @FromRunTimeError);
end.
