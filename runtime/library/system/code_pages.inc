{ Narrow strings and text files have one code page, UTF-8. Asking for another is an error, not a wrong conversion. }

procedure RequireUtf8(CodePage: TSystemCodePage);
begin
  case CodePage of
    CP_ACP, CP_OEMCP, CP_ASCII, CP_UTF8, CP_NONE: ;
  else
    RaiseError(ErrorCodePage, 'code page % is not supported: narrow strings are UTF-8', CodePage);
  end;
end;

function StringCodePage(const S: RawByteString): TSystemCodePage;
begin
  Result := CP_UTF8;
end;

function StringCodePage(const S: UnicodeString): TSystemCodePage;
begin
  Result := CP_UTF16;
end;

function GetTextCodePage(var F: Text): TSystemCodePage;
begin
  Result := CP_UTF8;
end;

procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);
begin
  RequireUtf8(CodePage);
end;

procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
begin
  RequireUtf8(CodePage);
end;

procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
begin
  RequireUtf8(CodePage);
end;

procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);
begin
  RequireUtf8(CodePage);
end;

{ Code pages agree on ASCII. }
procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean);
var
  C: Char;
begin
  for C in S do
    if C > #127 then
      RequireUtf8(CodePage);
end;
