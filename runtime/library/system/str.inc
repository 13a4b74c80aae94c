{ Str, and the names of Booleans and of the members of enumerations. }

const
  BooleanNames: array[Boolean] of string[5] = ('FALSE', 'TRUE');

{ Sets S to the characters from Start up to Stop, with blanks before them to fill Width. }
procedure SetField(var S: ShortString; Start, Stop: PChar; Width: Int64);
var
  Count, Blanks: Int64;
begin
  Count := Smaller(Stop - Start, 255);
  Blanks := Larger(Smaller(Width, 255) - Count, 0);
  if Blanks > 0 then
    FillBytes(@S[1], Ord(' '), Blanks);
  MoveBytes(PChar(@S[1]) + Blanks, Start, Count);
  S[0] := Char(Blanks + Count);
end;

procedure kpa_str_integer(var S: ShortString; Value, Width: Int64);
var
  Chars: TIntegerChars;
begin
  SetField(S, StoreInteger(@Chars[IntegerRoom], Value), @Chars[IntegerRoom], Width);
end;

procedure kpa_str_unsigned(var S: ShortString; Value: QWord; Width: Int64);
var
  Chars: TIntegerChars;
begin
  SetField(S, StoreDigits(@Chars[IntegerRoom], Value), @Chars[IntegerRoom], Width);
end;

procedure kpa_str_boolean(var S: ShortString; Value: Boolean; Width: Int64);
var
  Start: PChar;
begin
  Start := @BooleanNames[Ord(Value) <> 0][1];
  SetField(S, Start, Start + Ord(Start[-1]), Width);
end;

function MemberName(Value: Int64; Info: PTypeDescription): PShortString;
var
  Index: Int64;
begin
  if (Value >= 0) and (Value < Info^.MemberCount) and (Info^.Members[Value].Value = Value) then
    Exit(Info^.Members[Value].Name);
  for Index := 0 to Info^.MemberCount - 1 do
    if Info^.Members[Index].Value = Value then
      Exit(Info^.Members[Index].Name);
  RaiseError(ErrorBadEnumeration, 'no member of the enumeration has the value %', Value);
end;

procedure kpa_str_enumeration(var S: ShortString; Value, Width: Int64; Info: PTypeDescription);
begin
  S := MemberName(Value, Info)^;
  while Length(S) < Smaller(Width, 255) do
    kpa_short_append_char(S, 255, ' ');
end;

procedure SetRealField(var S: ShortString; Value: Double; Width, Decimals: Int64; const Style: TRealStyle);
var
  Chars: TRealChars;
begin
  Width := FieldWidth(Width, Style);
  SetField(S, StoreReal(@Chars[RealRoom], Value, Width, Decimals, Style), @Chars[RealRoom], Width);
end;

procedure kpa_str_real(var S: ShortString; Value: Double; Width, Decimals: Int64);
begin
  SetRealField(S, Value, Width, Decimals, DoubleStyle);
end;

procedure kpa_str_single(var S: ShortString; Value: Double; Width, Decimals: Int64);
begin
  SetRealField(S, Value, Width, Decimals, SingleStyle);
end;

procedure kpa_str_currency(var S: ShortString; Value, Width, Decimals: Int64);
var
  Chars: TRealChars;
begin
  Width := FieldWidth(Width, CurrencyStyle);
  SetField(S, StoreCurrency(@Chars[RealRoom], Value, Width, Decimals), @Chars[RealRoom], Width);
end;
