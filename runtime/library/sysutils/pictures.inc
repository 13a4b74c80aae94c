{ FormatFloat: a number laid out after a picture such as '#,##0.00;(0.00);zero'. }

type
  TPicture = record
    Text: string;
    { Digit places before and after the point, and how many of them always show. }
    Whole, Fraction, ForcedWhole, ForcedFraction: Integer;
    Grouped, Scientific: Boolean;
  end;

{ The index of the quote that closes the one at Index, or one past the end. }
function ClosingQuote(const Text: string; Index: SizeInt): SizeInt;
begin
  Result := Pos(Text[Index], Text, Index + 1);
  if Result = 0 then
    Result := Length(Text) + 1;
end;

{ The length of the exponent part, like 'E+00', that starts at Index, or 0. }
function ExponentLength(const Text: string; Index: SizeInt): SizeInt;
begin
  if not (Text[Index] in ['e', 'E']) or not IsDelimiter('+-', Text, Index + 1) then
    Exit(0);
  Result := 2;
  while IsDelimiter('0', Text, Index + Result) do
    Inc(Result);
end;

function PictureSection(const Text: string; Wanted: Integer): string;
var
  Index, Start: SizeInt;
begin
  Start := 1;
  Index := 1;
  while Index <= Length(Text) do
  begin
    if Text[Index] in ['''', '"'] then
      Index := ClosingQuote(Text, Index)
    else if Text[Index] = ';' then
    begin
      if Wanted = 0 then
        Break;
      Dec(Wanted);
      Start := Index + 1;
    end;
    Inc(Index);
  end;
  Result := Copy(Text, Start, (Index - Start) * Ord(Wanted = 0));
end;

function ParsedPicture(const Text: string): TPicture;
var
  Index: SizeInt;
  InFraction: Boolean;
begin
  Result := Default(TPicture);
  Result.Text := Text;
  InFraction := False;
  Index := 1;
  while Index <= Length(Text) do
  begin
    case Text[Index] of
      '''', '"': Index := ClosingQuote(Text, Index);
      '.': InFraction := True;
      ',': Result.Grouped := True;
      '0', '#':
        if InFraction then
        begin
          Inc(Result.Fraction);
          if Text[Index] = '0' then
            Result.ForcedFraction := Result.Fraction;
        end
        else
        begin
          Inc(Result.Whole);
          Inc(Result.ForcedWhole, Ord((Text[Index] = '0') or (Result.ForcedWhole > 0)));
        end;
      'e', 'E':
        if ExponentLength(Text, Index) > 0 then
        begin
          Result.Scientific := True;
          Inc(Index, ExponentLength(Text, Index) - 1);
        end;
    end;
    Inc(Index);
  end;
end;

{ Place counts digits before the point, so 1 is the units and 0 the tenths. }
function FilledPicture(const Picture: TPicture; const Number: TDecimal; Exponent: Integer;
  const Settings: TFormatSettings): string;
var
  Index, Stop: SizeInt;
  Place, Highest, Lowest, Slot: Integer;

  procedure PutDigitsDownTo(Last: Integer);
  begin
    while (Place >= Last) and (Place >= Lowest) do
    begin
      if Place = 0 then
        Result := Result + Settings.DecimalSeparator;
      PutChar(Result, DigitAt(Number, Number.Point - Place + 1));
      if Picture.Grouped and (Place > 1) and (Place mod 3 = 1) and (Settings.ThousandSeparator <> #0) then
        Result := Result + Settings.ThousandSeparator;
      Dec(Place);
    end;
  end;

begin
  Highest := Larger(Picture.ForcedWhole, Number.Point * Ord(Number.Digits <> ''));
  if Picture.Scientific then
    Highest := Picture.Whole;
  Lowest := 1 - Larger(Picture.ForcedFraction, Length(Number.Digits) - Number.Point);
  Place := Highest;
  Slot := Picture.Whole;
  Result := '';
  Index := 1;
  while Index <= Length(Picture.Text) do
  begin
    Stop := Index + Larger(ExponentLength(Picture.Text, Index) - 1, 0);
    case Picture.Text[Index] of
      '''', '"':
        begin
          Stop := ClosingQuote(Picture.Text, Index);
          Result := Result + Copy(Picture.Text, Index + 1, Stop - Index - 1);
        end;
      '0', '#':
        begin
          PutDigitsDownTo(Slot);
          Dec(Slot);
        end;
      '.', ',': ;
    else
      Result := Result + Picture.Text[Index];
      if Stop > Index then
        PutExponent(Result, Exponent, Smaller(Stop - Index - 1, 4), Picture.Text[Index + 1] = '+');
    end;
    Index := Stop + 1;
  end;
end;

function PictureText(const Text: string; Number: TDecimal; const Settings: TFormatSettings): string;
const
  LongestWholePart = 18;
var
  Section, Sign: string;
  Picture: TPicture;
  Exponent: Integer;
begin
  Section := PictureSection(Text, Ord(HasSign(Number)) + 2 * Ord(Number.Digits = ''));
  Sign := '';
  if Section = '' then
  begin
    Section := PictureSection(Text, 0);
    Sign := StringOfChar('-', Ord(HasSign(Number)));
  end;
  Picture := ParsedPicture(Section);
  if (Section = '') or (not Picture.Scientific and (Number.Point >= LongestWholePart)) then
  begin
    RoundDecimal(Number, 15);
    Exit(StyledText(Number, ffGeneral, 15, 0, Settings));
  end;
  Exponent := 0;
  if not Picture.Scientific then
    RoundDecimal(Number, Number.Point + Picture.Fraction)
  else if Number.Digits <> '' then
  begin
    RoundDecimal(Number, Picture.Whole + Picture.Fraction);
    Exponent := Number.Point - Picture.Whole;
    Number.Point := Picture.Whole;
  end;
  Result := Sign + FilledPicture(Picture, Number, Exponent, Settings);
end;

function FormatFloat(const Picture: string; Value: Double; const Settings: TFormatSettings): string;
begin
  if not IsFinite(Value) then
    Exit(NonFiniteText(Value));
  Result := PictureText(Picture, SignificantDigits(Value, DoubleDigits, dsPrinted), Settings);
end;

function FormatFloat(const Picture: string; Value: Double): string;
begin
  Result := FormatFloat(Picture, Value, DefaultFormatSettings);
end;

function FormatCurr(const Picture: string; Value: Currency): string;
begin
  Result := PictureText(Picture, CurrencyDecimal(Value), DefaultFormatSettings);
end;
