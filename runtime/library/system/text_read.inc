{ Read and ReadLn. A line ends with LF, CR LF or CR. }

const
  { What Peek gives at the end of the file, or after an error. }
  NoChar = -1;
  { What reading a character gives there. }
  EndOfFileChar = #26;
  MaxWordLength = 1023;

var
  { A word that is put together piece by piece. }
  WordChars: array[0..MaxWordLength] of Char;

function IsLineEnd(Code: Int64): Boolean; inline;
begin
  Result := (Code = 10) or (Code = 13);
end;

{ Whether the next character can be taken straight from the buffer. }
function HasChar(var F: TextRec): Boolean; inline;
begin
  Result := (F.BufPos < F.BufEnd) and (F.Mode = fmInput) and (InOutRes = 0);
end;

{ Fills an empty buffer, and tells whether there is a character now. A prompt is shown before the program waits. }
function Refill(var F: TextRec): Boolean; noinline;
var
  Count: Int64;
begin
  if F.Mode <> fmInput then
    RefuseInput(PFileHead(@F));
  if InOutRes <> 0 then
    Exit(False);
  if F.BufEnd > 0 then
  begin
    F.IsLineOpen := not IsLineEnd(PByte(F.BufPtr)[F.BufEnd - 1]);
    F.IsPastStart := True;
  end;
  F.BufPos := 0;
  F.BufEnd := 0;
  F.WindowEnd := 0;
  if F.InOutFunc <> nil then
    TTextDriver(F.InOutFunc)(F)
  else
  begin
    if F.Handle = OsStandardHandle(0) then
      DrainIfOutput(TextRec(Output));
    Count := OsRead(F.Handle, F.BufPtr, F.BufSize);
    if Count < 0 then
      FailOn(@F, -Count, 'cannot read ^');
    F.BufEnd := Larger(Count, 0);
  end;
  Result := F.BufPos < F.BufEnd;
end;

function Peek(var F: TextRec): Int64; inline;
begin
  if HasChar(F) or Refill(F) then
    Result := PByte(F.BufPtr)[F.BufPos]
  else
    Result := NoChar;
end;

function kpa_text_eof(var F: TextRec): Boolean;
begin
  Result := Peek(F) = NoChar;
end;

function kpa_text_eoln(var F: TextRec): Boolean;
var
  Code: Int64;
begin
  Code := Peek(F);
  Result := (Code = NoChar) or IsLineEnd(Code);
end;

function kpa_read_char(var F: TextRec): Char;
var
  Code: Int64;
begin
  Code := Peek(F);
  if Code = NoChar then
    Exit(EndOfFileChar);
  Inc(F.BufPos);
  Result := Char(Code);
end;

{ How many of the characters come before a line end. It tries eight at a time for a byte below 14. }
function LineLength(Chars: PByte; Count: Int64): Int64;
const
  Fourteens = $0E0E0E0E0E0E0E0E;
  LowBits = $7F7F7F7F7F7F7F7F;
var
  Bytes: Int64;
begin
  Result := 0;
  while Result < Count do
  begin
    if Result + 8 <= Count then
    begin
      Bytes := NtoLE(PInt64(Chars + Result)^);
      Bytes := (Bytes - Fourteens) and not (Bytes or LowBits);
      if Bytes = 0 then
      begin
        Inc(Result, 8);
        Continue;
      end;
      Inc(Result, TrailingZeros(QWord(Bytes)) shr 3);
    end;
    if IsLineEnd(Chars[Result]) then
      Exit;
    Inc(Result);
  end;
end;

{ Takes as much of the line as the buffer holds, up to Limit characters. Gives how many; none at the end of the line. }
function TakeFromLine(var F: TextRec; Limit: Int64; out Chars: PChar): Int64; noinline;
begin
  Chars := nil;
  if (Limit = 0) or (Peek(F) = NoChar) then
    Exit(0);
  Chars := PChar(F.BufPtr) + F.BufPos;
  Result := LineLength(PByte(Chars), Smaller(Limit, F.BufEnd - F.BufPos));
  Inc(F.BufPos, Result);
end;

