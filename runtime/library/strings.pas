{ Turbo Pascal's routines for null-terminated strings. }
unit Strings;
{$mode objfpc}{$H+}{$R-}{$Q-}

interface

{$I strings/interface.inc}

implementation

{$I strings/routines.inc}

function StrAlloc(Size: SizeInt): PChar;
begin
  GetMem(Result, Size);
end;

procedure StrDispose(Text: PChar);
begin
  FreeMem(Text);
end;

end.
