{ When an instance hears of its construction and destruction, and how long a temporary holds an interface. }
{$mode objfpc}
program InstanceLifetimes;
type
  TNoisy = class(TInterfacedObject)
    Name: Char;
    constructor Create(Given: Char);
    constructor CreateDefault;
    procedure AfterConstruction; override;
    destructor Destroy; override;
  end;

constructor TNoisy.Create(Given: Char); begin Name := Given end;
constructor TNoisy.CreateDefault; begin Create('d') end;
procedure TNoisy.AfterConstruction; begin inherited; Write('+', Name, ' ') end;
destructor TNoisy.Destroy; begin Write('-', Name, ' ') end;

function Made(Name: Char): IUnknown; begin Result := TNoisy.Create(Name) end;
procedure Use(const Item: IUnknown); begin Write('use ') end;

procedure Temporaries;
begin Use(Made('a')); Write('| '); Use(Made('b')); Write('| ') end;

procedure InTwoSteps;
var Noisy: TNoisy; Item: IUnknown;
begin
  Noisy := TNoisy(TNoisy.NewInstance);
  Noisy.CreateDefault;
  Item := Noisy;
end;

var Shared: IUnknown;

procedure Assignments;
var Own: IUnknown;
begin Own := Made('o'); Own := nil; Shared := Made('s'); Shared := nil; Write('| ') end;

begin
  Assignments; WriteLn;
  Temporaries; WriteLn;
  InTwoSteps; WriteLn;
end.
