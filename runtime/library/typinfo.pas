{ What TypeInfo tells about a type: its kind, name and bounds, and the names of an enumeration's members. }
unit TypInfo;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils;

type
  EPropertyError = class(Exception);
  TTypeKind = System.TTypeKind;
  TTypeKinds = set of TTypeKind;
  TTypeInfo = TTypeDescription;
  PTypeInfo = PTypeDescription;
  TTypeData = TTypeDescription;
  PTypeData = PTypeDescription;

function GetTypeData(Info: PTypeInfo): PTypeData;
function GetEnumNameCount(Info: PTypeInfo): SizeInt;
function GetEnumName(Info: PTypeInfo; Value: Integer): string;
function GetEnumValue(Info: PTypeInfo; const Name: string): Integer;
function SetToString(Info: PTypeInfo; Value: Pointer; Brackets: Boolean = False): string;
function SetToString(Info: PTypeInfo; Value: Integer; Brackets: Boolean = False): string;
{ Text is a list of names such as SetToString gives. The function gives a set of four bytes, cast to an integer. }
procedure StringToSet(Info: PTypeInfo; const Text: string; Value: Pointer);
function StringToSet(Info: PTypeInfo; const Text: string): Integer;

implementation

function GetTypeData(Info: PTypeInfo): PTypeData;
begin
  Result := Info;
end;

function GetEnumNameCount(Info: PTypeInfo): SizeInt;
begin
  Result := Info^.MemberCount;
end;

{ Gives an empty text for a value that has no name. }
function GetEnumName(Info: PTypeInfo; Value: Integer): string;
var
  Index: SizeInt;
begin
  if Info^.Kind = tkBool then
    Exit(BoolToStr(Value <> 0, 'True', 'False'));
  for Index := 0 to Info^.MemberCount - 1 do
    if Info^.Members[Index].Value = Value then
      Exit(Info^.Members[Index].Name^);
  Result := '';
end;

{ Gives -1 for an unknown name. }
function GetEnumValue(Info: PTypeInfo; const Name: string): Integer;
var
  Index: SizeInt;
begin
  for Index := 0 to Info^.MemberCount - 1 do
    if SameText(Info^.Members[Index].Name^, Name) then
      Exit(Info^.Members[Index].Value);
  Result := -1;
end;

function ListMembers(Info: PTypeInfo; Bits: PByte; Size: SizeInt; Brackets: Boolean): string;
var
  Number: SizeInt;
  Name: string;
begin
  Result := '';
  for Number := 0 to 8 * Size - 1 do
    if Odd(Bits[Number div 8] shr (Number mod 8)) then
    begin
      Name := GetEnumName(Info, Info^.FirstBit + Number);
      if Name = '' then
        Name := IntToStr(Info^.FirstBit + Number);
      Result := Result + ',' + Name;
    end;
  Delete(Result, 1, 1);
  if Brackets then
    Result := '[' + Result + ']';
end;

function SetToString(Info: PTypeInfo; Value: Pointer; Brackets: Boolean): string;
begin
  Result := ListMembers(Info, Value, Info^.Size, Brackets);
end;

{ Value is a set of four bytes, cast to an integer. }
function SetToString(Info: PTypeInfo; Value: Integer; Brackets: Boolean): string;
begin
  Result := ListMembers(Info, @Value, SizeOf(Value), Brackets);
end;

procedure StringToSet(Info: PTypeInfo; const Text: string; Value: Pointer);
var
  Name: string;
  Number: SizeInt;
begin
  FillChar(Value^, Info^.Size, 0);
  for Name in Text.Split(['[', ']', ',', ' '], TStringSplitOptions.ExcludeEmpty) do
  begin
    Number := GetEnumValue(Info, Name) - Info^.FirstBit;
    if (Number < 0) or (Number >= 8 * Info^.Size) then
      raise EPropertyError.Create('Unknown enumeration value: "' + Name + '"');
    PByte(Value)[Number div 8].SetBit(Number mod 8);
  end;
end;

function StringToSet(Info: PTypeInfo; const Text: string): Integer;
var
  Members: array[0..7] of Integer;
begin
  Members[0] := 0;
  StringToSet(Info, Text, @Members);
  Result := Members[0];
end;

end.
