{ The streams, collections and components of Classes. }
program ClassStreams;
{$mode objfpc}{$H+}
uses SysUtils, Classes;

procedure Streams;
var
  Memory: TMemoryStream;
  Disk: TFileStream;
  Text: TStringStream;
  Lines: TStringList;
  Name: string;
begin
  Name := GetTempFileName('', 'stream' + IntToStr(GetTickCount64));
  Memory := TMemoryStream.Create;
  Memory.WriteByte(1); Memory.WriteDWord(70000); Memory.WriteAnsiString('text');
  WriteLn(Memory.Size, ' ', Memory.Seek(-8, soEnd), ' ', Memory.ReadAnsiString, ' ', Memory.Position);
  try Memory.ReadWord except on E: Exception do WriteLn(E.ToString) end;
  Memory.SaveToFile(Name);
  Disk := TFileStream.Create(Name, fmOpenReadWrite or fmShareDenyNone);
  WriteLn(Disk.ReadByte, ' ', Disk.ReadDWord, ' ', Disk.Size, ' ', Disk.Seek(2, soFromCurrent));
  Disk.Size := 3;
  Memory.Clear;
  WriteLn(Memory.CopyFrom(Disk, 0), ' ', Memory.Size);
  Disk.Free;
  Text := TStringStream.Create(#$EF#$BB#$BF'first'#13#10);
  Text.Seek(0, soEnd);
  Text.WriteString('second');
  Text.Position := 0;
  Lines := TStringList.Create;
  Lines.LoadFromStream(Text);
  Lines.SaveToFile(Name);
  Lines.LoadFromFile(Name);
  Text.Position := 3;
  WriteLn(Lines.CommaText, ' ', Length(Text.DataString), ' ', Text.ReadString(4));
  DeleteFile(Name);
  try Lines.LoadFromFile('no such file') except on E: Exception do WriteLn(E.ToString) end;
  try TFileStream.Create('no/such', fmCreate) except on E: Exception do WriteLn(E.ToString) end;
  Lines.Free; Text.Free; Memory.Free;
end;

procedure Owners;
var
  Items: TCollection;
  Item: TCollectionItem;
  Owner, Child: TComponent;
begin
  Items := TCollection.Create(TCollectionItem);
  Items.Add; Items.Add; Items.Insert(0); Items.Items[1].Free;
  for Item in Items do
    Write(Item.ID, Item.Index, Item.DisplayName, ' ');
  try Items.Items[0].Assign(nil) except on E: Exception do WriteLn(E.ToString) end;
  Items.Free;
  Owner := TComponent.Create(nil);
  Child := TComponent.Create(Owner);
  Child.Name := 'First';
  TComponent.Create(Owner).Free;
  WriteLn(Owner.ComponentCount, Owner.FindComponent('first') = Child, Child.Owner = Owner);
  Owner.Free;
end;

begin
  Streams;
  Owners;
end.
