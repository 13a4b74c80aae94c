{ Text to and from bytes. }

function BytesOf(const Text: string): TBytes;
begin
  Result := nil;
  SetLength(Result, Length(Text));
  Move(PChar(Text)^, PByte(Result)^, Length(Text));
end;

function StringOf(const Bytes: TBytes): UnicodeString;
begin
  Result := TEncoding.UTF8.GetString(Bytes);
end;

class function TEncoding.Shared(Form: TForm): TEncoding;
begin
  if FShared[Form] = nil then
  begin
    FShared[Form] := TEncoding.Create;
    FShared[Form].FForm := Form;
  end;
  Result := FShared[Form];
end;

class function TEncoding.GetUtf8: TEncoding;
begin
  Result := Shared(efUtf8);
end;

class function TEncoding.GetAscii: TEncoding;
begin
  Result := Shared(efAscii);
end;

class function TEncoding.GetUtf16: TEncoding;
begin
  Result := Shared(efUtf16);
end;

class function TEncoding.GetUtf16BigEndian: TEncoding;
begin
  Result := Shared(efUtf16BigEndian);
end;

function TEncoding.GetBytes(const Text: UnicodeString): TBytes;
var
  Index, Code: SizeInt;
begin
  if FForm = efUtf8 then
    Exit(BytesOf(UTF8Encode(Text)));
  Result := nil;
  SetLength(Result, Length(Text) * (1 + Ord(FForm <> efAscii)));
  for Index := 0 to Length(Text) - 1 do
  begin
    Code := Ord(Text[Index + 1]);
    if FForm <> efAscii then
    begin
      Result[2 * Index + Ord(FForm = efUtf16BigEndian)] := Byte(Code);
      Result[2 * Index + Ord(FForm = efUtf16)] := Code shr 8;
    end
    else if Code < 128 then
      Result[Index] := Code
    else
      Result[Index] := Ord('?');
  end;
end;

function TEncoding.GetAnsiBytes(const Text: string): TBytes;
begin
  if FForm = efUtf8 then
    Result := BytesOf(Text)
  else
    Result := GetBytes(UTF8Decode(Text));
end;

function TEncoding.GetByteCount(const Text: UnicodeString): Integer;
begin
  Result := Length(GetBytes(Text));
end;

function TEncoding.GetString(const Bytes: TBytes): UnicodeString;
var
  Index: SizeInt;
begin
  if FForm in [efUtf8, efAscii] then
    Exit(UTF8Decode(GetAnsiString(Bytes)));
  SetLength(Result, Length(Bytes) div 2);
  for Index := 0 to Length(Result) - 1 do
    Result[Index + 1] :=
      WideChar(Bytes[2 * Index + Ord(FForm = efUtf16BigEndian)] + Bytes[2 * Index + Ord(FForm = efUtf16)] shl 8);
end;

function TEncoding.GetString(const Bytes: TBytes; Start, Count: Integer): UnicodeString;
begin
  Result := GetString(Copy(Bytes, Start, Count));
end;

function TEncoding.GetAnsiString(const Bytes: TBytes): string;
begin
  if FForm in [efUtf8, efAscii] then
    SetString(Result, PChar(Bytes), Length(Bytes))
  else
    Result := UTF8Encode(GetString(Bytes));
end;

function TEncoding.GetPreamble: TBytes;
const
  ByteOrderMark = #$EF#$BB#$BF;
begin
  if FForm = efAscii then
    Exit(nil);
  Result := GetAnsiBytes(ByteOrderMark);
end;
