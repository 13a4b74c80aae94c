{$mode objfpc}
type
  TNumbered = record Number: Cardinal; Value: Integer end;
  TNamed = record Name: ShortString end;

  TBase = class
    procedure Paint(var Message: TNumbered); message 1;
    procedure Greet(var Message: TNamed); message 'hello';
    procedure DefaultHandler(var Message); override;
  end;

  TChild = class(TBase)
    procedure Repaint(var Message: TNumbered); message 1;
    procedure Close(var Message: TNumbered); message 2;
  end;

procedure TBase.Paint(var Message: TNumbered);
begin
  WriteLn('paint ', Message.Value);
end;

procedure TBase.Greet(var Message: TNamed);
begin
  WriteLn(Message.Name);
end;

procedure TBase.DefaultHandler(var Message);
begin
  WriteLn('default ', TNumbered(Message).Number);
end;

procedure TChild.Repaint(var Message: TNumbered);
begin
  Inc(Message.Value);
  inherited;
end;

procedure TChild.Close(var Message: TNumbered);
begin
  WriteLn('close');
end;

var
  Window: TBase;
  Numbered: TNumbered = (Number: 0; Value: 10);
  Named: TNamed = (Name: 'hello');
  Number: Integer;
begin
  Window := TChild.Create;
  for Number := 0 to 2 do
  begin
    Numbered.Number := Number;
    Window.Dispatch(Numbered);
  end;
  Window.DispatchStr(Named);
  Named.Name := 'other';
  Window.DispatchStr(Named);
  Window.Free;
end.
