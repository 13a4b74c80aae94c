{ Empty runs of bytes, the C convention, and routines that are passed with and without a static link. }
{$mode objfpc}{$H+}{$modeswitch nestedprocvars}
program UnusualCalls;
uses SysUtils;
type
  TUncounted = class(TObject, IUnknown)
    function QueryInterface(constref IID: TGUID; out Obj): LongInt; cdecl;
    function _AddRef: LongInt; cdecl;
    function _Release: LongInt; cdecl;
  end;
  TNamer = function(Number: Integer): string is nested;

function TUncounted.QueryInterface(constref IID: TGUID; out Obj): LongInt; cdecl; begin Result := -1 end;
function TUncounted._AddRef: LongInt; cdecl; begin Write('+'); Result := 1 end;
function TUncounted._Release: LongInt; cdecl; begin Write('-'); Result := 1 end;

function Halved(Small: ShortInt; X: Double): Double; cdecl;
begin
  if Small = 0 then raise Exception.Create('through C');
  Result := Small * X / 2;
end;

function Plain(Number: Integer): string; begin Result := 'plain' end;
procedure Show(Namer: TNamer); begin WriteLn(Namer(3)) end;

procedure Outer(Offset: Integer; const Words: array of string);
  function Inner(Number: Integer): string;
    function Last: string; begin Result := Words[High(Words)] end;
  begin Result := IntToStr(Number + Offset) + Last end;
begin Show(@Inner); Show(@Plain) end;

var Item: IUnknown; Empty: array of Byte; Text: string; Nowhere: PByte; Fixed: array[1..4] of Byte; Size: Integer;
begin
  Move(Empty[0], Text[1], 0);
  Move(Text[1], Nowhere^, 0);
  Size := 4;
  WriteLn(PByte(@Fixed[Size + 1]) - PByte(@Fixed[1]));
  Item := TUncounted.Create; Item := nil; WriteLn;
  try WriteLn(Halved(-3, 3):0:1); Halved(0, 1) except on Error: Exception do WriteLn(Error.Message) end;
  Outer(4, ['a', 'b']);
end.
