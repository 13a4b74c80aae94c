{ The documented routines on characters and strings. Letter case is that of ASCII. }

function UpCase(C: Char): Char;
begin
  Result := C;
  if (C >= 'a') and (C <= 'z') then
    Result := Char(Ord(C) - 32);
end;

function UpCase(C: WideChar): WideChar;
begin
  Result := C;
  if Ord(C) < 128 then
    Result := WideChar(Ord(UpCase(Char(Ord(C)))));
end;

function LowerCase(C: Char): Char;
begin
  Result := C;
  if (C >= 'A') and (C <= 'Z') then
    Result := Char(Ord(C) + 32);
end;

function UpCase(const S: ShortString): ShortString;
var
  Index: Int64;
begin
  Result := S;
  for Index := 1 to Length(Result) do
    Result[Index] := UpCase(Result[Index]);
end;

function UpCase(const S: AnsiString): AnsiString;
var
  Index: Int64;
  Chars: PChar;
begin
  Result := S;
  UniqueString(Result);
  Chars := Pointer(Result);
  for Index := 0 to Length(Result) - 1 do
    Chars[Index] := UpCase(Chars[Index]);
end;

function UpCase(const S: UnicodeString): UnicodeString;
var
  Index: Int64;
begin
  Result := S;
  for Index := 1 to Length(Result) do
    Result[Index] := UpCase(Result[Index]);
end;

function LowerCase(const S: ShortString): ShortString;
var
  Index: Int64;
begin
  Result := S;
  for Index := 1 to Length(Result) do
    Result[Index] := LowerCase(Result[Index]);
end;

function LowerCase(const S: AnsiString): AnsiString;
var
  Index: Int64;
  Chars: PChar;
begin
  Result := S;
  UniqueString(Result);
  Chars := Pointer(Result);
  for Index := 0 to Length(Result) - 1 do
    Chars[Index] := LowerCase(Chars[Index]);
end;

