{ Classes and StrUtils both have these two. }

procedure BinToHex(Bytes, Digits: PChar; Size: Integer);
var
  Index: Integer;
begin
  for Index := 0 to Size - 1 do
    Move(HexStr(Ord(Bytes[Index]), 2)[1], Digits[2 * Index], 2);
end;

function HexToBin(Digits, Bytes: PChar; Size: Integer): Integer;
const
  HexDigits = ['0'..'9', 'A'..'F', 'a'..'f'];
begin
  Result := 0;
  while (Result < Size) and (Digits[0] in HexDigits) and (Digits[1] in HexDigits) do
  begin
    Bytes[Result] := Chr(StrToInt('$' + Digits[0] + Digits[1]));
    Inc(Digits, 2);
    Inc(Result);
  end;
end;
