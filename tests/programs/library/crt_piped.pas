{ Away from a terminal Crt writes plain text, but still follows the cursor. }
program CrtPiped;
uses Crt;
var
  Line: string;
begin
  ClrScr;
  TextColor(Yellow + Blink);
  TextBackground(Blue);
  WriteLn('plain ', TextAttr);
  GotoXY(5, 3);
  Write('ab');
  WriteLn(WhereX, ' ', WhereY);
  Window(10, 5, 40, 15);
  WriteLn(WindMin, ' ', WindMax);
  NormVideo;
  Delay(1);
  ReadLn(Line);
  WriteLn(Line, ' ', TextAttr);
end.
