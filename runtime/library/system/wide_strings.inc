{ UnicodeStrings, which hold UTF-16, and their conversion to and from UTF-8 and UTF-32. }

const
  HighSurrogates = $D800;
  LowSurrogates = $DC00;
  SurrogateMask = $FC00;
  FirstPairedCode = $10000;

function kpa_wide_new(Chars: PWideChar; Count: Int64): Pointer;
begin
  Result := Splice(nil, 0, 0, Chars, Larger(Count, 0), 2, nil, nil);
end;

{ Reads one character and moves Index past it. A byte that starts no UTF-8 sequence stands for itself, as in Latin-1. }
function DecodeUtf8(Bytes: PByte; Count: Int64; var Index: Int64): Int64;
const
  LeastCodes: array[1..3] of LongInt = ($80, $800, FirstPairedCode);
var
  Following, Code, Step: Int64;
begin
  Result := Bytes[Index];
  Inc(Index);
  Following := Ord(Result >= $C0) + Ord(Result >= $E0) + Ord(Result >= $F0);
  if (Following = 0) or (Result >= $F8) or (Index + Following > Count) then
    Exit;
  Code := Result and ($3F shr Following);
  for Step := 0 to Following - 1 do
  begin
    if Bytes[Index + Step] and $C0 <> $80 then
      Exit;
    Code := Code shl 6 + Bytes[Index + Step] and $3F;
  end;
  if (Code < LeastCodes[Following]) or (Code > High(UCS4Char)) then
    Exit;
  Inc(Index, Following);
  Result := Code;
end;

{ Stores one character and gives the end of its words. }
function EncodeUtf16(Words: PWord; Code: Int64): PWord; inline;
begin
  if Code >= FirstPairedCode then
  begin
    Words^ := HighSurrogates + (Code - FirstPairedCode) shr 10;
    Inc(Words);
    Code := LowSurrogates + Code and $3FF;
  end;
  Words^ := Code;
  Result := Words + 1;
end;

function kpa_wide_from_narrow(Chars: PChar; Count: Int64): Pointer;
var
  Index: Int64;
  Stop: PWord;
begin
  Result := kpa_wide_set_length(nil, Count);
  Stop := Result;
  Index := 0;
  while Index < Count do
    Stop := EncodeUtf16(Stop, DecodeUtf8(PByte(Chars), Count, Index));
  Result := kpa_wide_set_length(Result, Stop - PWord(Result));
end;

{ Reads one character and moves Index past it. A surrogate without its partner stands for itself. }
function DecodeUtf16(Chars: PWideChar; Count: Int64; var Index: Int64): Int64; inline;
begin
  Result := Ord(Chars[Index]);
  Inc(Index);
  if (Result and SurrogateMask = HighSurrogates) and (Index < Count)
    and (Ord(Chars[Index]) and SurrogateMask = LowSurrogates) then
  begin
    Result := FirstPairedCode + (Result - HighSurrogates) shl 10 + Ord(Chars[Index]) - LowSurrogates;
    Inc(Index);
  end;
end;

{ Stores one character and gives the end of its bytes. }
function EncodeUtf8(Bytes: PByte; Code: Int64): PByte;
const
  Leads: array[0..3] of Byte = (0, $C0, $E0, $F0);
var
  Following: Int64;
begin
  Following := Ord(Code >= $80) + Ord(Code >= $800) + Ord(Code >= FirstPairedCode);
  Bytes^ := Leads[Following] + Code shr (6 * Following);
  Result := Bytes + 1;
  while Following > 0 do
  begin
    Dec(Following);
    Result^ := $80 + (Code shr (6 * Following)) and $3F;
    Inc(Result);
  end;
end;

function kpa_wide_to_narrow(Chars: PWideChar; Count: Int64): Pointer;
var
  Index: Int64;
  Stop: PByte;
begin
  Result := kpa_string_set_length(nil, 3 * Count);
  Stop := Result;
  Index := 0;
  while Index < Count do
    Stop := EncodeUtf8(Stop, DecodeUtf16(Chars, Count, Index));
  Result := kpa_string_set_length(Result, Stop - PByte(Result));
end;

function kpa_wide_pchar_length(Chars: PWideChar): Int64;
begin
  if Chars = nil then
    Exit(0);
  Result := IndexWord(Chars^, -1, 0);
end;

function kpa_wide_compare(A: PWideChar; ACount: Int64; B: PWideChar; BCount: Int64): Int64;
var
  Index: Int64;
begin
  for Index := 0 to Smaller(ACount, BCount) - 1 do
    if A[Index] <> B[Index] then
      Exit(Int64(Ord(A[Index])) - Ord(B[Index]));
  Result := ACount - BCount;
end;

