{ The bodies of the routines in interface.inc. }

function StrLen(Text: PChar): SizeInt;
begin
  Result := 0;
  if Text <> nil then
    while Text[Result] <> #0 do
      Inc(Result);
end;

function StrPas(Text: PChar): string;
begin
  SetString(Result, Text, StrLen(Text));
end;

function StrEnd(Text: PChar): PChar;
begin
  Result := Text + StrLen(Text);
end;

function StrMove(Dest, Source: PChar; Count: SizeInt): PChar;
begin
  Move(Source^, Dest^, Count);
  Result := Dest;
end;

function StrCopy(Dest, Source: PChar): PChar;
begin
  Result := StrLCopy(Dest, Source, High(SizeInt));
end;

function StrECopy(Dest, Source: PChar): PChar;
begin
  Result := StrEnd(StrCopy(Dest, Source));
end;

function StrLCopy(Dest, Source: PChar; MaxLen: SizeInt): PChar;
var
  Count: SizeInt;
begin
  Count := 0;
  if Source <> nil then
    while (Count < MaxLen) and (Source[Count] <> #0) do
      Inc(Count);
  Result := StrMove(Dest, Source, Count);
  Dest[Count] := #0;
end;

function StrPCopy(Dest: PChar; const Source: string): PChar;
begin
  Result := StrMove(Dest, PChar(Source), Length(Source) + 1);
end;

function StrPLCopy(Dest: PChar; const Source: string; MaxLen: SizeInt): PChar;
begin
  Result := StrLCopy(Dest, PChar(Source), MaxLen);
end;

function StrCat(Dest, Source: PChar): PChar;
begin
  Result := StrLCat(Dest, Source, High(SizeInt));
end;

function StrLCat(Dest, Source: PChar; MaxLen: SizeInt): PChar;
var
  Used: SizeInt;
begin
  Used := StrLen(Dest);
  StrLCopy(Dest + Used, Source, MaxLen - Used);
  Result := Dest;
end;

function ComparePChars(Left, Right: PChar; MaxLen: SizeInt; IgnoreCase: Boolean): SizeInt;
begin
  Result := 0;
  while MaxLen > 0 do
  begin
    if IgnoreCase then
      Result := Ord(UpCase(Left^)) - Ord(UpCase(Right^))
    else
      Result := Ord(Left^) - Ord(Right^);
    if (Result <> 0) or (Left^ = #0) then
      Exit;
    Inc(Left);
    Inc(Right);
    Dec(MaxLen);
  end;
end;

function StrComp(Left, Right: PChar): SizeInt;
begin
  Result := ComparePChars(Left, Right, High(SizeInt), False);
end;

function StrLComp(Left, Right: PChar; MaxLen: SizeInt): SizeInt;
begin
  Result := ComparePChars(Left, Right, MaxLen, False);
end;

function StrIComp(Left, Right: PChar): SizeInt;
begin
  Result := ComparePChars(Left, Right, High(SizeInt), True);
end;

function StrLIComp(Left, Right: PChar; MaxLen: SizeInt): SizeInt;
begin
  Result := ComparePChars(Left, Right, MaxLen, True);
end;

function StrScan(Text: PChar; Wanted: Char): PChar;
begin
  Result := Text;
  if Text <> nil then
    while Result^ <> Wanted do
    begin
      if Result^ = #0 then
        Exit(nil);
      Inc(Result);
    end;
end;

function StrRScan(Text: PChar; Wanted: Char): PChar;
var
  Index: SizeInt;
begin
  if Text <> nil then
    for Index := StrLen(Text) downto 0 do
      if Text[Index] = Wanted then
        Exit(Text + Index);
  Result := nil;
end;

function FindPChar(Text, Wanted: PChar; IgnoreCase: Boolean): PChar;
var
  Count: SizeInt;
begin
  Count := StrLen(Wanted);
  if (Text <> nil) and (Count > 0) then
    while Text^ <> #0 do
    begin
      if ComparePChars(Text, Wanted, Count, IgnoreCase) = 0 then
        Exit(Text);
      Inc(Text);
    end;
  Result := nil;
end;

function StrPos(Text, Wanted: PChar): PChar;
begin
  Result := FindPChar(Text, Wanted, False);
end;

function StrIPos(Text, Wanted: PChar): PChar;
begin
  Result := FindPChar(Text, Wanted, True);
end;

function StrUpper(Text: PChar): PChar;
var
  Index: SizeInt;
begin
  for Index := 0 to StrLen(Text) - 1 do
    Text[Index] := UpCase(Text[Index]);
  Result := Text;
end;

function StrLower(Text: PChar): PChar;
var
  Index: SizeInt;
begin
  for Index := 0 to StrLen(Text) - 1 do
    Text[Index] := System.LowerCase(Text[Index]);
  Result := Text;
end;

function StrNew(Text: PChar): PChar;
begin
  if (Text = nil) or (Text^ = #0) then
    Exit(nil);
  Result := StrCopy(StrAlloc(StrLen(Text) + 1), Text);
end;
