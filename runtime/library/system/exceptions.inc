{ The stack of what has been raised and is not yet done with: exceptions, and gotos out of routines. }

const
  MaxRaiseSites = 32;

type
  PRaised = ^TRaised;
  TRaised = record
    Next: PRaised;
    { Nil for an exception. }
    GotoFrame: Pointer;
    GotoTarget: Int64;
    Instance: TObject;
    { How often the program has taken the object over, and not given it back. }
    Acquisitions: Int64;
    { The words for the run-time error that the exception stands for, or nil. }
    Detail: PShortString;
    { That error's number, if no object stands for it. }
    Code: Int64;
    SiteCount: Int64;
    Sites: array[0..MaxRaiseSites - 1] of Int64;
  end;

var
  Raised: PRaised;

function PushRaised: PRaised;
begin
  Result := kpa_new(SizeOf(TRaised));
  FillBytes(Result, 0, PByte(@Result^.Sites) - PByte(Result));
  Result^.Next := Raised;
  Raised := Result;
end;

procedure RaiseInstance(Instance: Pointer; Code: Int64); noreturn;
var
  Entry: PRaised;
begin
  Entry := PushRaised;
  Entry^.Code := Code;
  Entry^.Instance := TObject(Instance);
  Entry^.SiteCount := OsBacktrace(@Entry^.Sites[0], MaxRaiseSites, 0);
  if IsRaisingError then
  begin
    Entry^.Detail := kpa_new(SizeOf(ShortString));
    Entry^.Detail^ := ErrorText;
    IsRaisingError := False;
  end;
  RaiseToHandler;
end;

procedure kpa_raise(Instance: Pointer); noreturn;
begin
  RaiseInstance(Instance, 0);
end;

procedure RaiseBareError(Code: LongInt; const Message: ShortString); cold;
begin
  RaiseInstance(nil, Code);
end;

procedure kpa_let_errors_raise;
begin
  RunErrorHook := @RaiseBareError;
end;

{ The new entry takes over the place and the words of the first raise. }
procedure kpa_reraise; noreturn;
var
  Handled: PRaised;
begin
  Handled := Raised;
  if Handled = nil then
    RaiseError(ErrorUncaught, 'there is no exception to raise again');
  PushRaised^ := Handled^;
  Raised^.Next := Handled;
  Raised^.Acquisitions := 0;
  Handled^.Detail := nil;
  RaiseToHandler;
end;

function kpa_catch: Pointer;
begin
  if Raised^.GotoFrame <> nil then
    RaiseToHandler;
  Result := Pointer(Raised^.Instance);
end;

{ Unlinks an entry, and frees its object unless that has been acquired or raised again. }
procedure DropRaised(var Link: PRaised);
var
  Entry, Other: PRaised;
  Instance: TObject;
begin
  Entry := Link;
  Link := Entry^.Next;
  Instance := Entry^.Instance;
  Other := Raised;
  while (Other <> nil) and (Other^.Instance <> Instance) do
    Other := Other^.Next;
  if (Entry^.Acquisitions > 0) or (Other <> nil) then
    Instance := nil;
  kpa_dispose(Entry^.Detail);
  FreeBlock(Entry);
  Instance.Free;
end;

procedure kpa_end_catch;
begin
  DropRaised(Raised);
end;

procedure kpa_abandon_catch;
begin
  DropRaised(Raised^.Next);
end;

procedure kpa_goto(Frame: Pointer; Target: Int64); noreturn;
begin
  PushRaised^.GotoFrame := Frame;
  Raised^.GotoTarget := Target;
  RaiseToHandler;
end;

function kpa_goto_target(Frame: Pointer): Int64;
var
  Entry: PRaised;
begin
  Entry := Raised;
  if Entry^.GotoFrame <> Frame then
    RaiseToHandler;
  Result := Entry^.GotoTarget;
  Raised := Entry^.Next;
  FreeBlock(Entry);
end;

procedure kpa_uncaught; noreturn; cold;
var
  Entry: PRaised;
begin
  Entry := Raised;
  ErrorSites := @Entry^.Sites[0];
  ErrorSiteCount := Entry^.SiteCount;
  if Entry^.Code <> 0 then
  begin
    ErrorText := Entry^.Detail^;
    StopAtSites(Entry^.Code);
  end;
  ErrorText := 'uncaught exception';
  if Entry^.Instance <> nil then
  begin
    ErrorText := 'uncaught ' + PVmt(PPointer(Entry^.Instance)^)^.Name^;
    if Assigned(ExceptionMessageHook) then
      ErrorText := ErrorText + ': ' + ExceptionMessageHook(Entry^.Instance);
  end;
  if Entry^.Detail <> nil then
    ErrorText := ErrorText + ' (' + Entry^.Detail^ + ')';
  StopAtSites(ErrorUncaught);
end;

function ExceptObject: TObject;
begin
  if Raised = nil then
    Exit(nil);
  Result := Raised^.Instance;
end;

procedure RequireHandledException;
begin
  if Raised <> nil then
    Exit;
  ErrorText := 'no exception is being handled';
  StopHere(ErrorNoException);
end;

function AcquireExceptionObject: Pointer;
var
  Entry: PRaised;
begin
  RequireHandledException;
  Result := Pointer(ExceptObject);
  Entry := Raised;
  while Entry <> nil do
  begin
    if Pointer(Entry^.Instance) = Result then
      Inc(Entry^.Acquisitions);
    Entry := Entry^.Next;
  end;
end;

procedure ReleaseExceptionObject;
begin
  RequireHandledException;
  Raised^.Acquisitions := Larger(Raised^.Acquisitions - 1, 0);
end;
