{ Short strings. A variable may be shorter than its type here says, so nothing past Capacity is touched. }

procedure kpa_short_set(var S: ShortString; Capacity: Int64; Chars: PChar; Count: Int64); inline;
begin
  Count := Smaller(Count, Capacity);
  MoveBytes(@S[1], Chars, Count);
  S[0] := Char(Count);
end;

procedure kpa_short_append(var S: ShortString; Capacity: Int64; Chars: PChar; Count: Int64);
var
  OldCount: Int64;
begin
  OldCount := Ord(S[0]);
  Count := Larger(Smaller(Count, Capacity - OldCount), 0);
  MoveBytes(PChar(@S) + OldCount + 1, Chars, Count);
  S[0] := Char(OldCount + Count);
end;

procedure kpa_short_append_char(var S: ShortString; Capacity: Int64; C: Char); inline;
var
  Count: Int64;
begin
  Count := Ord(S[0]);
  if Count < Capacity then
  begin
    S[Count + 1] := C;
    S[0] := Char(Count + 1);
  end;
end;

procedure kpa_short_set_length(var S: ShortString; Capacity, NewLength: Int64);
begin
  S[0] := Char(Smaller(Larger(NewLength, 0), Capacity));
end;

procedure kpa_short_insert(var S: ShortString; Capacity: Int64; Chars: PChar; Count, Index: Int64);
var
  Rest: ShortString;
  At: Int64;
begin
  At := InsertionPoint(Ord(S[0]), Index);
  kpa_short_set(Rest, 255, Chars, Count);
  kpa_short_append(Rest, 255, PChar(@S) + At + 1, Ord(S[0]) - At);
  S[0] := Char(At);
  kpa_short_append(S, Capacity, @Rest[1], Ord(Rest[0]));
end;

procedure kpa_short_delete(var S: ShortString; Index, Wanted: Int64);
begin
  Wanted := DeletedCount(Ord(S[0]), Index, Wanted);
  if Wanted = 0 then
    Exit;
  S[0] := Char(Ord(S[0]) - Wanted);
  MoveBytes(@S[Index], PChar(@S) + Index + Wanted, Ord(S[0]) - Index + 1);
end;
