{ Dynamic arrays. }

function kpa_array_set_length(Target: Pointer; NewLength, Size: Int64; Retain, Release: TElementsProc): Pointer;
begin
  if NewLength < 0 then
    RaiseError(ErrorRange, 'an array cannot have the length %', NewLength);
  Result := Resize(Target, NewLength, Size, Retain, Release);
end;

function kpa_array_copy(Elements: Pointer; Count, Index, Wanted, Size: Int64; Retain: TElementsProc): Pointer;
begin
  if (Index < 0) and (Wanted > 0) then
    Inc(Wanted, Index);
  Index := Larger(Index, 0);
  Wanted := Larger(Smaller(Wanted, Count - Index), 0);
  Result := Splice(nil, 0, 0, PByte(Elements) + Index * Size, Wanted, Size, Retain, nil);
end;

function kpa_array_insert(Target, Elements: Pointer; Count, Index, Size: Int64; Retain, Release: TElementsProc): Pointer;
begin
  if Count = 0 then
    Exit(Target);
  Result := Splice(Target, Smaller(Larger(Index, 0), LengthOf(Target)), 0, Elements, Count, Size, Retain, Release);
end;

function kpa_array_delete(Target: Pointer; Index, Wanted, Size: Int64; Retain, Release: TElementsProc): Pointer;
begin
  Wanted := DeletedCount(LengthOf(Target), Index + 1, Wanted);
  if Wanted = 0 then
    Exit(Target);
  Result := Splice(Target, Index, Wanted, nil, 0, Size, Retain, Release);
end;
