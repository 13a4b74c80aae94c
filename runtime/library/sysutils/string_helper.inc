{ The methods of strings, but for splitting and joining. }

function TStringHelper.GetChar(Index: SizeInt): Char;
begin
  Result := Self[Index + 1];
end;

function TStringHelper.GetLength: SizeInt;
begin
  Result := System.Length(Self);
end;

class function TStringHelper.Create(Filler: Char; Count: SizeInt): string;
begin
  Result := StringOfChar(Filler, Count);
end;

class function TStringHelper.Create(const Letters: array of Char): string;
begin
  SetString(Result, PChar(@Letters), System.Length(Letters));
end;

class function TStringHelper.Compare(const Left, Right: string; IgnoreCase: Boolean): Integer;
begin
  if IgnoreCase then
    Result := AnsiCompareText(Left, Right)
  else
    Result := CompareStr(Left, Right);
end;

class function TStringHelper.CompareOrdinal(const Left, Right: string): Integer;
begin
  Result := CompareStr(Left, Right);
end;

class function TStringHelper.CompareText(const Left, Right: string): Integer;
begin
  Result := SysUtils.CompareText(Left, Right);
end;

class function TStringHelper.Equals(const Left, Right: string): Boolean;
begin
  Result := Left = Right;
end;

class function TStringHelper.Format(const Pattern: string; const Args: array of const): string;
begin
  Result := SysUtils.Format(Pattern, Args);
end;

class function TStringHelper.IsNullOrEmpty(const Text: string): Boolean;
begin
  Result := Text = '';
end;

class function TStringHelper.IsNullOrWhiteSpace(const Text: string): Boolean;
begin
  Result := Text.Trim = '';
end;

class function TStringHelper.LowerCase(const Text: string): string;
begin
  Result := Text.ToLower;
end;

class function TStringHelper.UpperCase(const Text: string): string;
begin
  Result := Text.ToUpper;
end;

class function TStringHelper.Parse(Value: Int64): string;
begin
  Result := IntToStr(Value);
end;

class function TStringHelper.Parse(Value: Double): string;
begin
  Result := FloatToStr(Value);
end;

class function TStringHelper.Parse(Value: Boolean): string;
begin
  Result := BoolToStr(Value);
end;

class function TStringHelper.ToInteger(const Text: string): Integer;
begin
  Result := StrToInt(Text);
end;

class function TStringHelper.ToInt64(const Text: string): Int64;
begin
  Result := StrToInt64(Text);
end;

class function TStringHelper.ToDouble(const Text: string): Double;
begin
  Result := StrToFloat(Text);
end;

function TStringHelper.CompareTo(const Other: string): Integer;
begin
  Result := SignOf(CompareStr(Self, Other));
end;

function TStringHelper.Equals(const Other: string): Boolean;
begin
  Result := Self = Other;
end;

function TStringHelper.IsEmpty: Boolean;
begin
  Result := Self = '';
end;

function TStringHelper.Contains(const Part: string): Boolean;
begin
  Result := Pos(Part, Self) > 0;
end;

function TStringHelper.StartsWith(const Part: string; IgnoreCase: Boolean): Boolean;
begin
  Result := OccursAt(Part, Self, 1) or IgnoreCase and SameText(Part, LeftStr(Self, Part.Length));
end;

function TStringHelper.EndsWith(const Part: string; IgnoreCase: Boolean): Boolean;
begin
  Result := OccursAt(Part, Self, Length - Part.Length + 1) or
    IgnoreCase and SameText(Part, RightStr(Self, Part.Length));
end;

function TStringHelper.CountChar(Wanted: Char): SizeInt;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 1 to Length do
    Inc(Result, Ord(Self[Index] = Wanted));
end;

function TStringHelper.IndexOf(const Part: string; Start, Count: SizeInt): SizeInt;
begin
  Result := Pos(Part, Self, Larger(Start, 0) + 1) - 1;
  if Result + Part.Length > Start + Count then
    Result := -1;
end;

function TStringHelper.IndexOfAny(const Wanted: array of Char; Start, Count: SizeInt): SizeInt;
var
  Members: TSysCharSet;
  Index: SizeInt;
begin
  Members := SetOfChars(Wanted);
  for Index := Larger(Start, 0) to Smaller(Start + Count, Length) - 1 do
    if Chars[Index] in Members then
      Exit(Index);
  Result := -1;
end;

{ The whole part must lie within the Count characters that end at Start. }
function TStringHelper.LastIndexOf(const Part: string; Start, Count: SizeInt): SizeInt;
var
  Index: SizeInt;
