{ Overloads tell distinct types apart; a helper's inherited call is dispatched; lists convert through operators. }
{$mode objfpc}{$H+}{$modeswitch advancedrecords}
program OverloadsAndHelpers;
uses SysUtils;
resourcestring
  Complaint = 'no room';
type
  TMetres = type Double;
  TPet = class function Legs: Integer; virtual; end;
  TBird = class(TPet) function Legs: Integer; override; end;
  TPetHelper = class helper for TPet function Legs: Integer; end;
  TTotal = record
    Sum: Integer;
    class operator := (const Items: array of Integer): TTotal;
  end;
  TRow = array[3..5] of Char;
  TLevel = (Ground = 10, Middle = Ground + 5, Top);

function Kind(X: Double): string; begin Result := 'double' end;
function Kind(X: TMetres): string; begin Result := 'metres' end;
function TPet.Legs: Integer; begin Result := 4 end;
function TBird.Legs: Integer; begin Result := 2 end;
function TPetHelper.Legs: Integer; begin Result := 10 * inherited Legs end;
class operator TTotal.:= (const Items: array of Integer): TTotal; begin Result.Sum := Items[0] + Items[High(Items)] end;

var D: Double = 1; M: TMetres = 1; Pet: TPet = nil; Total: TTotal; I: Integer;
begin
  WriteLn(Kind(D), ' ', Kind(M));
  with Pet do begin Pet := TBird.Create; WriteLn(Legs) end;
  Total := [1, 2, 300];
  Write(Ord(Middle), ' ', Top, ' ');
  for I in TRow do Write(I, ' ');
  WriteLn(Total.Sum, ' ', Exception.CreateRes(@Complaint).Message);
end.
