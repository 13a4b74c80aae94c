{ A goto out of nested routines releases their strings, runs their finally parts and lands in the right activation. }
{$mode objfpc}{$H+}{$modeswitch nonlocalgoto}
program HeapAfterGoto;

procedure Search(Level: Integer);
label 1;
var Path: string;
  procedure Descend(Depth: Integer; Trail: string);
  var Steps: array of string;
  begin
    Steps := [Trail + 'x'];
    Path := Steps[0];
    try
      if Depth = 0 then goto 1;
      try Descend(Depth - 1, Path + '.') except Write('not an exception ') end;
    finally
      Write(Depth, ' ');
    end;
  end;
begin
  if Level > 0 then Search(Level - 1);
  Descend(Level + 1, '');
  Write('skipped ');
1:
  WriteLn(Path);
end;

var Before: PtrUInt;
begin
  Before := GetFPCHeapStatus.CurrHeapUsed;
  Search(1);
  WriteLn('bytes left ', GetFPCHeapStatus.CurrHeapUsed - Before);
end.
