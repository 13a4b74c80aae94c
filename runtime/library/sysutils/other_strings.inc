{ More names for wide and zero-terminated text, and strings on the heap. }

function UnicodeUpperCase(const Text: UnicodeString): UnicodeString;
begin
  Result := UpperCase(Text);
end;

function UnicodeLowerCase(const Text: UnicodeString): UnicodeString;
begin
  Result := LowerCase(Text);
end;

function WideCompareStr(const Left, Right: UnicodeString): Integer;
begin
  Result := Ord(Left > Right) - Ord(Left < Right);
end;

function WideCompareText(const Left, Right: UnicodeString): Integer;
begin
  Result := WideCompareStr(UpperCase(Left), UpperCase(Right));
end;

function UnicodeCompareStr(const Left, Right: UnicodeString): Integer;
begin
  Result := WideCompareStr(Left, Right);
end;

function UnicodeCompareText(const Left, Right: UnicodeString): Integer;
begin
  Result := WideCompareText(Left, Right);
end;

function WideSameText(const Left, Right: UnicodeString): Boolean;
begin
  Result := WideCompareText(Left, Right) = 0;
end;

function UnicodeSameText(const Left, Right: UnicodeString): Boolean;
begin
  Result := WideSameText(Left, Right);
end;

function UnicodeStringReplace(const Text, Old, New: UnicodeString; Flags: TReplaceFlags): UnicodeString;
begin
  Result := UTF8Decode(StringReplace(UTF8Encode(Text), UTF8Encode(Old), UTF8Encode(New), Flags));
end;

function ByteLength(const Text: UnicodeString): Integer;
begin
  Result := Length(Text) * SizeOf(WideChar);
end;

function AnsiStrLComp(Left, Right: PChar; MaxLen: SizeInt): Integer;
begin
  Result := StrLComp(Left, Right, MaxLen);
end;

function AnsiStrLIComp(Left, Right: PChar; MaxLen: SizeInt): Integer;
begin
  Result := StrLIComp(Left, Right, MaxLen);
end;

function AnsiStrPos(Text, Wanted: PChar): PChar;
begin
  Result := StrPos(Text, Wanted);
end;

function AnsiStrScan(Text: PChar; Wanted: Char): PChar;
begin
  Result := StrScan(Text, Wanted);
end;

function NewStr(const Text: string): PAnsiString;
begin
  New(Result);
  Result^ := Text;
end;

procedure DisposeStr(Text: PAnsiString);
begin
  Dispose(Text);
end;
