{ TObject, TInterfacedObject, and the tests and casts of classes and interfaces. }

const
  { Asking an object for this interface gives the object itself. }
  ObjectCastId: TGUID = (D1: $6B706130; D2: $6F62; D3: $6A65; D4: ($63, $74, $2D, $63, $61, $73, $74, $00));

function VmtOf(Instance: Pointer): PVmt; inline;
begin
  Result := PPointer(Instance)^;
end;

function Descends(Vmt, Ancestor: PVmt): Boolean; inline;
begin
  while (Vmt <> nil) and (Vmt <> Ancestor) do
    Vmt := Vmt^.Parent;
  Result := Vmt <> nil;
end;

function kpa_is(Instance: Pointer; Vmt: PVmt): Boolean;
begin
  Result := (Instance <> nil) and Descends(VmtOf(Instance), Vmt);
end;

function kpa_as(Instance: Pointer; Vmt: PVmt): Pointer;
begin
  if (Instance <> nil) and not kpa_is(Instance, Vmt) then
    RaiseError(ErrorBadCast, 'an object of class @ is not a @', Int64(VmtOf(Instance)^.Name), Int64(Vmt^.Name));
  Result := Instance;
end;

{ Interfaces that have no GUID are told apart by the address of their zeros. }
function IsSameInterface(A, B: PGUID): Boolean;
begin
  Result := (A = B) or ((CompareBytes(A, B, SizeOf(TGUID)) = 0) and (PInt64(A)[0] or PInt64(A)[1] <> 0));
end;

function FindInterface(Vmt: PVmt; IID: PGUID): PInterfaceEntry;
var
  Index: Int64;
begin
  for Index := 0 to Vmt^.InterfaceCount - 1 do
    if IsSameInterface(Vmt^.Interfaces[Index].IID, IID) then
      Exit(Vmt^.Interfaces + Index);
  Result := nil;
end;

procedure kpa_interface_retain(Value: Pointer);
begin
  if Value <> nil then
    IUnknown(Value)._AddRef;
end;

procedure kpa_interface_release(Value: Pointer);
begin
  if Value <> nil then
    IUnknown(Value)._Release;
end;

function EntryValue(Instance: Pointer; Entry: PInterfaceEntry; TakesReference: Boolean): Pointer;
begin
  if Entry = nil then
    Exit(nil);
  if Assigned(Entry^.Getter) then
  begin
    Result := Entry^.Getter(Instance);
    if Entry^.IsCounted and not TakesReference then
      kpa_interface_release(Result);
    Exit;
  end;
  Result := PByte(Instance) + Entry^.Offset;
  if Entry^.IsCounted and TakesReference then
    kpa_interface_retain(Result);
end;

function kpa_object_has_interface(Instance: Pointer; IID: PGUID): Boolean;
begin
  Result := (Instance <> nil) and (FindInterface(VmtOf(Instance), IID) <> nil);
end;

