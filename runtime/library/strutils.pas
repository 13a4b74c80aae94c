{ Searching, cutting, padding and splitting of strings, and numerals in other notations. }
unit StrUtils;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils;

type
  TSoundexLength = 1..MaxInt;
  TRomanConversionStrictness = (rcsStrict, rcsRelaxed, rcsDontCare);
  SizeIntArray = array of SizeInt;

const
  DigitChars = ['0'..'9'];
  Brackets = ['(', ')', '[', ']', '{', '}'];
  StdWordDelims = [#0..' ', ',', '.', ';', '/', '\', ':', '''', '"', '`'] + Brackets;
  StdSwitchChars = ['-', '/'];
  WordDelimiters: set of Char = [#0..#255] - ['a'..'z', 'A'..'Z', '1'..'9', '0'];

{ Searching. The routines that end in Text ignore letter case. }
function ContainsStr(const Text, Part: string): Boolean;
function ContainsText(const Text, Part: string): Boolean;
function StartsStr(const Part, Text: string): Boolean;
function StartsText(const Part, Text: string): Boolean;
function EndsStr(const Part, Text: string): Boolean;
function EndsText(const Part, Text: string): Boolean;
function IndexStr(const Text: string; const Values: array of string): Integer;
function IndexText(const Text: string; const Values: array of string): Integer;
function MatchStr(const Text: string; const Values: array of string): Boolean;
function MatchText(const Text: string; const Values: array of string): Boolean;
function AnsiContainsStr(const Text, Part: string): Boolean;
function AnsiContainsText(const Text, Part: string): Boolean;
function AnsiStartsStr(const Part, Text: string): Boolean;
function AnsiStartsText(const Part, Text: string): Boolean;
function AnsiEndsStr(const Part, Text: string): Boolean;
function AnsiEndsText(const Part, Text: string): Boolean;
function AnsiIndexStr(const Text: string; const Values: array of string): Integer;
function AnsiIndexText(const Text: string; const Values: array of string): Integer;
function AnsiMatchStr(const Text: string; const Values: array of string): Boolean;
function AnsiMatchText(const Text: string; const Values: array of string): Boolean;
function PosEx(const Part, Text: string; Offset: SizeInt = 1): SizeInt;
function RPos(const Part, Text: string): SizeInt;
function RPosEx(const Part, Text: string; Offset: SizeInt): SizeInt;
function NPos(const Part, Text: string; N: Integer): SizeInt;
function PosSet(const Chars: TSysCharSet; const Text: string): SizeInt; overload;
function PosSet(const Chars, Text: string): SizeInt; overload;
function PosSetEx(const Chars: TSysCharSet; const Text: string; Offset: SizeInt): SizeInt; overload;
function PosSetEx(const Chars, Text: string; Offset: SizeInt): SizeInt; overload;
function FindMatchesBoyerMooreCaseSensitive(const Text, Part: string; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
function FindMatchesBoyerMooreCaseInSensitive(const Text, Part: string; out Matches: SizeIntArray;
  MatchAll: Boolean): Boolean;
function IsWild(Text, Pattern: string; IgnoreCase: Boolean): Boolean;
function IsEmptyStr(const Text: string; const EmptyChars: TSysCharSet): Boolean;
function NaturalCompareText(const Left, Right: string): Integer;
function Soundex(const Text: string; CodeLength: TSoundexLength = 4): string;
function SoundexSimilar(const Left, Right: string; CodeLength: TSoundexLength = 4): Boolean;
function SoundexCompare(const Left, Right: string; CodeLength: TSoundexLength = 4): Integer;
function ResemblesText(const Left, Right: string): Boolean;
function AnsiResemblesText(const Left, Right: string): Boolean;

{ Editing }
function LeftStr(const Text: string; Count: SizeInt): string;
function RightStr(const Text: string; Count: SizeInt): string;
function MidStr(const Text: string; Start, Count: SizeInt): string;
function AnsiLeftStr(const Text: string; Count: SizeInt): string;
function AnsiRightStr(const Text: string; Count: SizeInt): string;
function AnsiMidStr(const Text: string; Start, Count: SizeInt): string;
function ReplaceStr(const Text, Old, New: string): string;
function ReplaceText(const Text, Old, New: string): string;
function AnsiReplaceStr(const Text, Old, New: string): string;
function AnsiReplaceText(const Text, Old, New: string): string;
function StringsReplace(const Text: string; const Old, New: array of string; Flags: TReplaceFlags): string;
function ReverseString(const Text: string): string;
function AnsiReverseString(const Text: string): string;
function DupeString(const Text: string; Count: Integer): string;
function StuffString(const Text: string; Start, Count: Cardinal; const Part: string): string;
function IfThen(Condition: Boolean; const IfTrue: string; const IfFalse: string = ''): string; overload;
function RandomFrom(const Values: array of string): string; overload;
function AddChar(Filler: Char; const Text: string; Width: Integer): string;
function AddCharR(Filler: Char; const Text: string; Width: Integer): string;
function PadLeft(const Text: string; Width: Integer): string;
function PadRight(const Text: string; Width: Integer): string;
function PadCenter(const Text: string; Width: SizeInt): string;
function DelChars(const Text: string; Unwanted: Char): string;
function DelSpace(const Text: string): string;
function DelSpace1(const Text: string): string;
function Tab2Space(const Text: string; Spaces: Byte): string;
function TrimLeftSet(const Text: string; const Chars: TSysCharSet): string;
function TrimRightSet(const Text: string; const Chars: TSysCharSet): string;
function TrimSet(const Text: string; const Chars: TSysCharSet): string;
procedure RemoveLeadingChars(var Text: string; const Chars: TSysCharSet);
procedure RemoveTrailingChars(var Text: string; const Chars: TSysCharSet);
procedure RemovePadChars(var Text: string; const Chars: TSysCharSet);
function XorString(const Key, Text: ShortString): ShortString;

{ Words }
function SplitString(const Text, Delimiter: string): TStringArray;
function WordCount(const Text: string; const Delimiters: TSysCharSet): SizeInt;
function WordPosition(N: Integer; const Text: string; const Delimiters: TSysCharSet): SizeInt;
function ExtractWord(N: Integer; const Text: string; const Delimiters: TSysCharSet): string;
function ExtractWordPos(N: Integer; const Text: string; const Delimiters: TSysCharSet; out Position: Integer): string;
function ExtractDelimited(N: Integer; const Text: string; const Delimiters: TSysCharSet): string;
function ExtractSubstr(const Text: string; var Position: Integer; const Delimiters: TSysCharSet): string;
function IsWordPresent(const Wanted, Text: string; const Delimiters: TSysCharSet): Boolean;
function AnsiProperCase(const Text: string; const Delimiters: TSysCharSet): string;
function Copy2Symb(const Text: string; Symbol: Char): string;
function Copy2SymbDel(var Text: string; Symbol: Char): string;
function Copy2Space(const Text: string): string;
function Copy2SpaceDel(var Text: string): string;

{ Numerals }
function Hex2Dec(const Text: string): LongInt;
function Hex2Dec64(const Text: string): Int64;
function Dec2Numb(Value: LongInt; Width, Base: Byte): string;
function Numb2Dec(const Text: string; Base: Byte): LongInt;
function Numb2USA(const Text: string): string;
function IntToBin(Value: LongInt; Digits, GroupSize: Integer): string; overload;
function IntToBin(Value: LongInt; Digits: Integer): string; overload;
function IntToBin(Value: Int64; Digits: Integer): string; overload;
function IntToRoman(Value: LongInt): string;
function TryRomanToInt(Text: string; out Value: LongInt; Strictness: TRomanConversionStrictness = rcsRelaxed): Boolean;
function RomanToInt(const Text: string; Strictness: TRomanConversionStrictness = rcsRelaxed): LongInt;
function RomanToIntDef(const Text: string; Fallback: LongInt = 0;
  Strictness: TRomanConversionStrictness = rcsRelaxed): LongInt;
procedure BinToHex(Bytes, Digits: PChar; Size: Integer);
function HexToBin(Digits, Bytes: PChar; Size: Integer): Integer;

implementation

{$I shared/hexadecimal.inc}
{$I shared/wildcards.inc}
{$I strutils/search.inc}
{$I strutils/edit.inc}
{$I strutils/words.inc}
{$I strutils/numerals.inc}

end.