{ Whether two names are the same but for letter case. }
function IsSameName(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Boolean;
var
  Index: Int64;
begin
  Result := ACount = BCount;
  if Result then
    for Index := 0 to ACount - 1 do
      if UpCase(A[Index]) <> UpCase(B[Index]) then
        Exit(False);
end;

function FindChar(C: Char; Chars: PChar; Count, Offset: Int64): Int64; inline;
begin
  if (Offset < 1) or (Offset > Count) then
    Exit(0);
  Result := SearchBytes(Chars + Offset - 1, Ord(C), Count - Offset + 1);
  if Result < 0 then
    Exit(0);
  Inc(Result, Offset);
end;

{ Tries eight places at a time for the first and the last character of Part, and compares only where both fit. }
function FindText(Part: PChar; PartCount: Int64; Chars: PChar; Count, Offset: Int64): Int64;
const
  Ones = $0101010101010101;
  LowBits = $7F7F7F7F7F7F7F7F;
var
  First, Last, Differences, Fits, Index, Places: Int64;
begin
  if (PartCount = 0) or (Offset < 1) then
    Exit(0);
  if PartCount = 1 then
    Exit(FindChar(Part^, Chars, Count, Offset));
  First := Int64(Ord(Part^)) * Ones;
  Last := Int64(Ord(Part[PartCount - 1])) * Ones;
  Places := Count - PartCount + 1;
  Index := Offset - 1;
  while Index <= Places - 8 do
  begin
    Differences := (PInt64(Chars + Index)^ xor First) or (PInt64(Chars + Index + PartCount - 1)^ xor Last);
    Fits := NtoLE(not ((Differences and LowBits + LowBits) or Differences or LowBits));
    while Fits <> 0 do
    begin
      Result := Index + TrailingZeros(QWord(Fits)) shr 3 + 1;
      if CompareBytes(Chars + Result, Part + 1, PartCount - 2) = 0 then
        Exit;
      Fits := Fits and (Fits - 1);
    end;
    Inc(Index, 8);
  end;
  while Index < Places do
  begin
    if (Chars[Index] = Part^) and (CompareBytes(Chars + Index, Part, PartCount) = 0) then
      Exit(Index + 1);
    Inc(Index);
  end;
  Result := 0;
end;

function Pos(C: Char; const S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindChar(C, @S[1], Length(S), Offset);
end;

function Pos(C: Char; const S: AnsiString; Offset: SizeInt): SizeInt;
begin
  Result := FindChar(C, Pointer(S), Length(S), Offset);
end;

function Pos(const Part, S: ShortString; Offset: SizeInt): SizeInt;
begin
  Result := FindText(@Part[1], Length(Part), @S[1], Length(S), Offset);
end;

function Pos(const Part: ShortString; const S: AnsiString; Offset: SizeInt): SizeInt;
begin
  Result := FindText(@Part[1], Length(Part), Pointer(S), Length(S), Offset);
end;

function Pos(const Part, S: AnsiString; Offset: SizeInt): SizeInt;
begin
  Result := FindText(Pointer(Part), Length(Part), Pointer(S), Length(S), Offset);
end;

function Pos(const Part, S: UnicodeString; Offset: SizeInt): SizeInt;
var
  Index: Int64;
begin
  if (Length(Part) > 0) and (Offset >= 1) then
    for Index := Offset to Length(S) - Length(Part) + 1 do
      if CompareBytes(PWideChar(Pointer(S)) + Index - 1, Pointer(Part), 2 * Length(Part)) = 0 then
        Exit(Index);
  Result := 0;
end;

function StringOfChar(C: Char; Count: SizeInt): AnsiString;
begin
  Result := '';
  SetLength(Result, Count);
  FillBytes(Pointer(Result), Ord(C), Length(Result));
end;

function Space(Count: Byte): ShortString;
begin
  Result[0] := Char(Count);
  FillBytes(@Result[1], Ord(' '), Count);
end;

procedure SetString(out S: ShortString; Chars: PChar; Count: SizeInt);
begin
  kpa_short_set_length(S, 255, Count);
  if Chars <> nil then
    MoveBytes(@S[1], Chars, Length(S));
end;

procedure SetString(out S: AnsiString; Chars: PChar; Count: SizeInt);
begin
  if Chars = nil then
    SetLength(S, Count)
  else
    Pointer(S) := kpa_string_set(Pointer(S), Chars, Count);
end;

procedure SetString(out S: UnicodeString; Chars: PWideChar; Count: SizeInt);
begin
  if Chars = nil then
    SetLength(S, Count)
  else
    Pointer(S) := Splice(Pointer(S), 0, Length(S), Chars, Larger(Count, 0), 2, nil, nil);
end;

procedure UniqueString(var S: AnsiString);
begin
  Pointer(S) := kpa_string_unique(Pointer(S));
end;

procedure UniqueString(var S: UnicodeString);
begin
  Pointer(S) := kpa_wide_unique(Pointer(S));
end;

function StringRefCount(const S: AnsiString): SizeInt;
begin
  if Pointer(S) = nil then
    Exit(0);
  Result := HeaderOf(Pointer(S))^.References;
end;

function StrLen(P: PChar): SizeInt;
begin
  Result := kpa_pchar_length(P);
end;

function StrPas(P: PChar): ShortString;
begin
  kpa_short_set(Result, 255, P, kpa_pchar_length(P));
end;

{ The last Count digits of Value, in the base whose digits take that many bits. }
function RadixDigits(Value: QWord; Count, Bits: Int64): ShortString;
const
  Symbols: array[0..15] of Char = '0123456789ABCDEF';
var
  Index: Int64;
begin
  Result[0] := Char(Count);
  for Index := Count downto 1 do
  begin
    Result[Index] := Symbols[Int64(Value) and (Int64(1) shl Bits - 1)];
    Value := Value shr Bits;
  end;
end;

function HexStr(Value: LongInt; Digits: Byte): ShortString;
begin
  Result := RadixDigits(LongWord(Value), Digits, 4);
end;

function HexStr(Value: Int64; Digits: Byte): ShortString;
begin
  Result := RadixDigits(QWord(Value), Digits, 4);
end;

function HexStr(Value: QWord; Digits: Byte): ShortString;
begin
  Result := RadixDigits(Value, Digits, 4);
end;

function OctStr(Value: LongInt; Digits: Byte): ShortString;
begin
  Result := RadixDigits(LongWord(Value), Digits, 3);
end;

function OctStr(Value: Int64; Digits: Byte): ShortString;
begin
  Result := RadixDigits(QWord(Value), Digits, 3);
end;

function OctStr(Value: QWord; Digits: Byte): ShortString;
begin
  Result := RadixDigits(Value, Digits, 3);
end;

function BinStr(Value: LongInt; Digits: Byte): ShortString;
begin
  Result := RadixDigits(LongWord(Value), Digits, 1);
end;

function BinStr(Value: Int64; Digits: Byte): ShortString;
begin
  Result := RadixDigits(QWord(Value), Digits, 1);
end;

function BinStr(Value: QWord; Digits: Byte): ShortString;
begin
  Result := RadixDigits(Value, Digits, 1);
end;

function HexStr(Value: Pointer): ShortString;
begin
  Result := RadixDigits(QWord(Value), 16, 4);
end;
