{ Write and WriteLn. }

{ Notes why a file cannot be written. }
procedure RefuseOutput(F: PFileHead); cold;
begin
  if IsOpen(F) then
    FailOn(F, ErrorNotOutput, '^ is not open for writing')
  else
    FailOn(F, ErrorNotOpen, '^ is not open');
end;

{ Whether that many characters can go straight into the buffer. }
function HasRoom(var F: TextRec; Count: Int64): Boolean; inline;
begin
  Result := (F.Mode = fmOutput) and (InOutRes = 0) and (Count <= F.BufSize - F.BufPos);
end;

{ Writes Count characters from Chars, or if that is nil so many Fillers, a buffer at a time. }
procedure WritePieces(var F: TextRec; Chars: PChar; Count: Int64; Filler: Char); noinline;
var
  Piece: Int64;
begin
  if F.Mode <> fmOutput then
    RefuseOutput(PFileHead(@F));
  while (Count > 0) and (InOutRes = 0) do
  begin
    if F.BufPos >= F.BufSize then
      Drain(F);
    Piece := Smaller(Count, F.BufSize - F.BufPos);
    if Chars = nil then
      FillBytes(PChar(F.BufPtr) + F.BufPos, Ord(Filler), Piece)
    else
    begin
      MoveBytes(PChar(F.BufPtr) + F.BufPos, Chars, Piece);
      Inc(Chars, Piece);
    end;
    Inc(F.BufPos, Piece);
    Dec(Count, Piece);
  end;
end;

procedure WriteRun(var F: TextRec; Filler: Char; Count: Int64); inline;
begin
  if Count > 0 then
    WritePieces(F, nil, Count, Filler);
end;

procedure kpa_write_string(var F: TextRec; Chars: PChar; Count, Width: Int64); noinline;
var
  Place: PChar;
begin
  if Width > Count then
    WritePieces(F, nil, Width - Count, ' ');
  if HasRoom(F, Count) then
  begin
    Place := PChar(F.BufPtr) + F.BufPos;
    Inc(F.BufPos, Count);
    MoveBytes(Place, Chars, Count);
  end
  else
    WritePieces(F, Chars, Count, ' ');
end;

procedure WriteField(var F: TextRec; Start, Stop: PChar; Width: Int64); inline;
begin
  kpa_write_string(F, Start, Stop - Start, Width);
end;

procedure kpa_write_char(var F: TextRec; C: Char; Width: Int64); noinline;
begin
  if (Width <= 1) and HasRoom(F, 1) then
  begin
    PChar(F.BufPtr)[F.BufPos] := C;
    Inc(F.BufPos);
    Exit;
  end;
  if Width > 1 then
    WritePieces(F, nil, Width - 1, ' ');
  WritePieces(F, nil, 1, C);
end;

procedure kpa_write_wide(var F: TextRec; Chars: PWideChar; Count, Width: Int64);
var
  Narrow: Pointer;
begin
  WriteRun(F, ' ', Width - Count);
  Narrow := kpa_wide_to_narrow(Chars, Count);
  kpa_write_string(F, Narrow, LengthOf(Narrow), 0);
  kpa_string_release(Narrow);
end;

procedure kpa_write_integer(var F: TextRec; Value, Width: Int64); noinline;
var
  Chars: TIntegerChars;
begin
  WriteField(F, StoreInteger(@Chars[IntegerRoom], Value), @Chars[IntegerRoom], Width);
end;

procedure kpa_write_unsigned(var F: TextRec; Value: QWord; Width: Int64); noinline;
var
  Chars: TIntegerChars;
begin
  WriteField(F, StoreDigits(@Chars[IntegerRoom], Value), @Chars[IntegerRoom], Width);
end;

procedure kpa_write_boolean(var F: TextRec; Value: Boolean; Width: Int64); noinline;
begin
  Value := Ord(Value) <> 0;
  kpa_write_string(F, @BooleanNames[Value][1], Length(BooleanNames[Value]), Width);
end;

procedure kpa_write_enumeration(var F: TextRec; Value, Width: Int64; Info: PTypeDescription); noinline;
var
  Name: PShortString;
begin
  Name := MemberName(Value, Info);
  kpa_write_string(F, @Name^[1], Length(Name^), 0);
  WriteRun(F, ' ', Width - Length(Name^));
end;

procedure WriteReal(var F: TextRec; Value: Double; Width, Decimals: Int64; const Style: TRealStyle); noinline;
var
  Chars: TRealChars;
begin
  Width := FieldWidth(Width, Style);
  WriteField(F, StoreReal(@Chars[RealRoom], Value, Width, Decimals, Style), @Chars[RealRoom], Width);
end;

procedure kpa_write_real(var F: TextRec; Value: Double; Width, Decimals: Int64);
begin
  WriteReal(F, Value, Width, Decimals, DoubleStyle);
end;

procedure kpa_write_single(var F: TextRec; Value: Double; Width, Decimals: Int64);
begin
  WriteReal(F, Value, Width, Decimals, SingleStyle);
end;

procedure kpa_write_currency(var F: TextRec; Value, Width, Decimals: Int64);
var
  Chars: TRealChars;
begin
  Width := FieldWidth(Width, CurrencyStyle);
  WriteField(F, StoreCurrency(@Chars[RealRoom], Value, Width, Decimals), @Chars[RealRoom], Width);
end;

procedure kpa_write_end(var F: TextRec); noinline;
begin
  if F.Mode <> fmOutput then
    Exit;
  if F.Channel <> nil then
    F.Channel^.Pending := F.BufPos;
  if F.FlushFunc <> nil then
    TTextDriver(F.FlushFunc)(F);
end;

procedure kpa_write_line(var F: TextRec); noinline;
begin
  kpa_write_string(F, @F.LineEnd[1], Length(F.LineEnd), 0);
  kpa_write_end(F);
end;

procedure Flush(var F: Text);
begin
  if TextRec(F).Mode <> fmOutput then
    RefuseOutput(PFileHead(@F))
  else if InOutRes = 0 then
    Drain(TextRec(F));
end;
