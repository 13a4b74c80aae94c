{ What TypeInfo tells about a type: its kind, name and bounds, and the names of an enumeration's members. }
unit TypInfo;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

uses
  SysUtils;

type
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

end.
