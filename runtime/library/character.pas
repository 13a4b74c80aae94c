{ The classes and letter cases of characters: exact for Latin-1 and the Latin, Greek and Cyrillic alphabets of
  Europe, and by block for the rest. }
unit Character;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils;

type
  TUnicodeCategory = (ucUppercaseLetter, ucLowercaseLetter, ucTitlecaseLetter, ucModifierLetter, ucOtherLetter,
    ucNonSpacingMark, ucCombiningMark, ucEnclosingMark, ucDecimalNumber, ucLetterNumber, ucOtherNumber,
    ucConnectPunctuation, ucDashPunctuation, ucOpenPunctuation, ucClosePunctuation, ucInitialPunctuation,
    ucFinalPunctuation, ucOtherPunctuation, ucMathSymbol, ucCurrencySymbol, ucModifierSymbol, ucOtherSymbol,
    ucSpaceSeparator, ucLineSeparator, ucParagraphSeparator, ucControl, ucFormat, ucSurrogate, ucPrivateUse,
    ucUnassigned);

  TCharacter = class sealed
    class function GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory; static;
    class function GetNumericValue(C: UnicodeChar): Double; static;
    class function IsControl(C: UnicodeChar): Boolean; static;
    class function IsControl(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsDigit(C: UnicodeChar): Boolean; static;
    class function IsDigit(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsLetter(C: UnicodeChar): Boolean; static;
    class function IsLetter(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsLetterOrDigit(C: UnicodeChar): Boolean; static;
    class function IsLetterOrDigit(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsLower(C: UnicodeChar): Boolean; static;
    class function IsLower(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsNumber(C: UnicodeChar): Boolean; static;
    class function IsNumber(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsPunctuation(C: UnicodeChar): Boolean; static;
    class function IsPunctuation(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsSeparator(C: UnicodeChar): Boolean; static;
    class function IsSeparator(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsHighSurrogate(C: UnicodeChar): Boolean; static;
    class function IsLowSurrogate(C: UnicodeChar): Boolean; static;
    class function ConvertFromUtf32(Code: UCS4Char): UnicodeString; static;
    class function ConvertToUtf32(const Text: UnicodeString; Index: Integer): UCS4Char; static;
    class function IsSurrogate(C: UnicodeChar): Boolean; static;
    class function IsSurrogate(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsSymbol(C: UnicodeChar): Boolean; static;
    class function IsSymbol(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsUpper(C: UnicodeChar): Boolean; static;
    class function IsUpper(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function IsWhiteSpace(C: UnicodeChar): Boolean; static;
    class function IsWhiteSpace(const Text: UnicodeString; Index: Integer): Boolean; static;
    class function ToLower(C: UnicodeChar): UnicodeChar; static;
    class function ToLower(const Text: UnicodeString): UnicodeString; static;
    class function ToUpper(C: UnicodeChar): UnicodeChar; static;
    class function ToUpper(const Text: UnicodeString): UnicodeString; static;
  end;

function GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory;
function GetNumericValue(C: UnicodeChar): Double;
function IsControl(C: UnicodeChar): Boolean; overload;
function IsControl(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsDigit(C: UnicodeChar): Boolean; overload;
function IsDigit(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsLetter(C: UnicodeChar): Boolean; overload;
function IsLetter(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsLetterOrDigit(C: UnicodeChar): Boolean; overload;
function IsLetterOrDigit(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsLower(C: UnicodeChar): Boolean; overload;
function IsLower(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsNumber(C: UnicodeChar): Boolean; overload;
function IsNumber(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsPunctuation(C: UnicodeChar): Boolean; overload;
function IsPunctuation(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsSeparator(C: UnicodeChar): Boolean; overload;
function IsSeparator(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsHighSurrogate(C: UnicodeChar): Boolean;
function IsLowSurrogate(C: UnicodeChar): Boolean;
function ConvertFromUtf32(Code: UCS4Char): UnicodeString;
function ConvertToUtf32(const Text: UnicodeString; Index: Integer): UCS4Char;
function IsSurrogate(C: UnicodeChar): Boolean; overload;
function IsSurrogate(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsSymbol(C: UnicodeChar): Boolean; overload;
function IsSymbol(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsUpper(C: UnicodeChar): Boolean; overload;
function IsUpper(const Text: UnicodeString; Index: Integer): Boolean; overload;
function IsWhiteSpace(C: UnicodeChar): Boolean; overload;
function IsWhiteSpace(const Text: UnicodeString; Index: Integer): Boolean; overload;
function ToLower(C: UnicodeChar): UnicodeChar; overload;
function ToLower(const Text: UnicodeString): UnicodeString; overload;
function ToUpper(C: UnicodeChar): UnicodeChar; overload;
function ToUpper(const Text: UnicodeString): UnicodeString; overload;

implementation

{$I character/tables.inc}

const
  Letters = [ucUppercaseLetter..ucOtherLetter];
  Separators = [ucSpaceSeparator..ucParagraphSeparator];

function CharAt(const Text: UnicodeString; Index: Integer): UnicodeChar;
begin
  if (Index < 1) or (Index > Length(Text)) then
    raise EArgumentOutOfRangeException.Create('String index ' + IntToStr(Index) + ' out of range');
  Result := Text[Index];
end;

function GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory;
begin
  Result := CategoryOf(Ord(C));
end;

function GetNumericValue(C: UnicodeChar): Double;
begin
  Result := (Ord(C) - Ord('0') + 1) * Ord(IsDigit(C)) - 1;
end;

function IsControl(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucControl];
end;

function IsControl(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsControl(CharAt(Text, Index));
end;

function IsDigit(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucDecimalNumber];
end;

function IsDigit(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsDigit(CharAt(Text, Index));
end;

function IsLetter(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in Letters;
end;

function IsLetter(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsLetter(CharAt(Text, Index));
end;

function IsLetterOrDigit(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in Letters + [ucDecimalNumber];
end;

function IsLetterOrDigit(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsLetterOrDigit(CharAt(Text, Index));
end;

function IsLower(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucLowercaseLetter];
end;

function IsLower(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsLower(CharAt(Text, Index));
end;

function IsNumber(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucDecimalNumber..ucOtherNumber];
end;

function IsNumber(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsNumber(CharAt(Text, Index));
end;

function IsPunctuation(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucConnectPunctuation..ucOtherPunctuation];
end;

function IsPunctuation(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsPunctuation(CharAt(Text, Index));
end;

function IsSeparator(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in Separators;
end;

function IsSeparator(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSeparator(CharAt(Text, Index));
end;

function IsSurrogate(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucSurrogate];
end;

function IsSurrogate(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSurrogate(CharAt(Text, Index));
end;

function IsHighSurrogate(C: UnicodeChar): Boolean;
begin
  Result := (C >= #$D800) and (C <= #$DBFF);
end;

function IsLowSurrogate(C: UnicodeChar): Boolean;
begin
  Result := IsSurrogate(C) and not IsHighSurrogate(C);
end;

function ConvertFromUtf32(Code: UCS4Char): UnicodeString;
begin
  Result := UCS4StringToUnicodeString([Code, 0]);
end;

function ConvertToUtf32(const Text: UnicodeString; Index: Integer): UCS4Char;
begin
  Result := UnicodeStringToUCS4String(Copy(Text, Index, 1 + Ord(IsHighSurrogate(CharAt(Text, Index)))))[0];
end;

function IsSymbol(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucMathSymbol..ucOtherSymbol];
end;

function IsSymbol(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsSymbol(CharAt(Text, Index));
end;

function IsUpper(C: UnicodeChar): Boolean;
begin
  Result := GetUnicodeCategory(C) in [ucUppercaseLetter];
end;

function IsUpper(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsUpper(CharAt(Text, Index));
end;

function IsWhiteSpace(C: UnicodeChar): Boolean;
begin
  Result := (Ord(C) in [9..13, $85]) or IsSeparator(C);
end;

function IsWhiteSpace(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := IsWhiteSpace(CharAt(Text, Index));
end;

function ToLower(C: UnicodeChar): UnicodeChar;
begin
  Result := OtherCase(C, ucUppercaseLetter);
end;

function ToLower(const Text: UnicodeString): UnicodeString;
begin
  Result := OtherCase(Text, ucUppercaseLetter);
end;

function ToUpper(C: UnicodeChar): UnicodeChar;
begin
  Result := OtherCase(C, ucLowercaseLetter);
end;

function ToUpper(const Text: UnicodeString): UnicodeString;
begin
  Result := OtherCase(Text, ucLowercaseLetter);
end;

class function TCharacter.GetUnicodeCategory(C: UnicodeChar): TUnicodeCategory;
begin
  Result := Character.GetUnicodeCategory(C);
end;

class function TCharacter.GetNumericValue(C: UnicodeChar): Double;
begin
  Result := Character.GetNumericValue(C);
end;

class function TCharacter.IsControl(C: UnicodeChar): Boolean;
begin
  Result := Character.IsControl(C);
end;

class function TCharacter.IsControl(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsControl(Text, Index);
end;

class function TCharacter.IsDigit(C: UnicodeChar): Boolean;
begin
  Result := Character.IsDigit(C);
end;

class function TCharacter.IsDigit(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsDigit(Text, Index);
end;

class function TCharacter.IsLetter(C: UnicodeChar): Boolean;
begin
  Result := Character.IsLetter(C);
end;

class function TCharacter.IsLetter(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLetter(Text, Index);
end;

class function TCharacter.IsLetterOrDigit(C: UnicodeChar): Boolean;
begin
  Result := Character.IsLetterOrDigit(C);
end;

class function TCharacter.IsLetterOrDigit(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLetterOrDigit(Text, Index);
end;

class function TCharacter.IsLower(C: UnicodeChar): Boolean;
begin
  Result := Character.IsLower(C);
end;

class function TCharacter.IsLower(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsLower(Text, Index);
end;

class function TCharacter.IsNumber(C: UnicodeChar): Boolean;
begin
  Result := Character.IsNumber(C);
end;

class function TCharacter.IsNumber(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsNumber(Text, Index);
end;

class function TCharacter.IsPunctuation(C: UnicodeChar): Boolean;
begin
  Result := Character.IsPunctuation(C);
end;

class function TCharacter.IsPunctuation(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsPunctuation(Text, Index);
end;

class function TCharacter.IsSeparator(C: UnicodeChar): Boolean;
begin
  Result := Character.IsSeparator(C);
end;

class function TCharacter.IsSeparator(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSeparator(Text, Index);
end;

class function TCharacter.IsHighSurrogate(C: UnicodeChar): Boolean;
begin
  Result := Character.IsHighSurrogate(C);
end;

class function TCharacter.IsLowSurrogate(C: UnicodeChar): Boolean;
begin
  Result := Character.IsLowSurrogate(C);
end;

class function TCharacter.ConvertFromUtf32(Code: UCS4Char): UnicodeString;
begin
  Result := Character.ConvertFromUtf32(Code);
end;

class function TCharacter.ConvertToUtf32(const Text: UnicodeString; Index: Integer): UCS4Char;
begin
  Result := Character.ConvertToUtf32(Text, Index);
end;

class function TCharacter.IsSurrogate(C: UnicodeChar): Boolean;
begin
  Result := Character.IsSurrogate(C);
end;

class function TCharacter.IsSurrogate(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSurrogate(Text, Index);
end;

class function TCharacter.IsSymbol(C: UnicodeChar): Boolean;
begin
  Result := Character.IsSymbol(C);
end;

class function TCharacter.IsSymbol(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsSymbol(Text, Index);
end;

class function TCharacter.IsUpper(C: UnicodeChar): Boolean;
begin
  Result := Character.IsUpper(C);
end;

class function TCharacter.IsUpper(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsUpper(Text, Index);
end;

class function TCharacter.IsWhiteSpace(C: UnicodeChar): Boolean;
begin
  Result := Character.IsWhiteSpace(C);
end;

class function TCharacter.IsWhiteSpace(const Text: UnicodeString; Index: Integer): Boolean;
begin
  Result := Character.IsWhiteSpace(Text, Index);
end;

class function TCharacter.ToLower(C: UnicodeChar): UnicodeChar;
begin
  Result := Character.ToLower(C);
end;

class function TCharacter.ToLower(const Text: UnicodeString): UnicodeString;
begin
  Result := Character.ToLower(Text);
end;

class function TCharacter.ToUpper(C: UnicodeChar): UnicodeChar;
begin
  Result := Character.ToUpper(C);
end;

class function TCharacter.ToUpper(const Text: UnicodeString): UnicodeString;
begin
  Result := Character.ToUpper(Text);
end;

end.
