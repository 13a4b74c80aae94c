{ Ansistrings, and the operations on text that serve every kind of string. }

const
  EmptyText: Word = 0;

function kpa_string_chars(Value: Pointer): PChar; inline;
begin
  Result := Value;
  if Value = nil then
    Result := PChar(@EmptyText);
end;

function kpa_pchar_length(Chars: PChar): Int64;
begin
  Result := 0;
  if Chars <> nil then
    while Chars[Result] <> #0 do
      Inc(Result);
end;

function kpa_chars_length(Chars: PChar; Capacity: Int64): Int64;
begin
  Result := SearchBytes(Chars, 0, Capacity);
  if Result < 0 then
    Result := Capacity;
end;

procedure kpa_chars_set(Destination: PChar; Capacity: Int64; Chars: PChar; Count: Int64);
begin
  Count := Smaller(Count, Capacity);
  MoveBytes(Destination, Chars, Count);
  FillBytes(Destination + Count, 0, Capacity - Count);
end;

function kpa_string_compare(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Int64;
begin
  Result := CompareBytes(A, B, Smaller(ACount, BCount));
  if Result = 0 then
    Result := ACount - BCount;
end;

function kpa_string_equal(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Boolean; inline;
begin
  Result := (ACount = BCount) and (CompareBytes(A, B, ACount) = 0);
end;

{ A string of Count unset characters, which is more than 0, with room for Capacity. }
function AllocateString(Count, Capacity: Int64): PChar; inline;
begin
  Result := StartManaged(kpa_new(Capacity + ManagedOverhead), Count, 1);
end;

function kpa_string_new(Chars: PChar; Count: Int64): Pointer;
begin
  if Count <= 0 then
    Exit(nil);
  Result := AllocateString(Count, Count);
  MoveBytes(Result, Chars, Count);
end;

function kpa_string_set(Target: Pointer; Chars: PChar; Count: Int64): Pointer;
begin
  if (Count > 0) and CanHold(Target, Count) and (BlockCapacity(HeaderOf(Target)) <= SmallLimit) then
  begin
    MoveBytes(Target, Chars, Count);
    SetCount(Target, Count, 1);
    Exit(Target);
  end;
  Result := kpa_string_new(Chars, Count);
  kpa_string_release(Target);
end;

function kpa_string_concat(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Pointer;
begin
  if ACount + BCount = 0 then
    Exit(nil);
  Result := AllocateString(ACount + BCount, ACount + BCount);
  MoveBytes(Result, A, ACount);
  MoveBytes(PChar(Result) + ACount, B, BCount);
end;

{ A longer copy of Value with room to grow. Value stays, as what is being appended may lie inside it. }
function GrownString(Value: Pointer; Count: Int64): PChar;
const
  LeastCapacity = 48 - ManagedOverhead;
var
  OldCount, Capacity: Int64;
begin
  OldCount := LengthOf(Value);
  Capacity := Count;
  if OldCount > 0 then
    Capacity := Larger(Larger(Count, 2 * OldCount), LeastCapacity);
  Result := AllocateString(Count, Capacity);
  MoveBytes(Result, Value, OldCount);
end;

function kpa_string_append(Target: Pointer; Chars: PChar; Count: Int64): Pointer;
var
  OldCount: Int64;
begin
  if Count = 0 then
    Exit(Target);
  OldCount := LengthOf(Target);
  if CanHold(Target, OldCount + Count) then
  begin
    MoveBytes(PChar(Target) + OldCount, Chars, Count);
    SetCount(Target, OldCount + Count, 1);
    Exit(Target);
  end;
  Result := GrownString(Target, OldCount + Count);
  MoveBytes(PChar(Result) + OldCount, Chars, Count);
  kpa_string_release(Target);
end;

function kpa_string_append_many(Target: Pointer; Parts: PSpan; PartCount: Int64): Pointer;
var
  Index, Count, Total: Int64;
begin
  Count := LengthOf(Target);
  Total := Count;
  for Index := 0 to PartCount - 1 do
    Inc(Total, Parts[Index].Count);
  if Total = Count then
    Exit(Target);
  Result := Target;
  if not CanHold(Target, Total) then
    Result := GrownString(Target, Total);
  for Index := 0 to PartCount - 1 do
  begin
    MoveBytes(PChar(Result) + Count, Parts[Index].Chars, Parts[Index].Count);
    Inc(Count, Parts[Index].Count);
  end;
  SetCount(Result, Total, 1);
  if Result <> Target then
    kpa_string_release(Target);
end;

function AppendCharSlowly(Target: Pointer; C: Char): Pointer; noinline;
var
  Count: Int64;
begin
  Count := LengthOf(Target);
  Result := GrownString(Target, Count + 1);
  PChar(Result)[Count] := C;
  kpa_string_release(Target);
end;

function kpa_string_append_char(Target: Pointer; C: Char): Pointer; inline;
var
  Count: Int64;
begin
  if Target <> nil then
  begin
    Count := HeaderOf(Target)^.Length;
    if CanHold(Target, Count + 1) then
    begin
      PChar(Target)[Count] := C;
      SetCount(Target, Count + 1, 1);
      Exit(Target);
    end;
  end;
  Result := AppendCharSlowly(Target, C);
end;

function Unshare(Target: Pointer): Pointer; noinline;
begin
  Result := kpa_string_new(Target, HeaderOf(Target)^.Length);
  DropString(Target);
end;

function kpa_string_unique(Target: Pointer): Pointer; inline;
begin
  Result := Target;
  if (Target <> nil) and (HeaderOf(Target)^.References <> 1) then
    Result := Unshare(Target);
end;

function kpa_string_set_length(Target: Pointer; NewLength: Int64): Pointer;
begin
  Result := Resize(Target, Larger(NewLength, 0), 1, nil, nil);
end;

function kpa_string_insert(Target: Pointer; Chars: PChar; Count, Index: Int64): Pointer;
begin
  Result := InsertChars(Target, Chars, Count, Index, 1);
end;

function kpa_string_delete(Target: Pointer; Index, Wanted: Int64): Pointer;
begin
  Result := DeleteChars(Target, Index, Wanted, 1);
end;
