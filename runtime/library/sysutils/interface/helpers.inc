{ Methods for strings, numbers and truth values. Positions in a string count from 0 here. }

{$scopedenums on}
type
  TStringSplitOptions = (None, ExcludeEmpty, ExcludeLastEmpty);
  TUseBoolStrs = (False, True);
{$scopedenums off}

  TStringHelper = type helper for AnsiString
  private
    function GetChar(Index: SizeInt): Char; inline;
    function GetLength: SizeInt; inline;
  public
    const Empty = '';
    class function Create(Filler: Char; Count: SizeInt): string; static;
    class function Create(const Letters: array of Char): string; static;
    class function Compare(const Left, Right: string; IgnoreCase: Boolean = False): Integer; static;
    class function CompareOrdinal(const Left, Right: string): Integer; static;
    class function CompareText(const Left, Right: string): Integer; static;
    class function Equals(const Left, Right: string): Boolean; static;
    class function Format(const Pattern: string; const Args: array of const): string; static;
    class function IsNullOrEmpty(const Text: string): Boolean; static;
    class function IsNullOrWhiteSpace(const Text: string): Boolean; static;
    class function Join(const Separator: string; const Values: array of string): string; static;
    class function Join(const Separator: string; const Values: array of string; Start, Count: SizeInt): string; static;
    class function Join(const Separator: string; const Values: array of const): string; static;
    class function LowerCase(const Text: string): string; static;
    class function UpperCase(const Text: string): string; static;
    class function Parse(Value: Int64): string; static;
    class function Parse(Value: Double): string; static;
    class function Parse(Value: Boolean): string; static;
    class function ToInteger(const Text: string): Integer; static;
    class function ToInt64(const Text: string): Int64; static;
    class function ToDouble(const Text: string): Double; static;
    function CompareTo(const Other: string): Integer;
    function Equals(const Other: string): Boolean;
    function IsEmpty: Boolean; inline;
    function Contains(const Part: string): Boolean;
    function StartsWith(const Part: string; IgnoreCase: Boolean = False): Boolean;
    function EndsWith(const Part: string; IgnoreCase: Boolean = False): Boolean;
    function CountChar(Wanted: Char): SizeInt;
    function IndexOf(const Part: string; Start: SizeInt = 0; Count: SizeInt = MaxLongInt): SizeInt;
    function IndexOfAny(const Wanted: array of Char; Start: SizeInt = 0; Count: SizeInt = MaxLongInt): SizeInt;
    function LastIndexOf(const Part: string; Start: SizeInt = MaxLongInt; Count: SizeInt = MaxLongInt): SizeInt;
    function LastIndexOfAny(const Wanted: array of Char; Start: SizeInt = MaxLongInt): SizeInt;
    function IsDelimiter(const Delimiters: string; Index: SizeInt): Boolean;
    function LastDelimiter(const Delimiters: string): SizeInt;
    function Substring(Start: SizeInt; Count: SizeInt = High(SizeInt)): string;
    function Insert(Start: SizeInt; const Part: string): string;
    function Remove(Start: SizeInt; Count: SizeInt = High(SizeInt)): string;
    function Replace(const Old, New: string; Flags: TReplaceFlags = [rfReplaceAll]): string;
    function Format(const Args: array of const): string;
    function PadLeft(Width: SizeInt; Filler: Char = ' '): string;
    function PadRight(Width: SizeInt; Filler: Char = ' '): string;
    function QuotedString(Quote: Char = ''''): string;
    function DeQuotedString(Quote: Char = ''''): string;
    function Trim: string;
    function Trim(const Unwanted: array of Char): string;
    function TrimLeft: string;
    function TrimLeft(const Unwanted: array of Char): string;
    function TrimRight: string;
    function TrimRight(const Unwanted: array of Char): string;
    function TrimStart(const Unwanted: array of Char): string;
    function TrimEnd(const Unwanted: array of Char): string;
    function ToLower: string;
    function ToLowerInvariant: string;
    function ToUpper: string;
    function ToUpperInvariant: string;
    function Split(const Separators: array of Char; Options: TStringSplitOptions): TStringArray;
    function Split(const Separators: array of Char; Count: SizeInt = 0;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray;
    function Split(const Separators: array of Char; Quote: Char): TStringArray;
    function Split(const Separators: array of Char; Opening, Closing: Char;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray;
    function Split(const Separators: array of string; Options: TStringSplitOptions): TStringArray;
    function Split(const Separators: array of string; Count: SizeInt = 0;
      Options: TStringSplitOptions = TStringSplitOptions.None): TStringArray;
    function ToCharArray: TCharArray;
    function ToBoolean: Boolean;
    function ToInteger: Integer;
    function ToInt64: Int64;
    function ToSingle: Single;
    function ToDouble: Double;
    function ToExtended: Extended;
    function GetHashCode: Integer;
    property Chars[Index: SizeInt]: Char read GetChar;
    property Length: SizeInt read GetLength;
  end;

  TBooleanHelper = type helper for Boolean
    class function Parse(const Text: string): Boolean; static;
    class function TryToParse(const Text: string; out Value: Boolean): Boolean; static;
    function ToInteger: Integer;
    function ToString(UseBoolStrs: TUseBoolStrs = TUseBoolStrs.False): string;
  end;

  TGuidHelper = type helper for TGuid
    class function NewGuid: TGuid; static;
    function ToString(SkipBrackets: Boolean = False): string;
  end;

{$I sysutils/number_helpers.inc}