function kpa_wide_append(Target: Pointer; Chars: PWideChar; Count: Int64): Pointer;
begin
  Result := kpa_wide_insert(Target, Chars, Count, High(Int64));
end;

function kpa_wide_unique(Target: Pointer): Pointer;
begin
  Result := Target;
  if not CanHold(Target, 0) then
    Result := kpa_wide_set_length(Target, LengthOf(Target));
end;

function kpa_wide_set_length(Target: Pointer; NewLength: Int64): Pointer;
begin
  Result := Resize(Target, Larger(NewLength, 0), 2, nil, nil);
end;

function kpa_wide_insert(Target: Pointer; Chars: PWideChar; Count, Index: Int64): Pointer;
begin
  Result := InsertChars(Target, Chars, Count, Index, 2);
end;

function kpa_wide_delete(Target: Pointer; Index, Wanted: Int64): Pointer;
begin
  Result := DeleteChars(Target, Index, Wanted, 2);
end;

function UTF8Encode(const S: UnicodeString): AnsiString;
begin
  Result := AnsiString(S);
end;

function UTF8Encode(const S: AnsiString): AnsiString;
begin
  Result := S;
end;

function IsAccent(Code: Int64): Boolean;
begin
  case Code of
    $300..$36F, $1AB0..$1AFF, $1DC0..$1DFF, $20D0..$20FF, $FE20..$FE2F: Result := True;
  else
    Result := False;
  end;
end;

function IsCutShort(P: PChar; Count: SizeInt): Boolean;
begin
  Result := (Count <= 0) or (Count <= Ord(P^ >= #$C0) + Ord(P^ >= #$E0) + Ord(P^ >= #$F0));
end;

function Utf8CodePointLen(P: PChar; Count: SizeInt; WithAccents: Boolean): SizeInt;
const
  AccentStarts = [#$CC, #$CD, #$E1, #$E2, #$EF];
var
  Next: Int64;
begin
  Result := 0;
  if IsCutShort(P, Count) then
    Exit;
  DecodeUtf8(PByte(P), Count, Result);
  if (Result = 1) and (P^ >= #$80) then
    Exit(-1 - Ord((P^ >= #$E0) and (Ord(P[1]) and $C0 = $80)));
  Next := Result;
  while WithAccents and (Next < Count) and (P[Next] in AccentStarts) do
    if IsCutShort(P + Next, Count - Next) then
      Exit(0)
    else if IsAccent(DecodeUtf8(PByte(P), Count, Next)) then
      Result := Next
    else
      Break;
end;

function UTF8Decode(const S: AnsiString): UnicodeString;
begin
  Result := UnicodeString(S);
end;

function UTF8ToString(const S: AnsiString): UnicodeString;
begin
  Result := UTF8Decode(S);
end;

function AnsiToUtf8(const S: AnsiString): AnsiString;
begin
  Result := S;
end;

function Utf8ToAnsi(const S: AnsiString): AnsiString;
begin
  Result := S;
end;

function WideCharToString(P: PWideChar): UnicodeString;
begin
  SetString(Result, P, kpa_wide_pchar_length(P));
end;

function WideCharLenToString(P: PWideChar; Count: SizeInt): UnicodeString;
begin
  SetString(Result, P, Count);
end;

procedure SetString(out S: UnicodeString; Chars: PChar; Count: SizeInt);
var
  Narrow: AnsiString;
begin
  SetString(Narrow, Chars, Count);
  S := UTF8Decode(Narrow);
end;

function StringToWideChar(const S: AnsiString; Destination: PWideChar; Size: SizeInt): PWideChar;
var
  Wide: UnicodeString;
begin
  Wide := Copy(UTF8Decode(S), 1, Size - 1);
  Move(PWideChar(Wide)^, Destination^, Smaller(Length(Wide) + 1, Size) * SizeOf(WideChar));
  Result := Destination;
end;

function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
var
  Index, Count: Int64;
begin
  SetLength(Result, Length(S) + 1);
  Index := 0;
  Count := 0;
  while Index < Length(S) do
  begin
    Result[Count] := DecodeUtf16(PWideChar(S), Length(S), Index);
    Inc(Count);
  end;
  Result[Count] := 0;
  SetLength(Result, Count + 1);
end;

function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
var
  Index: Int64;
  Stop: PWord;
begin
  SetLength(Result, 2 * Length(S));
  Stop := Pointer(Result);
  for Index := 0 to High(S) - 1 do
    Stop := EncodeUtf16(Stop, S[Index]);
  SetLength(Result, Stop - PWord(Pointer(Result)));
end;

function WideStringToUCS4String(const S: WideString): UCS4String;
begin
  Result := UnicodeStringToUCS4String(S);
end;

function UCS4StringToWideString(const S: UCS4String): WideString;
begin
  Result := UCS4StringToUnicodeString(S);
end;
