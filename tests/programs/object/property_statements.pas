{$mode objfpc}
type
  TEvent = procedure of object;
  TButton = class
  private
    FOnClick: TEvent;
    function GetEvent: TEvent;
    function GetCount: Integer;
  public
    procedure Clicked;
    property OnClick: TEvent read FOnClick write FOnClick;
    property OnPress: TEvent read GetEvent;
    property Count: Integer read GetCount;
  end;

function TButton.GetEvent: TEvent;
begin
  Result := FOnClick;
end;

function TButton.GetCount: Integer;
begin
  WriteLn('counted');
  Result := 1;
end;

procedure TButton.Clicked;
begin
  WriteLn('clicked');
end;

var
  Button: TButton;
begin
  Button := TButton.Create;
  Button.OnClick := @Button.Clicked;
  Button.OnClick;
  Button.OnPress();
  with Button do
    OnClick;
  Button.Count;
  Button.Free;
end.
