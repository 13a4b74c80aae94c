{ TBits. }

procedure BitIndexError(Index: LongInt);
begin
  raise EBitsError.Create('Invalid bit index : ' + IntToStr(Index));
end;

constructor TBits.Create(ASize: LongInt);
begin
  SetSize(ASize);
end;

procedure TBits.SetSize(Value: LongInt);
begin
  if Value < 0 then
    BitIndexError(Value);
  SetLength(FWords, Value div 64 + 1);
  FWords[Value div 64] := FWords[Value div 64] and (QWord(1) shl (Value mod 64) - 1);
  FSize := Value;
end;

procedure TBits.Grow(ASize: LongInt);
begin
  if ASize > FSize then
    SetSize(ASize);
end;

function TBits.Get(Index: LongInt): Boolean;
begin
  if Cardinal(Index) >= Cardinal(FSize) then
    BitIndexError(Index);
  Result := Odd(FWords[Index shr 6] shr (Index and 63));
end;

procedure TBits.SetBit(Index: LongInt; Value: Boolean);
begin
  Grow(Index + 1);
  if Get(Index) <> Value then
    FWords[Index shr 6] := FWords[Index shr 6] xor (QWord(1) shl (Index and 63));
end;

procedure TBits.SetOn(Index: LongInt);
begin
  SetBit(Index, True);
end;

procedure TBits.Clear(Index: LongInt);
begin
  SetBit(Index, False);
end;

procedure TBits.ClearAll;
begin
  FillQWord(FWords[0], Length(FWords), 0);
end;

function TBits.OpenBit: LongInt;
begin
  Result := 0;
  while FWords[Result] = High(QWord) do
    Inc(Result);
  Result := 64 * Result + BsfQWord(not FWords[Result]);
end;

function TBits.Equals(Other: TObject): Boolean;
var
  Difference: TBits;
begin
  if not (Other is TBits) then
    Exit(False);
  Difference := TBits.Create;
  Difference.CopyBits(Self);
  Difference.XorBits(TBits(Other));
  Result := Difference.FindFirstBit(True) < 0;
  Difference.Free;
end;

procedure TBits.CopyBits(Other: TBits);
begin
  FWords := Copy(Other.FWords);
  FSize := Other.FSize;
end;

procedure TBits.AndBits(Other: TBits);
var
  Index: SizeInt;
begin
  for Index := 0 to High(FWords) do
    if Index < Length(Other.FWords) then
      FWords[Index] := FWords[Index] and Other.FWords[Index]
    else
      FWords[Index] := 0;
end;

procedure TBits.OrBits(Other: TBits);
var
  Index: SizeInt;
begin
  Grow(Other.Size);
  for Index := 0 to High(Other.FWords) do
    FWords[Index] := FWords[Index] or Other.FWords[Index];
end;

procedure TBits.XorBits(Other: TBits);
begin
  Grow(Other.Size);
  NotBits(Other);
end;

procedure TBits.NotBits(Other: TBits);
var
  Index: SizeInt;
begin
  for Index := 0 to High(FWords) do
    if Index < Length(Other.FWords) then
      FWords[Index] := FWords[Index] xor Other.FWords[Index];
  SetSize(FSize);
end;

function TBits.FindFrom(Index, Step: LongInt): LongInt;
begin
  while (Cardinal(Index) < Cardinal(FSize)) and (Get(Index) <> FIsWanted) do
    Inc(Index, Step);
  if Cardinal(Index) >= Cardinal(FSize) then
    Index := -1;
  FFound := Index;
  Result := Index;
end;

function TBits.FindFirstBit(State: Boolean): LongInt;
begin
  FIsWanted := State;
  Result := FindFrom(0, 1);
end;

function TBits.FindNextBit: LongInt;
begin
  if FFound < 0 then
    Exit(-1);
  Result := FindFrom(FFound + 1, 1);
end;

function TBits.FindPrevBit: LongInt;
begin
  Result := FindFrom(FFound - 1, -1);
end;
