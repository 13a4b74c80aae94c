{ Instances, interfaces and their identifiers, and blocks of memory. }

procedure FreeAndNil(var Instance);
var
  Doomed: TObject;
begin
  Doomed := TObject(Instance);
  TObject(Instance) := nil;
  Doomed.Free;
end;

function Supports(const Instance: IInterface; const Id: TGuid; out Found): Boolean;
begin
  Result := (Instance <> nil) and (Instance.QueryInterface(Id, Found) = S_OK);
end;

function Supports(const Instance: TObject; const Id: TGuid; out Found): Boolean;
var
  Root: Pointer;
begin
  Result := (Instance <> nil) and (Instance.GetInterfaceWeak(IUnknown, Root) and Supports(IUnknown(Root), Id, Found)
    or Instance.GetInterface(Id, Found));
end;

function Supports(const Instance: IInterface; const Id: TGuid): Boolean;
var
  Found: IInterface;
begin
  Result := Supports(Instance, Id, Found);
end;

function Supports(const Instance: TObject; const Id: TGuid): Boolean;
begin
  Result := (Instance <> nil) and Supports(Instance.ClassType, Id);
end;

function Supports(const Kind: TClass; const Id: TGuid): Boolean;
begin
  Result := (Kind <> nil) and (Kind.GetInterfaceEntry(Id) <> nil);
end;

var
  GuidState: QWord;

{ SplitMix64, stirred with both clocks. It leaves the program's Random sequence alone. }
function NextGuidBits: QWord;
begin
  Inc(GuidState, QWord($9E3779B97F4A7C15) + QWord(OsTime) + QWord(OsTicks) shl 32);
  Result := (GuidState xor GuidState shr 30) * QWord($BF58476D1CE4E5B9);
  Result := (Result xor Result shr 27) * QWord($94D049BB133111EB);
  Result := Result xor Result shr 31;
end;

{ Version 4 of RFC 4122. }
function CreateGUID(out Id: TGuid): Integer;
var
  Bits: array[0..1] of QWord;
begin
  Bits[0] := NextGuidBits;
  Bits[1] := NextGuidBits;
  Move(Bits, Id, SizeOf(Id));
  Id.D3 := Id.D3 and $0FFF or $4000;
  Id.D4[0] := Id.D4[0] and $3F or $80;
  Result := 0;
end;

function GUIDToString(const Id: TGuid): string;
var
  Index: Integer;
begin
  Result := '{' + IntToHex(Id.D1) + '-' + IntToHex(Id.D2) + '-' + IntToHex(Id.D3);
  for Index := 0 to 7 do
    Result := Result + StringOfChar('-', Ord(Index in [0, 2])) + IntToHex(Id.D4[Index]);
  Result := Result + '}';
end;

function TryStringToGUID(const Text: string; out Id: TGuid): Boolean;
var
  Digits: string;
  Front, Back: QWord;
  Index: Integer;
begin
  Digits := Text.Replace('-', '');
  Result := TryStrToQWord('$' + Copy(Digits, 2, 16), Front) and TryStrToQWord('$' + Copy(Digits, 18, 16), Back);
  if not Result then
    Exit;
  Id.D1 := Front shr 32;
  Id.D2 := Word(Front shr 16);
  Id.D3 := Word(Front);
  for Index := 0 to 7 do
    Id.D4[Index] := Byte(Back shr (56 - 8 * Index));
  Result := SameText(GUIDToString(Id), Text);
end;

function StringToGUID(const Text: string): TGuid;
begin
  if not TryStringToGUID(Text, Result) then
    ConvertError(Text, 'is not a valid GUID value');
end;

function IsEqualGUID(const Left, Right: TGuid): Boolean;
begin
  Result := CompareMem(@Left, @Right, SizeOf(TGuid));
end;

class function TGuidHelper.NewGuid: TGuid;
begin
  CreateGUID(Result);
end;

function TGuidHelper.ToString(SkipBrackets: Boolean): string;
begin
  Result := GUIDToString(Self);
  if SkipBrackets then
    Result := TrimChars(Result, ['{'], ['}']);
end;

function CompareMem(Left, Right: Pointer; Size: PtrUInt): Boolean;
begin
  Result := CompareByte(Left^, Right^, Size) = 0;
end;

function CompareMemRange(Left, Right: Pointer; Size: PtrUInt): Integer;
begin
  Result := SignOf(CompareByte(Left^, Right^, Size));
end;

generic function IfThen<T>(Condition: Boolean; const IfTrue, IfFalse: T): T;
begin
  if Condition then
    Result := IfTrue
  else
    Result := IfFalse;
end;
