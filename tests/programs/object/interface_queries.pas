{ Interfaces that an object finds by other means than its own methods. }
{$mode objfpc}{$H+}
uses
  SysUtils;
type
  IEngine = interface
    ['{11111111-1111-1111-1111-111111111111}']
    procedure Start;
  end;
  TEngine = class(TInterfacedObject, IEngine)
    procedure Start;
  end;

  TCar = class(TInterfacedObject, IEngine)
    FEngine: IEngine;
    property Engine: IEngine read FEngine implements IEngine;
    destructor Destroy; override;
  end;

  TProxy = class(TInterfacedObject, IUnknown)
    function QueryInterface(constref IID: TGUID; out Obj): LongInt; cdecl;
  end;

  {$interfaces corba}
  IFoo = interface ['IFoo'] end;
  IFun = interface ['IFun'] end;
  TFoo = class(TObject, IFoo);

var
  Shared: IEngine;

procedure TEngine.Start;
begin
  WriteLn('started');
end;

destructor TCar.Destroy;
begin
  WriteLn('the car is gone');
end;

function TProxy.QueryInterface(constref IID: TGUID; out Obj): LongInt; cdecl;
begin
  Result := Shared.QueryInterface(IID, Obj);
end;

function EngineOfNewCar: IEngine;
var
  Car: TCar;
  Owner: IUnknown;
begin
  Car := TCar.Create;
  Car.FEngine := Shared;
  Owner := Car;
  Result := Owner as IEngine;
end;

var
  Engine: IEngine;
  Proxy, Foo: TObject;
  Keeper: IUnknown;
begin
  Shared := TEngine.Create;
  Engine := EngineOfNewCar;
  Engine.Start;
  Proxy := TProxy.Create;
  Keeper := TProxy(Proxy);
  WriteLn(Engine = Shared, ' ', (Proxy as IEngine) = Shared, ' ', Supports(Proxy, IEngine, Engine));
  Foo := TFoo.Create;
  WriteLn(Foo is IFoo, ' ', Foo is IFun, ' ', Supports(Foo, IFoo));
  Foo.Free;
end.
