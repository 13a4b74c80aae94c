{ The unit that every program uses: the standard names, and the routines that compiled code calls.

  A build holds only the routines that the program reaches. So nothing here needs initialization beyond a few stores,
  and what few programs use is reached through a procedure variable that its first use sets. }
unit System;

{$mode objfpc}{$H+}{$R-}{$Q-}{$I-}

interface

{$I system/types.inc}
{$I os/interface.inc}
{$I system/layouts.inc}
{$I system/classes.inc}
{$I system/hooks.inc}
{$I system/routines.inc}
{$I system/compiler.inc}

implementation

procedure RunProgram; noreturn; forward;
procedure kpa_uncaught; noreturn; forward;
procedure kpa_fault(Kind, A, B, C: Int64); noreturn; forward;

{$I os/implementation.inc}

end.
