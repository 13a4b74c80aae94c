{ Persistent objects, collections and components. }

procedure AssignError(const Source, Target: string);
begin
  raise EConvertError.Create('Cannot assign a ' + Source + ' to a ' + Target + '.');
end;

procedure TPersistent.AssignTo(Dest: TPersistent);
begin
  AssignError(ClassName, Dest.ClassName);
end;

function TPersistent.GetOwner: TPersistent;
begin
  Result := nil;
end;

procedure TPersistent.Assign(Source: TPersistent);
begin
  if Source = nil then
    AssignError('Nil', ClassName);
  Source.AssignTo(Self);
end;

function TInterfacedPersistent._AddRef: LongInt;
begin
  Result := -1;
end;

function TInterfacedPersistent._Release: LongInt;
begin
  Result := -1;
end;

function TInterfacedPersistent.QueryInterface(constref IID: TGUID; out Obj): LongInt;
begin
  Result := E_NOINTERFACE;
  if GetInterface(IID, Obj) then
    Result := S_OK;
end;

{ Searches from the end, since an owner frees its newest object first. }
procedure Detach(List: TFPList; Item: Pointer);
var
  Index: Integer;
begin
  Index := List.Count - 1;
  while List[Index] <> Item do
    Dec(Index);
  List.Delete(Index);
end;

{ Each object takes itself off the list. }
procedure FreeAll(List: TFPList);
begin
  while (List <> nil) and (List.Count > 0) do
    TObject(List.Last).Free;
end;

constructor TCollectionItem.Create(ACollection: TCollection);
begin
  SetCollection(ACollection);
end;

destructor TCollectionItem.Destroy;
begin
  SetCollection(nil);
end;

function TCollectionItem.GetOwner: TPersistent;
begin
  Result := FCollection;
end;

function TCollectionItem.GetDisplayName: string;
begin
  Result := ClassName;
end;

procedure TCollectionItem.SetCollection(Value: TCollection);
begin
  if FCollection <> nil then
    Detach(FCollection.FItems, Self);
  FCollection := Value;
  if Value = nil then
    Exit;
  Value.FItems.Add(Self);
  FID := Value.FNextID;
  Inc(Value.FNextID);
end;

function TCollectionItem.GetIndex: Integer;
begin
  if FCollection = nil then
    Exit(-1);
  Result := FCollection.FItems.IndexOf(Self);
end;

procedure TCollectionItem.SetIndex(Value: Integer);
begin
  if FCollection <> nil then
    FCollection.FItems.Move(Index, Value);
end;

function TCollectionEnumerator.GetCurrent: TCollectionItem;
begin
  Result := TCollectionItem(inherited GetCurrent);
end;

constructor TCollection.Create(AItemClass: TCollectionItemClass);
begin
  FItemClass := AItemClass;
  FItems := TFPList.Create;
end;

destructor TCollection.Destroy;
begin
  Clear;
  FItems.Free;
end;

function TCollection.GetCount: Integer;
begin
  Result := FItems.Count;
end;

function TCollection.GetItem(Index: Integer): TCollectionItem;
begin
  Result := TCollectionItem(FItems[Index]);
end;

procedure TCollection.SetItem(Index: Integer; Value: TCollectionItem);
begin
  Items[Index].Assign(Value);
end;

function TCollection.Add: TCollectionItem;
begin
  Result := FItemClass.Create(Self);
end;

procedure TCollection.Assign(Source: TPersistent);
var
  Item: TCollectionItem;
begin
  if not (Source is TCollection) then
    inherited Assign(Source)
  else if Source <> Self then
  begin
    Clear;
    for Item in TCollection(Source) do
      Add.Assign(Item);
  end;
end;

procedure TCollection.Clear;
begin
  FreeAll(FItems);
end;

procedure TCollection.Delete(Index: Integer);
begin
  Items[Index].Free;
end;

function TCollection.GetEnumerator: TCollectionEnumerator;
begin
  Result := TCollectionEnumerator.Create(FItems);
end;

function TCollection.Insert(Index: Integer): TCollectionItem;
begin
  Result := Add;
  Result.Index := Index;
end;

procedure TCollection.Sort(Compare: TCollectionSortCompare);
begin
  FItems.Sort(TListSortCompare(Compare));
end;

function TCollection.FindItemID(ID: Integer): TCollectionItem;
var
  Item: TCollectionItem;
begin
  for Item in Self do
    if Item.ID = ID then
      Exit(Item);
  Result := nil;
end;

function TCollection.Owner: TPersistent;
begin
  Result := GetOwner;
end;

constructor TOwnedCollection.Create(AOwner: TPersistent; AItemClass: TCollectionItemClass);
begin
  inherited Create(AItemClass);
  FOwner := AOwner;
end;

function TOwnedCollection.GetOwner: TPersistent;
begin
  Result := FOwner;
end;

function TComponentEnumerator.GetCurrent: TComponent;
begin
  Result := TComponent(inherited GetCurrent);
end;

constructor TComponent.Create(AOwner: TComponent);
begin
  if AOwner <> nil then
    AOwner.InsertComponent(Self);
end;

destructor TComponent.Destroy;
begin
  FreeAll(FComponents);
  FreeAndNil(FComponents);
  if FOwner <> nil then
    FOwner.RemoveComponent(Self);
end;

function TComponent.GetOwner: TPersistent;
begin
  Result := FOwner;
end;

function TComponent.GetComponent(Index: Integer): TComponent;
begin
  if (Index < 0) or (Index >= ComponentCount) then
    Exit(nil);
  Result := TComponent(FComponents[Index]);
end;

function TComponent.GetComponentCount: Integer;
begin
  if FComponents = nil then
    Exit(0);
  Result := FComponents.Count;
end;

procedure TComponent.Notification(AComponent: TComponent; Operation: TOperation);
var
  Index: Integer;
begin
  for Index := ComponentCount - 1 downto 0 do
    if Index < ComponentCount then
      Components[Index].Notification(AComponent, Operation);
end;

function TComponent.FindComponent(const AName: string): TComponent;
var
  Index: Integer;
begin
  for Index := 0 to ComponentCount - 1 do
    if (AName <> '') and SameText(Components[Index].Name, AName) then
      Exit(Components[Index]);
  Result := nil;
end;

function TComponent.GetEnumerator: TComponentEnumerator;
begin
  if FComponents = nil then
    FComponents := TFPList.Create;
  Result := TComponentEnumerator.Create(FComponents);
end;

procedure TComponent.InsertComponent(AComponent: TComponent);
begin
  if AComponent.FOwner <> nil then
    AComponent.FOwner.RemoveComponent(AComponent);
  if FComponents = nil then
    FComponents := TFPList.Create;
  FComponents.Add(AComponent);
  AComponent.FOwner := Self;
  Notification(AComponent, opInsert);
end;

procedure TComponent.RemoveComponent(AComponent: TComponent);
begin
  Notification(AComponent, opRemove);
  Detach(FComponents, AComponent);
  AComponent.FOwner := nil;
end;