begin
  Start := Smaller(Start, Length - 1);
  for Index := Start - Part.Length + 1 downto Larger(Start - Count + 1, 0) do
    if (Part <> '') and OccursAt(Part, Self, Index + 1) then
      Exit(Index);
  Result := -1;
end;

function TStringHelper.LastIndexOfAny(const Wanted: array of Char; Start: SizeInt): SizeInt;
begin
  Result := Substring(0, Start + 1).LastDelimiter(string.Create(Wanted));
end;

function TStringHelper.IsDelimiter(const Delimiters: string; Index: SizeInt): Boolean;
begin
  Result := SysUtils.IsDelimiter(Delimiters, Self, Index + 1);
end;

function TStringHelper.LastDelimiter(const Delimiters: string): SizeInt;
begin
  Result := SysUtils.LastDelimiter(Delimiters, Self) - 1;
end;

function TStringHelper.Substring(Start, Count: SizeInt): string;
begin
  Result := Copy(Self, Start + 1, Count);
end;

function TStringHelper.Insert(Start: SizeInt; const Part: string): string;
begin
  System.Insert(Part, Self, Start + 1);
  Result := Self;
end;

function TStringHelper.Remove(Start, Count: SizeInt): string;
begin
  Result := Self;
  Delete(Result, Start + 1, Count);
end;

function TStringHelper.Replace(const Old, New: string; Flags: TReplaceFlags): string;
begin
  Result := StringReplace(Self, Old, New, Flags);
end;

function TStringHelper.Format(const Args: array of const): string;
begin
  Result := SysUtils.Format(Self, Args);
end;

function TStringHelper.PadLeft(Width: SizeInt; Filler: Char): string;
begin
  Result := StringOfChar(Filler, Width - Length) + Self;
end;

function TStringHelper.PadRight(Width: SizeInt; Filler: Char): string;
begin
  Result := Self + StringOfChar(Filler, Width - Length);
end;

function TStringHelper.QuotedString(Quote: Char): string;
begin
  Result := AnsiQuotedStr(Self, Quote);
end;

function TStringHelper.DeQuotedString(Quote: Char): string;
begin
  Result := AnsiDequotedStr(Self, Quote);
end;

function TStringHelper.Trim: string;
begin
  Result := SysUtils.Trim(Self);
end;

function TStringHelper.Trim(const Unwanted: array of Char): string;
begin
  Result := TrimChars(Self, SetOfChars(Unwanted), SetOfChars(Unwanted));
end;

function TStringHelper.TrimLeft: string;
begin
  Result := SysUtils.TrimLeft(Self);
end;

function TStringHelper.TrimLeft(const Unwanted: array of Char): string;
begin
  Result := TrimChars(Self, SetOfChars(Unwanted), []);
end;

function TStringHelper.TrimRight: string;
begin
  Result := SysUtils.TrimRight(Self);
end;

function TStringHelper.TrimRight(const Unwanted: array of Char): string;
begin
  Result := TrimChars(Self, [], SetOfChars(Unwanted));
end;

function TStringHelper.TrimStart(const Unwanted: array of Char): string;
begin
  Result := TrimLeft(Unwanted);
end;

function TStringHelper.TrimEnd(const Unwanted: array of Char): string;
begin
  Result := TrimRight(Unwanted);
end;

function TStringHelper.ToLower: string;
begin
  Result := SysUtils.LowerCase(Self);
end;

function TStringHelper.ToLowerInvariant: string;
begin
  Result := ToLower;
end;

function TStringHelper.ToUpper: string;
begin
  Result := SysUtils.UpperCase(Self);
end;

function TStringHelper.ToUpperInvariant: string;
begin
  Result := ToUpper;
end;

function TStringHelper.ToCharArray: TCharArray;
begin
  Result := TCharArray(BytesOf(Self));
end;

function TStringHelper.ToBoolean: Boolean;
begin
  Result := StrToBool(Self);
end;

function TStringHelper.ToInteger: Integer;
begin
  Result := StrToInt(Self);
end;

function TStringHelper.ToInt64: Int64;
begin
  Result := StrToInt64(Self);
end;

function TStringHelper.ToSingle: Single;
begin
  Result := StrToFloat(Self);
end;

function TStringHelper.ToDouble: Double;
begin
  Result := StrToFloat(Self);
end;

function TStringHelper.ToExtended: Extended;
begin
  Result := StrToFloat(Self);
end;

function TStringHelper.GetHashCode: Integer;
var
  Index: SizeInt;
begin
  Result := 0;
  for Index := 1 to Length do
    Result := Integer(31 * Result + Ord(Self[Index]));
end;
