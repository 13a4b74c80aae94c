{ Colours, the cursor's shape and sound. }

procedure SetAttr(Attr: Byte);
begin
  CatchUp;
  TextAttr := Attr;
end;

procedure TextColor(Colour: Byte);
begin
  SetAttr(TextAttr and $70 or Colour and $0F or Blink * Ord(Colour > White));
end;

procedure TextBackground(Colour: Byte);
begin
  SetAttr(TextAttr and $8F or (Colour and 7) shl 4);
end;

procedure HighVideo;
begin
  SetAttr(TextAttr or 8);
end;

procedure LowVideo;
begin
  SetAttr(TextAttr and not 8);
end;

procedure NormVideo;
begin
  SetAttr(LightGray);
end;

procedure CursorOn;
begin
  IsCursorHidden := False;
  Control('?25h');
end;

procedure CursorOff;
begin
  IsCursorHidden := True;
  Control('?25l');
end;

procedure CursorBig;
begin
  CursorOn;
end;

procedure Delay(Milliseconds: DWord);
begin
  CatchUp;
  OsSleep(Int64(Milliseconds) * 1000000);
end;

var
  IsSounding: Boolean;

{ A terminal has one tone only: its bell, which rings when a sound starts. }
procedure Sound(Hertz: Word);
begin
  if IsTerminal and not IsSounding then
    Send(#7, 1);
  IsSounding := True;
end;

procedure NoSound;
begin
  IsSounding := False;
end;
