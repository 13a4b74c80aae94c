{ The standard's text files (ISO 7185, 6.4.3.5 and 6.9). A line end reads as a blank, and the last line always has one. }

{ Whether Reset or Rewrite means what it does in the other dialects. }
function IsExternal(var F: TextRec): Boolean; inline;
begin
  Result := HasName(PFileHead(@F)) or (F.OpenFunc <> nil) or IsStandardStream(F);
end;

procedure RewindText(var F: TextRec; Mode: Int64);
begin
  DrainIfOutput(F);
  if (InOutRes = 0) and RewindTemporary(PFileHead(@F), Mode, True) then
    StartText(F, Mode);
end;

procedure kpa_iso_text_reset(var F: TextRec);
begin
  if IsExternal(F) then
    kpa_text_reset(F)
  else
    RewindText(F, fmInput);
end;

procedure kpa_iso_text_rewrite(var F: TextRec);
begin
  if IsExternal(F) then
    kpa_text_rewrite(F)
  else
    RewindText(F, fmOutput);
end;

procedure kpa_iso_text_close(var F: TextRec);
begin
  if IsOpen(PFileHead(@F)) then
    CloseText(F);
end;

{ Refill, which also supplies the line end that a last line lacks. }
function RefillLines(var F: TextRec): Boolean; noinline;
begin
  Result := Refill(F);
  if not Result and F.IsLineOpen and (InOutRes = 0) then
  begin
    F.BufPtr^[0] := #10;
    F.BufEnd := 1;
    Result := True;
  end;
end;

function PeekLines(var F: TextRec): Int64; inline;
begin
  if HasChar(F) or RefillLines(F) then
    Result := PByte(F.BufPtr)[F.BufPos]
  else
    Result := NoChar;
end;

function kpa_iso_text_eof(var F: TextRec): Boolean;
begin
  Result := (F.Mode = fmOutput) or (PeekLines(F) = NoChar);
end;

function kpa_iso_text_eoln(var F: TextRec): Boolean;
var
  Code: Int64;
begin
  Code := PeekLines(F);
  if Code = NoChar then
    FailAtEndIfStrict(@F);
  Result := (Code = NoChar) or IsLineEnd(Code);
end;

function kpa_text_buffer(var F: TextRec): PChar;
var
  Code: Int64;
begin
  Result := @F.Window;
  if F.Mode <> fmInput then
    Exit;
  Code := PeekLines(F);
  if F.WindowEnd = F.BufPos + 1 then
    Exit;
  F.WindowEnd := F.BufPos + 1;
  if (Code = NoChar) or IsLineEnd(Code) then
    F.Window := ' '
  else
    F.Window := Char(Code);
end;

procedure kpa_text_get(var F: TextRec);
var
  Code: Int64;
begin
  Code := PeekLines(F);
  if Code = NoChar then
    FailAtEndIfStrict(@F)
  else if Code = 13 then
    PassLineEnd(F)
  else
    Inc(F.BufPos);
end;

procedure kpa_text_put(var F: TextRec);
begin
  kpa_write_char(F, F.Window, 0);
  kpa_write_end(F);
end;

procedure kpa_text_page(var F: TextRec);
const
  FormFeed = #12;
begin
  if (F.Mode = fmOutput) and (F.BufPos > 0) then
    F.IsLineOpen := F.BufPtr^[F.BufPos - 1] <> #10;
  if F.IsLineOpen then
    kpa_write_line(F);
  kpa_write_char(F, FormFeed, 0);
  kpa_write_end(F);
end;

procedure kpa_iso_write_string(var F: TextRec; Chars: PChar; Count, Width: Int64);
begin
  kpa_write_string(F, Chars, Larger(Smaller(Count, Width), 0), Width);
end;

procedure kpa_iso_write_boolean(var F: TextRec; Value: Boolean; Width: Int64);
begin
  if Value then
    kpa_iso_write_string(F, 'true', 4, Width)
  else
    kpa_iso_write_string(F, 'false', 5, Width);
end;

{ Any number of decimals is honoured: those past MaxDecimals are zeros, which go before the exponent. }
procedure kpa_iso_write_real(var F: TextRec; Value: Double; Width, Decimals: Int64);
var
  Chars: TRealChars;
  Start, Split: PChar;
  Zeros: Int64;
begin
  Split := @Chars[RealRoom];
  Start := StoreReal(Split, Value, Width, Decimals, StandardStyle);
  Zeros := Decimals;
  if Decimals < 0 then
    Zeros := PlacesIn(Width, StandardStyle);
  Zeros := Larger(Zeros - MaxDecimals, 0) * Ord(IsFinite(Value));
  if (Zeros > 0) and (Decimals < 0) then
    Dec(Split, Length('e+000'));
  WriteField(F, Start, Split, Width - Zeros - (PChar(@Chars[RealRoom]) - Split));
  WriteRun(F, '0', Zeros);
  WriteField(F, Split, @Chars[RealRoom], 0);
end;

function kpa_iso_read_char(var F: TextRec): Char;
begin
  Result := kpa_text_buffer(F)^;
  if (F.Mode = fmInput) and (F.BufEnd = 0) then
    Result := EndOfFileChar;
  kpa_text_get(F);
end;

procedure kpa_iso_read_line(var F: TextRec);
begin
  if PeekLines(F) = NoChar then
    FailAtEndIfStrict(@F)
  else
  begin
    kpa_read_line(F);
    F.IsLineOpen := False;
  end;
end;

{ Moves the next character to WordChars if it lies in First..Last. }
function TakeIf(var F: TextRec; First, Last: Char; var Count: Int64): Boolean; noinline;
var
  Code: Int64;
begin
  Code := PeekLines(F);
  Result := (Code >= Ord(First)) and (Code <= Ord(Last));
  if Result then
    TakeIntoWord(F, Count);
end;

function TakeDigits(var F: TextRec; var Count: Int64): Boolean;
begin
  Result := False;
  while TakeIf(F, '0', '9', Count) do
    Result := True;
end;

function TakeSignedDigits(var F: TextRec; var Count: Int64): Boolean;
begin
  if not TakeIf(F, '-', '-', Count) then
    TakeIf(F, '+', '+', Count);
  Result := TakeDigits(F, Count);
end;

{ Notes that the word so far, with the character that ended it, is no number. }
procedure RefuseNumber(var F: TextRec; Count: Int64; Pattern: PChar); cold;
begin
  TakeIf(F, '!', #255, Count);
  if Count = 0 then
    FailOn(@F, ErrorBadNumber, '^ ends where a number should be')
  else
    RefuseWord(F, @WordChars[0], Count, Pattern);
end;

function kpa_iso_read_integer(var F: TextRec): Int64;
var
  Count, Code: Int64;
begin
  SkipToWord(F);
  Count := 0;
  TakeSignedDigits(F, Count);
  Result := ScanInteger(@WordChars[0], Count, SizeOf(Int64), Code);
  if Code <> 0 then
    RefuseNumber(F, Count, NoInteger);
end;

{ Like fpc, it takes a point that has digits on one side only, unless the checks are strict. }
function kpa_iso_read_real(var F: TextRec): Double;
var
  Count, Code: Int64;
  IsWellFormed: Boolean;
begin
  SkipToWord(F);
  Count := 0;
  IsWellFormed := TakeSignedDigits(F, Count);
  if TakeIf(F, '.', '.', Count) and not TakeDigits(F, Count) then
    IsWellFormed := False;
  if TakeIf(F, 'e', 'e', Count) or TakeIf(F, 'E', 'E', Count) then
    TakeSignedDigits(F, Count);
  Result := kpa_val_real(@WordChars[0], Count, Code);
  if (Code <> 0) or (kpa_is_strict and not IsWellFormed) then
    RefuseNumber(F, Count, NoNumber);
end;
