{ TStringBuilder. The length of FText is the capacity, and nothing else refers to it. }

const
  DefaultBuilderCapacity = 64;

constructor TStringBuilder.Create;
begin
  Create(DefaultBuilderCapacity);
end;

constructor TStringBuilder.Create(ACapacity: Integer);
begin
  SetCapacity(ACapacity);
end;

constructor TStringBuilder.Create(const Value: string);
begin
  Create(Value, DefaultBuilderCapacity);
end;

constructor TStringBuilder.Create(const Value: string; ACapacity: Integer);
begin
  SetCapacity(ACapacity);
  Append(Value);
end;

function TStringBuilder.GetCapacity: Integer;
begin
  Result := System.Length(FText);
end;

procedure TStringBuilder.SetCapacity(Value: Integer);
begin
  SetLength(FText, Larger(Value, FLength));
end;

function TStringBuilder.EnsureCapacity(Value: Integer): Integer;
begin
  SetCapacity(Larger(Value, Capacity));
  Result := Capacity;
end;

function TStringBuilder.GetLength: Integer;
begin
  Result := FLength;
end;

procedure TStringBuilder.Resize(Value: Integer);
begin
  CheckRange(Smaller(Value, 0), 0);
  Append(#0, Value - FLength);
  FLength := Value;
end;

procedure TStringBuilder.CheckRange(Start, Count: Integer);
begin
  if (Start < 0) or (Count < 0) or (Start + Count > FLength) then
    raise ERangeError.Create('List index (' + IntToStr(Start) + ') out of bounds');
end;

function TStringBuilder.GetChar(Index: Integer): Char;
begin
  CheckRange(Index, 1);
  Result := PChar(FText)[Index];
end;

procedure TStringBuilder.SetChar(Index: Integer; Value: Char);
begin
  CheckRange(Index, 1);
  PChar(FText)[Index] := Value;
end;

function TStringBuilder.Append(const Value: string): TStringBuilder;
begin
  AppendPart(FText, FLength, Value, 1, System.Length(Value));
  Result := Self;
end;

function TStringBuilder.Append(const Value: string; Start, Count: Integer): TStringBuilder;
begin
  Result := Append(Value.Substring(Start, Count));
end;

function TStringBuilder.Append(Value: Char): TStringBuilder;
begin
  Reserve(FText, FLength, 1)^ := Value;
  Result := Self;
end;

function TStringBuilder.Append(Value: Char; RepeatCount: Integer): TStringBuilder;
begin
  Result := Append(StringOfChar(Value, RepeatCount));
end;

function TStringBuilder.Append(Value: Int64): TStringBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TStringBuilder.Append(Value: QWord): TStringBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TStringBuilder.Append(Value: LongInt): TStringBuilder;
begin
  Result := Append(IntToStr(Value));
end;

function TStringBuilder.Append(Value: Double): TStringBuilder;
begin
  Result := Append(FloatToStr(Value));
end;

function TStringBuilder.Append(Value: Boolean): TStringBuilder;
begin
  Result := Append(BoolToStr(Value, True));
end;

function TStringBuilder.Append(Value: TObject): TStringBuilder;
begin
  Result := Append(Value.ToString);
end;

function TStringBuilder.Append(const Pattern: string; const Args: array of const): TStringBuilder;
begin
  Result := Append(Format(Pattern, Args));
end;

function TStringBuilder.AppendFormat(const Pattern: string; const Args: array of const): TStringBuilder;
begin
  Result := Append(Pattern, Args);
end;

function TStringBuilder.AppendLine(const Value: string): TStringBuilder;
begin
  Result := Append(Value).Append(LineEnding);
end;

{ Puts Value in the place of Count characters. }
function TStringBuilder.Splice(Start, Count: Integer; const Value: string): TStringBuilder;
var
  Tail: SizeInt;
begin
  CheckRange(Start, Count);
  Tail := FLength - Start - Count;
  Reserve(FText, FLength, System.Length(Value) - Count);
  Move(PChar(FText)[Start + Count], PChar(FText)[Start + System.Length(Value)], Tail);
  Move(PChar(Value)^, PChar(FText)[Start], System.Length(Value));
  Result := Self;
end;

function TStringBuilder.Insert(Index: Integer; const Value: string; RepeatCount: Integer): TStringBuilder;
var
  Turn: Integer;
begin
  for Turn := 1 to RepeatCount do
    Splice(Index, 0, Value);
  Result := Self;
end;

function TStringBuilder.Insert(Index: Integer; Value: Int64): TStringBuilder;
begin
  Result := Splice(Index, 0, IntToStr(Value));
end;

function TStringBuilder.Remove(Start, Count: Integer): TStringBuilder;
begin
  Result := Splice(Start, Count, '');
end;

function TStringBuilder.Replace(const Old, New: string): TStringBuilder;
begin
  Result := Replace(Old, New, 0, FLength);
end;

function TStringBuilder.Replace(const Old, New: string; Start, Count: Integer): TStringBuilder;
begin
  Result := Splice(Start, Count, ToString(Start, Count).Replace(Old, New));
end;

function TStringBuilder.Equals(Other: TStringBuilder): Boolean;
begin
  Result := (Other <> nil) and (ToString = Other.ToString);
end;

procedure TStringBuilder.Clear;
begin
  FLength := 0;
end;

function TStringBuilder.ToString: string;
begin
  Result := ToString(0, FLength);
end;

function TStringBuilder.ToString(Start, Count: Integer): string;
begin
  CheckRange(Start, Count);
  SetString(Result, PChar(FText) + Start, Count);
end;
