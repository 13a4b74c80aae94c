{ Unlike in fpc, a number at the very start of a file may follow a UTF-8 byte-order mark. }
{$mode objfpc}{$H+}{$I-}
const
  Mark = #$EF#$BB#$BF;
var
  F: Text;
  I: Integer;
  X: Double;
  S: string;

procedure Open(const Bytes: string);
begin
  Assign(F, 'numbers.txt');
  Rewrite(F);
  Write(F, Bytes);
  Reset(F);
end;

procedure ReadTwo(const Bytes: string);
begin
  Open(Bytes);
  X := 0;
  Read(F, I, X);
  I := IOResult;
  WriteLn(I, ' ', X:0:1);
  Close(F);
end;

begin
  ReadTwo(Mark + '1 2.5');
  ReadTwo(Mark + #13#10' 1 2.5');
  ReadTwo('1 ' + Mark + '2.5');
  ReadTwo(#$EF#$BB'1 2.5');
  ReadTwo(#$FF#$FE'1'#0' '#0'2'#0);
  Open(Mark + '12');
  ReadLn(F, S);
  WriteLn(Length(S));
  Close(F);
  Erase(F);
  {$I+}
  ReadLn(I);
  WriteLn(I);
  ReadLn(I);
end.
