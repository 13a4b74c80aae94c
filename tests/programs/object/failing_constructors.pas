{ Fail gives nil for a class, without its destructor, and False or nil for an object. }
{$mode objfpc}
program FailingConstructors;
type
  TBase = class
    constructor Create(Fails: Boolean);
    destructor Destroy; override;
  end;
  PCell = ^TCell;
  TCell = object
    constructor Init(Fails: Boolean);
  end;

procedure Fail; begin WriteLn('only outside constructors') end;
constructor TBase.Create(Fails: Boolean); begin if Fails then Fail end;
destructor TBase.Destroy; begin WriteLn('destroyed') end;
constructor TCell.Init(Fails: Boolean); begin if Fails then Fail end;

var Cell: TCell;
begin
  WriteLn(TBase.Create(False) = nil, ' ', TBase.Create(True) = nil);
  WriteLn(Cell.Init(False), ' ', Cell.Init(True), ' ', New(PCell, Init(True)) = nil);
  Fail;
end.
