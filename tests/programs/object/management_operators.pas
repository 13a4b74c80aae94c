{ The operators that run when a record is made, copied and ended, wherever it lives. }
{$mode delphi}
program ManagementOperators;
type
  TToken = record
    Copies: Integer;
    class operator Initialize(var T: TToken);
    class operator Finalize(var T: TToken);
    class operator AddRef(var T: TToken);
    class operator Copy(constref Source: TToken; var Target: TToken);
  end;
  TPair = record Name: string; Tokens: array[1..2] of TToken end;
  TOwner = class Token: TToken end;

var Live: Integer;

class operator TToken.Initialize(var T: TToken); begin T.Copies := 0; Inc(Live) end;
class operator TToken.Finalize(var T: TToken); begin Dec(Live) end;
class operator TToken.AddRef(var T: TToken); begin Inc(Live) end;
class operator TToken.Copy(constref Source: TToken; var Target: TToken); begin Target.Copies := Source.Copies + 1 end;

procedure ByValue(T: TToken); begin WriteLn('parameter ', Live) end;

procedure Run;
var A, B: TPair; Row: array of TToken; Owner: TOwner; P: ^TToken;
begin
  A.Name := 'a'; B := A; A := B;
  WriteLn('locals ', Live, ' ', B.Name, A.Tokens[2].Copies);
  ByValue(A.Tokens[1]);
  SetLength(Row, 3); SetLength(Row, 2); WriteLn('array ', Live);
  Owner := TOwner.Create; New(P); WriteLn('heap ', Live);
  Owner.Free; Dispose(P);
end;

begin
  Run;
  WriteLn('end ', Live);
end.