{ Moves past the line end that is next. }
procedure PassLineEnd(var F: TextRec); inline;
begin
  Inc(F.BufPos);
  if (PChar(F.BufPtr)[F.BufPos - 1] = #13) and (Peek(F) = 10) then
    Inc(F.BufPos);
end;

procedure kpa_read_line(var F: TextRec); noinline;
var
  Code: Int64;
  Chars: PChar;
begin
  repeat
    Code := Peek(F);
    if Code = NoChar then
      Exit;
  until IsLineEnd(Code) or (TakeFromLine(F, High(Int64), Chars) = 0);
  PassLineEnd(F);
end;

function kpa_read_string(var F: TextRec; Target: Pointer): Pointer;
var
  Chars: PChar;
  Count: Int64;
begin
  Count := TakeFromLine(F, High(Int64), Chars);
  Result := kpa_string_set(Target, Chars, Count);
  while (Count > 0) and (F.BufPos = F.BufEnd) do
  begin
    Count := TakeFromLine(F, High(Int64), Chars);
    Result := kpa_string_append(Result, Chars, Count);
  end;
end;

{ Gives how many characters of the line it stored. }
function ReadInto(var F: TextRec; Destination: PChar; Capacity: Int64): Int64;
var
  Chars: PChar;
  Count: Int64;
begin
  Result := 0;
  repeat
    Count := TakeFromLine(F, Capacity - Result, Chars);
    MoveBytes(Destination + Result, Chars, Count);
    Inc(Result, Count);
  until (Count = 0) or (F.BufPos < F.BufEnd);
end;

procedure kpa_read_short(var F: TextRec; var S: ShortString; Capacity: Int64);
begin
  S[0] := Char(ReadInto(F, @S[1], Capacity));
end;

procedure kpa_read_chars(var F: TextRec; Destination: PChar; Capacity: Int64);
var
  Count: Int64;
begin
  Count := ReadInto(F, Destination, Capacity);
  FillBytes(Destination + Count, 0, Capacity - Count);
end;

{ Skips blanks and control characters, line ends too if CrossesLines, and gives what is next. }
function SkipBlanks(var F: TextRec; CrossesLines: Boolean): Int64; inline;
begin
  repeat
    Result := Peek(F);
    if (Result = NoChar) or (Result > Ord(' ')) or (not CrossesLines and IsLineEnd(Result)) then
      Exit;
    Inc(F.BufPos);
  until False;
end;

function SeekEof(var F: Text): Boolean;
begin
  Result := SkipBlanks(TextRec(F), True) = NoChar;
end;

function SeekEof: Boolean;
begin
  Result := SeekEof(Input);
end;

function SeekEoln(var F: Text): Boolean;
begin
  Result := SkipBlanks(TextRec(F), False) <= Ord(' ');
end;

function SeekEoln: Boolean;
begin
  Result := SeekEoln(Input);
end;

{ Moves the next character to WordChars. A word that does not fit is spoilt, so that it is no number. }
procedure TakeIntoWord(var F: TextRec; var Count: Int64); inline;
begin
  if Count < MaxWordLength then
  begin
    WordChars[Count] := PChar(F.BufPtr)[F.BufPos];
    Inc(Count);
  end
  else
    WordChars[MaxWordLength - 1] := '?';
  Inc(F.BufPos);
end;

const
  NoInteger = '^ has ''@'' where an integer should be';
  NoNumber = '^ has ''@'' where a number should be';

{ Bytes outside printable ASCII are escaped, since many are invisible or look like a blank or a minus. }
procedure RefuseWord(var F: TextRec; Chars: PChar; Count: Int64; Pattern: PChar); cold;
const
  MostShown = 40;
var
  Shown: ShortString;
  Index: Int64;
begin
  Shown := '';
  for Index := 0 to Smaller(Count, MostShown) - 1 do
    if Chars[Index] in [' '..'~'] then
      Shown := Shown + Chars[Index]
    else
      Shown := Shown + '\x' + HexStr(Int64(Ord(Chars[Index])), 2);
  FailOn(@F, ErrorBadNumber, Pattern, Int64(@Shown));
end;

const
  Utf8Mark = #$EF#$BB#$BF;

{ Passes a UTF-8 byte-order mark and the blanks after it, and gives what is next. Anything else is refused. }
function SkipMark(var F: TextRec): Int64; cold;
var
  Count: Int64;
begin
  Count := 0;
  while Peek(F) > Ord(' ') do
  begin
    TakeIntoWord(F, Count);
    if (Count = Length(Utf8Mark)) and (CompareBytes(@WordChars[0], PChar(Utf8Mark), Count) = 0) then
      Exit(SkipBlanks(F, True));
  end;
  if (Count >= 2) and ((PWord(@WordChars[0])^ = $FEFF) or (PWord(@WordChars[0])^ = $FFFE)) then
    FailOn(@F, ErrorBadNumber, '^ is in UTF-16; save it as UTF-8')
  else
    RefuseWord(F, @WordChars[0], Count, NoNumber);
  Result := NoChar;
end;

{ Skips blanks, line ends and a byte-order mark at the very start of the file, and gives what is next. }
function SkipToWord(var F: TextRec): Int64; inline;
begin
  Result := SkipBlanks(F, True);
  if (Result >= Ord(Utf8Mark[1])) and (F.BufPos = 0) and not F.IsPastStart then
    Result := SkipMark(F);
end;

{ Takes the next word, which blanks end, and gives its length: 0 at the end of the file. }
function TakeWord(var F: TextRec; out Chars: PChar): Int64; noinline;
var
  Place, Stop: PChar;
  Count: Int64;
begin
  Chars := nil;
  if SkipToWord(F) = NoChar then
    Exit(0);
  Chars := PChar(F.BufPtr) + F.BufPos;
  Stop := PChar(F.BufPtr) + F.BufEnd;
  Place := Chars;
  repeat
    Inc(Place);
  until (Place = Stop) or (Place^ <= ' ');
  Count := Place - Chars;
  if Place < Stop then
    Inc(F.BufPos, Count)
  else
  begin
    Chars := @WordChars[0];
    Count := 0;
    while Peek(F) > Ord(' ') do
      TakeIntoWord(F, Count);
  end;
  Result := Count;
end;

{ Size is as for ScanInteger. }
function ReadIntegerWord(var F: TextRec; Size: Int64): Int64; noinline;
var
  Chars: PChar;
  Count, Code: Int64;
begin
  Count := TakeWord(F, Chars);
  Result := ScanInteger(Chars, Count, Size, Code);
  if (Code <> 0) and (Count > 0) then
    RefuseWord(F, Chars, Count, NoInteger);
end;

{ A plain decimal number that lies whole in the buffer is converted as it is passed. }
function kpa_read_integer(var F: TextRec): Int64; noinline;
const
  MostDigits = 18;
var
  Start, Place: PByte;
  Digit: Int64;
  IsNegative: Boolean;
begin
  if SkipBlanks(F, True) = NoChar then
    Exit(0);
  if F.BufEnd - F.BufPos > MostDigits + 1 then
  begin
    Start := PByte(F.BufPtr) + F.BufPos;
    IsNegative := Start^ = Ord('-');
    Inc(Start, Ord(IsNegative));
    Place := Start;
    Result := 0;
    repeat
      Digit := Int64(Place^) - Ord('0');
      if QWord(Digit) > 9 then
        Break;
      Result := Result * 10 + Digit;
      Inc(Place);
    until Place = Start + MostDigits;
    if (Place^ <= Ord(' ')) and (Place <> Start) then
    begin
      F.BufPos := Place - PByte(F.BufPtr);
      Exit(Result * (1 - 2 * Ord(IsNegative)));
    end;
  end;
  Result := ReadIntegerWord(F, SizeOf(Int64));
end;

function kpa_read_unsigned(var F: TextRec): QWord;
begin
  Result := QWord(ReadIntegerWord(F, 0));
end;

function kpa_read_real(var F: TextRec): Double; noinline;
var
  Chars: PChar;
  Count, Code: Int64;
begin
  { Unlike an integer, a real is 0 only if blanks come before the end. }
  if Peek(F) = NoChar then
    FailOn(@F, ErrorBadNumber, '^ has ended where a number should be');
  Count := TakeWord(F, Chars);
  Result := kpa_val_real(Chars, Count, Code);
  if (Code <> 0) and (Count > 0) then
    RefuseWord(F, Chars, Count, NoNumber);
end;

function kpa_read_currency(var F: TextRec): Int64;
var
  Chars: PChar;
  Count, Code: Int64;
begin
  Count := TakeWord(F, Chars);
  Result := kpa_val_currency(Chars, Count, Code);
  if (Code <> 0) and (Count > 0) then
    RefuseWord(F, Chars, Count, NoNumber);
end;

function kpa_read_enumeration(var F: TextRec; Info: PTypeDescription): Int64;
var
  Chars: PChar;
  Count, Code: Int64;
begin
  Count := TakeWord(F, Chars);
  Result := kpa_val_enumeration(Chars, Count, Info, Code);
  if Code <> 0 then
    RefuseWord(F, Chars, Count, '^ has ''@'' where a member of an enumeration should be');
end;
