{ The sets agree with an array of Booleans while they grow to several levels and shrink to nothing, and leak no block. }
program SetModels;
{$mode delphi}
uses SysUtils, Generics.Collections;

const
  Size = 12000;

function Name(Number: Integer): string;
begin
  Result := IntToStr(100000 + Number);
end;

function Mistakes(Members: TCustomSet<string>; IsSorted: Boolean): Integer;
var
  Model: array[0..Size - 1] of Boolean;
  Step, Number: Integer;
  Item, Previous: string;
begin
  Result := 0;
  FillChar(Model, SizeOf(Model), 0);
  for Step := 1 to 3 * Size do
  begin
    Number := Random(Size);
    if Random(8) > 0 then
      Inc(Result, Ord(Members.Add(Name(Number)) = Model[Number]))
    else
      Inc(Result, Ord(Members.Remove(Name(Number)) <> Model[Number]));
    Model[Number] := Members.Contains(Name(Number));
  end;
  Previous := '';
  Step := 0;
  for Item in Members do
  begin
    Inc(Result, Ord(IsSorted and (Item <= Previous) or not Model[StrToInt(Item) - 100000]));
    Previous := Item;
    Inc(Step);
  end;
  Inc(Result, Ord(Step <> Members.Count));
  for Number := 0 to Size - 1 do
    Inc(Result, Ord(Members.Remove(Name(Number)) <> Model[Number]));
  Inc(Result, Members.Count + Ord(not Members.Add('again')));
  Members.Free;
end;

var
  Used: PtrUInt;
begin
  RandSeed := 1;
  Used := GetFPCHeapStatus.CurrHeapUsed;
  WriteLn(Mistakes(TSortedSet<string>.Create, True), ' ', Mistakes(THashSet<string>.Create, False));
  WriteLn(GetFPCHeapStatus.CurrHeapUsed - Used);
end.
