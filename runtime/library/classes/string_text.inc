{ TStrings as one text: lines, delimited fields and files. }

function TStrings.GetTrailingLineBreak: Boolean;
begin
  Result := not FSkipLastLineBreak;
end;

procedure TStrings.SetTrailingLineBreak(Value: Boolean);
begin
  FSkipLastLineBreak := not Value;
end;

function TStrings.GetTextStr: string;
var
  Index: Integer;
  Lines: string;
begin
  Lines := '';
  for Index := 0 to Count - 1 do
    Lines := Lines + Strings[Index] + FLineBreak;
  if FSkipLastLineBreak and (Count > 0) then
    SetLength(Lines, Length(Lines) - Length(FLineBreak));
  Result := Lines;
end;

procedure TStrings.SetTextStr(const Value: string);
begin
  Clear;
  AddText(Value);
end;

procedure TStrings.SetText(Value: PChar);
begin
  Text := Value;
end;

{ Unless the program has chosen a line break of its own, LF, CR LF and CR all end a line. }
procedure TStrings.AddText(const Value: string);
var
  Start, Stop, Skipped: SizeInt;
begin
  Start := 1;
  while Start <= Length(Value) do
  begin
    if FLineBreak = LineEnding then
    begin
      Stop := Start;
      while (Stop <= Length(Value)) and not (Value[Stop] in [#10, #13]) do
        Inc(Stop);
      Skipped := 1 + Ord((Stop < Length(Value)) and (Value[Stop] = #13) and (Value[Stop + 1] = #10));
    end
    else
    begin
      Stop := Pos(FLineBreak, Value, Start);
      if Stop = 0 then
        Stop := Length(Value) + 1;
      Skipped := Length(FLineBreak);
    end;
    Add(Copy(Value, Start, Stop - Start));
    Start := Stop + Skipped;
  end;
end;

{ What ends a field that has no quotes. }
function FieldEnds(Delimiter: Char; IsStrict: Boolean): TSysCharSet;
begin
  Result := [Delimiter];
  if not IsStrict then
    Result := Result + [#0..' '];
end;

{ The first index from Start on that holds one of Stops, or one past the end. }
function SkipTo(const Text: string; Start: SizeInt; const Stops: TSysCharSet): SizeInt;
begin
  Result := Start;
  while (Result <= Length(Text)) and not (Text[Result] in Stops) do
    Inc(Result);
end;

function TStrings.Joined(ADelimiter, Quote: Char; IsStrict: Boolean): string;
var
  Fields: TStringArray;
  Specials: TSysCharSet;
  Index: Integer;
begin
  Fields := ToStringArray;
  Specials := FieldEnds(ADelimiter, IsStrict) + [Quote];
  for Index := 0 to High(Fields) do
    if (Quote <> #0) and (FAlwaysQuote or (SkipTo(Fields[Index], 1, Specials) <= Length(Fields[Index])) or
      (Length(Fields) = 1) and (Fields[0] = '')) then
      Fields[Index] := AnsiQuotedStr(Fields[Index], Quote);
  Result := string.Join(ADelimiter, Fields);
end;

procedure TStrings.AddSeparated(const Value: string; ADelimiter, Quote: Char; IsStrict: Boolean);
var
  Ends, Unskipped: TSysCharSet;
  Index, Stop: SizeInt;
  Rest: PChar;
  IsFirst: Boolean;
begin
  Ends := FieldEnds(ADelimiter, IsStrict);
  Unskipped := [#0..#255] - Ends + [ADelimiter];
  Index := SkipTo(Value, 1, Unskipped);
  IsFirst := True;
  while Index <= Length(Value) do
  begin
    Index := SkipTo(Value, Index + Ord(not IsFirst and (Value[Index] = ADelimiter)), Unskipped);
    Rest := PChar(Value) + Index - 1;
    if (Rest^ = Quote) and (Quote <> #0) then
    begin
      Add(AnsiExtractQuotedStr(Rest, Quote));
      Stop := Rest - PChar(Value) + 1;
    end
    else
    begin
      Stop := SkipTo(Value, Index, Ends);
      Add(Copy(Value, Index, Stop - Index));
    end;
    Index := SkipTo(Value, Stop, Unskipped);
    IsFirst := False;
  end;
end;

function TStrings.GetCommaText: string;
begin
  Result := Joined(',', '"', False);
end;

procedure TStrings.AddCommaText(const Value: string);
begin
  AddSeparated(Value, ',', '"', FStrictDelimiter);
end;

procedure TStrings.SetCommaText(const Value: string);
begin
  Clear;
  AddCommaText(Value);
end;

function TStrings.GetDelimitedText: string;
begin
  Result := Joined(FDelimiter, FQuoteChar, FStrictDelimiter);
end;

procedure TStrings.AddDelimitedText(const Value: string; ADelimiter: Char; IsStrict: Boolean);
begin
  AddSeparated(Value, ADelimiter, FQuoteChar, IsStrict);
end;

procedure TStrings.AddDelimitedText(const Value: string);
begin
  AddDelimitedText(Value, FDelimiter, FStrictDelimiter);
end;

procedure TStrings.SetDelimitedText(const Value: string);
begin
  Clear;
  AddDelimitedText(Value);
end;

function WithoutByteOrderMark(const Text: string): string;
begin
  Result := Text.Substring(3 * Ord(Text.StartsWith(#$EF#$BB#$BF)));
end;

procedure TStrings.LoadFromStream(Stream: TStream);
var
  Contents: TStringStream;
begin
  Contents := TStringStream.Create;
  try
    Pour(Stream, Contents, High(Int64));
    Text := WithoutByteOrderMark(Contents.DataString);
  finally
    Contents.Free;
  end;
end;

procedure TStrings.LoadFromFile(const FileName: string);
begin
  UseFile(FileName, fmOpenRead, @LoadFromStream);
end;

procedure TStrings.LoadFromFile(const FileName: string; Encoding: TEncoding);
begin
  Text := WithoutByteOrderMark(Encoding.GetAnsiString(BytesOf(GetFileAsString(FileName))));
end;

procedure TStrings.SaveToStream(Stream: TStream);
var
  Contents: string;
begin
  Contents := Text;
  Stream.WriteBuffer(PChar(Contents)^, Length(Contents));
end;

procedure TStrings.SaveToFile(const FileName: string);
begin
  UseFile(FileName, fmCreate, @SaveToStream);
end;

function ExtractStrings(Separators, WhiteSpace: TSysCharSet; Content: PChar; Strings: TStrings;
  AddEmptyStrings: Boolean): Integer;
var
  Start: PChar;
  Field: string;
  Quote: Char;
begin
  Result := 0;
  while (Content <> nil) and (Content^ <> #0) do
  begin
    while Content^ in WhiteSpace - [#0] do
      Inc(Content);
    Start := Content;
    Quote := #0;
    while (Content^ <> #0) and ((Quote <> #0) or not (Content^ in Separators + [#10, #13])) do
    begin
      if (Content^ = Quote) or (Quote = #0) and (Content^ in ['''', '"']) then
        Quote := Chr(Ord(Quote) xor Ord(Content^));
      Inc(Content);
    end;
    SetString(Field, Start, Content - Start);
    if (Field <> '') or AddEmptyStrings then
    begin
      Strings.Add(Field);
      Inc(Result);
    end;
    Inc(Content, Ord(Content^ <> #0));
  end;
end;

procedure TStrings.SaveToFile(const FileName: string; Encoding: TEncoding);
var
  Contents: TBytesStream;
begin
  Contents := TBytesStream.Create(Concat(Encoding.GetPreamble, Encoding.GetBytes(UTF8Decode(Text))));
  try
    Contents.SaveToFile(FileName);
  finally
    Contents.Free;
  end;
end;

const
  LineBreaks: array[TTextLineBreakStyle] of string[2] = (#10, #13#10, #13);

function TStrings.GetLineBreakStyle: TTextLineBreakStyle;
var
  Style: TTextLineBreakStyle;
begin
  for Style in TTextLineBreakStyle do
    if FLineBreak = LineBreaks[Style] then
      Exit(Style);
  Result := DefaultTextLineBreakStyle;
end;

procedure TStrings.SetLineBreakStyle(Style: TTextLineBreakStyle);
begin
  FLineBreak := LineBreaks[Style];
end;
