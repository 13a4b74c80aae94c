{ Shadow memory for strict checks: a state for each byte of the program's memory, and notes on some addresses.

  A byte that is not Defined was filled with Poison. It counts as Defined again once anything else is written there. }

const
  Poison = $A5;
  ShadowPageSize = 4096;
  ShadowBuckets = 65536;
  { A note is on a variant part, which its depth tells from those around it, or on a dynamic variable or file. }
  WholeVariable = High(Int64);
  FileBuffer = WholeVariable - 1;

type
  TByteState = (bsDefined, bsUndefined, bsDisposed);

  PNote = ^TNote;
  TNote = record
    Next: PNote;
    Address, Depth: Int64;
    { The active variant, from 1, or 0 if that is not known. A fixed one was named in New. }
    Variant: Int64;
    IsFixed: Boolean;
    Pins: Int64;
  end;

  PShadowPage = ^TShadowPage;
  TShadowPage = record
    Next: PShadowPage;
    Number: Int64;
    { Whether any state has been other than Defined since they were last all cleared, and whether there are notes. }
    HasStates, HasNotes: Boolean;
    States: array[0..ShadowPageSize - 1] of Byte;
    { A list for each eight bytes. }
    Notes: array[0..ShadowPageSize div 8 - 1] of PNote;
  end;

var
  ShadowPages: array[0..ShadowBuckets - 1] of PShadowPage;
  ShadowSpare: PByte;
  ShadowSpareSize: Int64;

{ Zeroed memory that the program's heap knows nothing of. }
function AllocateShadow(Size: Int64): Pointer;
begin
  if ShadowSpareSize < Size then
  begin
    ShadowSpare := OsAllocate(ChunkSize);
    if ShadowSpare = nil then
      RaiseError(ErrorOutOfMemory, 'out of memory for strict checks');
    ShadowSpareSize := ChunkSize;
  end;
  Result := ShadowSpare;
  Inc(ShadowSpare, Size);
  Dec(ShadowSpareSize, Size);
end;

function FindPage(Address: Int64; IsNeeded: Boolean): PShadowPage;
var
  Number: Int64;
begin
  Number := Address shr 12;
  Result := ShadowPages[Number and (ShadowBuckets - 1)];
  while (Result <> nil) and (Result^.Number <> Number) do
    Result := Result^.Next;
  if (Result <> nil) or not IsNeeded then
    Exit;
  Result := AllocateShadow(SizeOf(TShadowPage));
  Result^.Number := Number;
  Result^.Next := ShadowPages[Number and (ShadowBuckets - 1)];
  ShadowPages[Number and (ShadowBuckets - 1)] := Result;
end;

function InPage(Address: Int64): Int64; inline;
begin
  Result := Address and (ShadowPageSize - 1);
end;

function PieceInPage(Address, Size: Int64): Int64; inline;
begin
  Result := Smaller(Size, ShadowPageSize - InPage(Address));
end;

function StateOf(Address: Int64): TByteState;
var
  Page: PShadowPage;
begin
  Result := bsDefined;
  if PByte(Address)^ <> Poison then
    Exit;
  Page := FindPage(Address, False);
  if Page <> nil then
    Result := TByteState(Page^.States[InPage(Address)]);
end;

function FindNote(Address, Depth: Int64; IsNeeded: Boolean): PNote;
var
  Page: PShadowPage;
begin
  Page := FindPage(Address, IsNeeded);
  if Page = nil then
    Exit(nil);
  Result := Page^.Notes[InPage(Address) shr 3];
  while (Result <> nil) and ((Result^.Address <> Address) or (Result^.Depth <> Depth)) do
    Result := Result^.Next;
  if (Result <> nil) or not IsNeeded then
    Exit;
  Result := AllocateShadow(SizeOf(TNote));
  Result^.Address := Address;
  Result^.Depth := Depth;
  Result^.Next := Page^.Notes[InPage(Address) shr 3];
  Page^.Notes[InPage(Address) shr 3] := Result;
  Page^.HasNotes := True;
end;

type
  TNoteAction = procedure(Note: PNote; Distance: Int64);

{ Acts on the notes within a variable whose variant parts are no deeper than Depth. }
procedure ForEachNote(Start, Size, Depth: Int64; Action: TNoteAction; Distance: Int64);
var
  Address, Piece, Index: Int64;
  Page: PShadowPage;
  Note: PNote;
begin
  Address := Start;
  while (Depth > 0) and (Address < Start + Size) do
  begin
    Piece := PieceInPage(Address, Start + Size - Address);
    Page := FindPage(Address, False);
    if (Page <> nil) and Page^.HasNotes then
      for Index := InPage(Address) shr 3 to InPage(Address + Piece - 1) shr 3 do
      begin
        Note := Page^.Notes[Index];
        while Note <> nil do
        begin
          if (QWord(Note^.Address - Start) < QWord(Size)) and (Note^.Depth <= Depth) then
            Action(Note, Distance);
          Note := Note^.Next;
        end;
      end;
    Inc(Address, Piece);
  end;
end;

procedure ForgetVariant(Note: PNote; Distance: Int64);
begin
  Note^.Variant := 0;
  Note^.IsFixed := False;
end;

procedure CopyVariant(Note: PNote; Distance: Int64);
begin
  if Note^.Variant <> 0 then
    FindNote(Note^.Address + Distance, Note^.Depth, True)^.Variant := Note^.Variant;
end;

procedure SetStates(Address, Size, Depth: Int64; State: TByteState);
var
  Piece: Int64;
  Page: PShadowPage;
begin
  ForEachNote(Address, Size, Depth, @ForgetVariant, 0);
  if State <> bsDefined then
    FillBytes(Pointer(Address), Poison, Size);
  while Size > 0 do
  begin
    Piece := PieceInPage(Address, Size);
    Page := FindPage(Address, State <> bsDefined);
    if (Page <> nil) and (Page^.HasStates or (State <> bsDefined)) then
    begin
      FillBytes(@Page^.States[InPage(Address)], Ord(State), Piece);
      Page^.HasStates := (State <> bsDefined) or (Piece < ShadowPageSize);
    end;
    Inc(Address, Piece);
    Dec(Size, Piece);
  end;
end;

procedure kpa_define(Address, Size, Depth: Int64);
begin
  SetStates(Address, Size, Depth, bsDefined);
end;

procedure kpa_undefine(Address, Size, Depth: Int64);
begin
  SetStates(Address, Size, Depth, bsUndefined);
end;

procedure kpa_copy_facts(Destination, Source, Size, Depth: Int64);
var
  Piece: Int64;
  Page, Copied: PShadowPage;
begin
  if Destination = Source then
    Exit;
  kpa_define(Destination, Size, Depth);
  ForEachNote(Source, Size, Depth, @CopyVariant, Destination - Source);
  while Size > 0 do
  begin
    Piece := PieceInPage(Destination, PieceInPage(Source, Size));
    Page := FindPage(Source, False);
    if (Page <> nil) and Page^.HasStates then
    begin
      Copied := FindPage(Destination, True);
      MoveBytes(@Copied^.States[InPage(Destination)], @Page^.States[InPage(Source)], Piece);
      Copied^.HasStates := True;
    end;
    Inc(Destination, Piece);
    Inc(Source, Piece);
    Dec(Size, Piece);
  end;
end;
