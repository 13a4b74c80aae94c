{ Moving, filling, searching and comparing blocks of memory. A search with a negative count has no limit. }

procedure Move(const Source; var Dest; Count: SizeInt); inline;
begin
  if Count > 0 then
    MoveBytes(@Dest, @Source, Count);
end;

procedure FillByte(var X; Count: SizeInt; Value: Byte); inline;
begin
  if Count > 0 then
    FillBytes(@X, Value, Count);
end;

procedure FillChar(var X; Count: SizeInt; Value: Byte); inline;
begin
  FillByte(X, Count, Value);
end;

procedure FillChar(var X; Count: SizeInt; Value: Char); inline;
begin
  FillByte(X, Count, Ord(Value));
end;

procedure FillChar(var X; Count: SizeInt; Value: Boolean); inline;
begin
  FillByte(X, Count, Ord(Value));
end;

procedure FillWord(var X; Count: SizeInt; Value: Word);
var
  Index: Int64;
begin
  for Index := 0 to Count - 1 do
    PWord(@X)[Index] := Value;
end;

procedure FillDWord(var X; Count: SizeInt; Value: DWord);
var
  Index: Int64;
begin
  for Index := 0 to Count - 1 do
    PDWord(@X)[Index] := Value;
end;

procedure FillQWord(var X; Count: SizeInt; Value: QWord);
var
  Index: Int64;
begin
  for Index := 0 to Count - 1 do
    PQWord(@X)[Index] := Value;
end;

function IndexByte(const Buffer; Count: SizeInt; Value: Byte): SizeInt;
begin
  if Count >= 0 then
    Exit(SearchBytes(@Buffer, Value, Count));
  Result := 0;
  while PByte(@Buffer)[Result] <> Value do
    Inc(Result);
end;

function IndexChar(const Buffer; Count: SizeInt; Value: Char): SizeInt;
begin
  Result := IndexByte(Buffer, Count, Ord(Value));
end;

function IndexWord(const Buffer; Count: SizeInt; Value: Word): SizeInt;
begin
  Result := 0;
  while (Result <> Count) and (PWord(@Buffer)[Result] <> Value) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

function IndexDWord(const Buffer; Count: SizeInt; Value: DWord): SizeInt;
begin
  Result := 0;
  while (Result <> Count) and (PDWord(@Buffer)[Result] <> Value) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

function IndexQWord(const Buffer; Count: SizeInt; Value: QWord): SizeInt;
begin
  Result := 0;
  while (Result <> Count) and (PQWord(@Buffer)[Result] <> Value) do
    Inc(Result);
  if Result = Count then
    Result := -1;
end;

function CompareByte(const A, B; Count: SizeInt): SizeInt;
begin
  Result := CompareBytes(@A, @B, Larger(Count, 0));
end;

function CompareChar(const A, B; Count: SizeInt): SizeInt;
begin
  Result := CompareByte(A, B, Count);
end;

function CompareChar0(const A, B; Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  for Index := 0 to Count - 1 do
    if (PChar(@A)[Index] = #0) or (PChar(@B)[Index] = #0) then
      Exit(CompareByte(A, B, Index + 1));
  Result := CompareByte(A, B, Count);
end;

procedure Prefetch(const Memory);
begin
end;

function CompareWord(const A, B; Count: SizeInt): SizeInt;
var
  Index: Int64;
begin
  for Index := 0 to Count - 1 do
    if PWord(@A)[Index] <> PWord(@B)[Index] then
      Exit(2 * Ord(PWord(@A)[Index] > PWord(@B)[Index]) - 1);
  Result := 0;
end;

function CompareDWord(const A, B; Count: SizeInt): SizeInt;
var
  Index: Int64;
begin
  for Index := 0 to Count - 1 do
    if PDWord(@A)[Index] <> PDWord(@B)[Index] then
      Exit(2 * Ord(PDWord(@A)[Index] > PDWord(@B)[Index]) - 1);
  Result := 0;
end;

function Align(Address, Alignment: PtrUInt): PtrUInt;
begin
  Result := (Address + Alignment - 1) div Alignment * Alignment;
end;

function Align(Address: Pointer; Alignment: PtrUInt): Pointer;
begin
  Result := Pointer(Align(PtrUInt(Address), Alignment));
end;

{ A program has one thread, so these need no lock. }

function Ptr(Segment, Offset: PtrInt): Pointer;
begin
  Result := Pointer(16 * Segment + Offset);
end;

function Seg(const X): LongInt;
begin
  Result := 0;
end;

function Ofs(const X): PtrUInt;
begin
  Result := PtrUInt(@X);
end;

function InterlockedIncrement(var Target: LongInt): LongInt;
begin
  Inc(Target);
  Result := Target;
end;

function InterlockedDecrement(var Target: LongInt): LongInt;
begin
  Dec(Target);
  Result := Target;
end;

function InterlockedExchange(var Target: LongInt; Source: LongInt): LongInt;
begin
  Result := Target;
  Target := Source;
end;

function InterlockedExchangeAdd(var Target: LongInt; Source: LongInt): LongInt;
begin
  Result := Target;
  Inc(Target, Source);
end;

function InterlockedCompareExchange(var Target: LongInt; NewValue, Expected: LongInt): LongInt;
begin
  Result := Target;
  if Target = Expected then
    Target := NewValue;
end;

function InterlockedIncrement(var Target: Cardinal): Cardinal;
begin
  Result := Cardinal(InterlockedIncrement(LongInt(Target)));
end;

function InterlockedDecrement(var Target: Cardinal): Cardinal;
begin
  Result := Cardinal(InterlockedDecrement(LongInt(Target)));
end;

function InterlockedIncrement64(var Target: Int64): Int64;
begin
  Inc(Target);
  Result := Target;
end;

function InterlockedDecrement64(var Target: Int64): Int64;
begin
  Dec(Target);
  Result := Target;
end;

function InterlockedExchange64(var Target: Int64; Source: Int64): Int64;
begin
  Result := Target;
  Target := Source;
end;

function InterlockedExchangeAdd64(var Target: Int64; Source: Int64): Int64;
begin
  Result := InterlockedExchange64(Target, Target + Source);
end;

function InterlockedCompareExchange64(var Target: Int64; NewValue, Expected: Int64): Int64;
begin
  Result := Target;
  if Target = Expected then
    Target := NewValue;
end;