{ The object's own QueryInterface comes first: it may know interfaces that its class does not list. }
function kpa_object_to_interface(Instance: Pointer; IID: PGUID): Pointer;
const
  RootId: TGUID = IUnknown;
var
  Root: Pointer;
begin
  if Instance = nil then
    Exit(nil);
  Root := EntryValue(Instance, FindInterface(VmtOf(Instance), @RootId), False);
  Result := kpa_interface_to_interface(Root, IID, False);
  if Result = nil then
    Result := EntryValue(Instance, FindInterface(VmtOf(Instance), IID), True);
  if Result = nil then
    RaiseError(ErrorBadCast, 'an object of class @ does not have that interface', Int64(VmtOf(Instance)^.Name));
end;

function kpa_interface_to_interface(Value: Pointer; IID: PGUID; Required: Boolean): Pointer;
var
  Found: Pointer;
begin
  Found := nil;
  if (Value <> nil) and (IUnknown(Value).QueryInterface(IID^, Found) <> S_OK) then
  begin
    if Required then
      RaiseError(ErrorBadCast, 'the object does not have that interface');
    Found := nil;
  end;
  Result := Found;
end;

function kpa_interface_to_object(Value: Pointer): Pointer;
begin
  Result := kpa_interface_to_interface(Value, @ObjectCastId, False);
end;

constructor TObject.Create;
begin
end;

destructor TObject.Destroy;
begin
end;

class function TObject.InstanceSize: SizeInt;
begin
  Result := PVmt(Self)^.InstanceSize;
end;

class function TObject.InitInstance(Instance: Pointer): TObject;
var
  Vmt: PVmt;
  Index: Int64;
begin
  Vmt := PVmt(Self);
  FillBytes(Instance, 0, Vmt^.InstanceSize);
  PPointer(Instance)^ := Vmt;
  for Index := Vmt^.InterfaceCount - 1 downto 0 do
    PPointer(PByte(Instance) + Vmt^.Interfaces[Index].Offset)^ := Vmt^.Interfaces[Index].Methods;
  if Assigned(Vmt^.StartFields) then
    Vmt^.StartFields(Instance);
  Result := TObject(Instance);
end;

class function TObject.NewInstance: TObject;
begin
  Result := InitInstance(kpa_new(InstanceSize));
end;

procedure TObject.CleanupInstance;
begin
  if Assigned(VmtOf(Pointer(Self))^.ReleaseFields) then
    VmtOf(Pointer(Self))^.ReleaseFields(Pointer(Self));
end;

procedure TObject.FreeInstance;
begin
  CleanupInstance;
  FreeOrRetire(Pointer(Self));
end;

procedure TObject.Free;
begin
  if Self <> nil then
    Destroy;
end;

procedure TObject.AfterConstruction;
begin
end;

procedure TObject.BeforeDestruction;
begin
end;

procedure TObject.DefaultHandler(var Message);
begin
end;

procedure TObject.DefaultHandlerStr(var Message);
begin
end;

{ Whether the instance has a method for the message with that name or, if Name is nil, with that number. }
function HandleMessage(Instance: Pointer; var Message; Number: Int64; Name: PShortString): Boolean;
var
  Vmt: PVmt;
  Handler: ^TMessageHandler;
begin
  Vmt := VmtOf(Instance);
  while Vmt <> nil do
  begin
    Handler := Vmt^.MessageHandlers;
    while (Handler <> nil) and Assigned(Handler^.Method) do
    begin
      if (Name = nil) or (Handler^.Name = nil) then
        Result := (Handler^.Name = Name) and (Handler^.Number = Number)
      else
        Result := Handler^.Name^ = Name^;
      if Result then
      begin
        Handler^.Method(Instance, Message);
        Exit;
      end;
      Inc(Handler);
    end;
    Vmt := Vmt^.Parent;
  end;
  Result := False;
end;

procedure TObject.Dispatch(var Message);
begin
  if not HandleMessage(Pointer(Self), Message, Cardinal(Message), nil) then
    DefaultHandler(Message);
end;

procedure TObject.DispatchStr(var Message);
begin
  if not HandleMessage(Pointer(Self), Message, 0, @Message) then
    DefaultHandlerStr(Message);
end;

function TObject.Equals(Obj: TObject): Boolean;
begin
  Result := Obj = Self;
end;

function TObject.GetHashCode: PtrInt;
begin
  Result := PtrInt(Self);
end;

function TObject.ToString: AnsiString;
begin
  Result := VmtOf(Pointer(Self))^.Name^;
end;

class function TObject.ClassType: TClass;
begin
  Result := Self;
end;

class function TObject.ClassName: ShortString;
begin
  Result := PVmt(Self)^.Name^;
end;

class function TObject.ClassNameIs(const Name: AnsiString): Boolean;
begin
  Result := IsSameName(Pointer(Name), Length(Name), @PVmt(Self)^.Name^[1], Length(PVmt(Self)^.Name^));
end;

class function TObject.ClassParent: TClass;
begin
  Result := TClass(PVmt(Self)^.Parent);
end;

class function TObject.UnitName: AnsiString;
begin
  Result := PVmt(Self)^.UnitName^;
end;

class function TObject.QualifiedClassName: AnsiString;
begin
  Result := UnitName + '.' + ClassName;
end;

class function TObject.InheritsFrom(AClass: TClass): Boolean;
begin
  Result := Descends(PVmt(Self), PVmt(AClass));
end;

class function TObject.GetInterfaceEntry(const IID: TGUID): PInterfaceEntry;
begin
  Result := FindInterface(PVmt(Self), @IID);
end;

function QueryObject(Instance: Pointer; IID: PGUID; TakesReference: Boolean): Pointer;
begin
  if IsSameInterface(IID, @ObjectCastId) then
    Exit(Instance);
  Result := EntryValue(Instance, FindInterface(VmtOf(Instance), IID), TakesReference);
end;

function TObject.GetInterface(const IID: TGUID; out Obj): Boolean;
begin
  Pointer(Obj) := QueryObject(Pointer(Self), @IID, True);
  Result := Pointer(Obj) <> nil;
end;

function TObject.GetInterfaceWeak(const IID: TGUID; out Obj): Boolean;
begin
  Pointer(Obj) := QueryObject(Pointer(Self), @IID, False);
  Result := Pointer(Obj) <> nil;
end;

function TInterfacedObject.QueryInterface(constref IID: TGUID; out Obj): LongInt;
begin
  if GetInterface(IID, Obj) then
    Result := S_OK
  else
    Result := E_NOINTERFACE;
end;

function TInterfacedObject._AddRef: LongInt;
begin
  Inc(FRefCount);
  Result := FRefCount;
end;

function TInterfacedObject._Release: LongInt;
begin
  Dec(FRefCount);
  Result := FRefCount;
  if Result = 0 then
    Destroy;
end;

{ The constructor holds a reference, so that it can pass Self as an interface without destroying it. }
class function TInterfacedObject.NewInstance: TObject;
begin
  Result := inherited NewInstance;
  TInterfacedObject(Result).FRefCount := 1;
end;

procedure TInterfacedObject.AfterConstruction;
begin
  Dec(FRefCount);
end;

procedure TInterfacedObject.BeforeDestruction;
begin
  if FRefCount <> 0 then
    RaiseError(ErrorBadPointer, 'an object of class @ is freed while interfaces refer to it',
      Int64(VmtOf(Pointer(Self))^.Name));
end;

constructor TAggregatedObject.Create(const AController: IUnknown);
begin
  FController := Pointer(AController);
end;

function TAggregatedObject.GetController: IUnknown;
begin
  Result := IUnknown(FController);
end;

function TAggregatedObject.QueryInterface(constref IID: TGUID; out Obj): LongInt;
begin
  Result := IUnknown(FController).QueryInterface(IID, Obj);
end;

function TAggregatedObject._AddRef: LongInt;
begin
  Result := IUnknown(FController)._AddRef;
end;

function TAggregatedObject._Release: LongInt;
begin
  Result := IUnknown(FController)._Release;
end;

function TContainedObject.QueryInterface(constref IID: TGUID; out Obj): LongInt;
begin
  Result := E_NOINTERFACE;
  if GetInterface(IID, Obj) then
    Result := S_OK;
end;
