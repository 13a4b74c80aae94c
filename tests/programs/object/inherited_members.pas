{$mode delphi}
uses
  Classes, SysUtils;
type
  TNames = class(TStringList)
    function First: TObject;
  end;

  TBase = class
  const
  public
    constructor Create(Size: Integer = 7); overload; virtual;
    procedure Show<T>(Value: T);
  end;
  TChild = class(TBase)
    constructor Create(Size: Integer); overload; override;
    procedure AfterConstruction; override;
    procedure BeforeDestruction; override;
  end;

function TNames.First: TObject;
begin
  Result := inherited Objects[0];
end;

constructor TBase.Create(Size: Integer);
begin
  WriteLn('base');
end;

procedure TBase.Show<T>(Value: T);
begin
  WriteLn(Value);
end;

constructor TChild.Create(Size: Integer);
begin
  inherited Show<Integer>(Size);
end;

procedure TChild.AfterConstruction;
begin
  Abort;
end;

procedure TChild.BeforeDestruction;
begin
  WriteLn('before destruction');
end;

var
  Names: TNames;
begin
  Names := TNames.Create;
  Names.AddObject('self', Names);
  WriteLn(Names.First = Names);
  Names.Free;
  try
    TChild.Create;
  except
    WriteLn('aborted');
  end;
end.
