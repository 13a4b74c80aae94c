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

{$I system/intrinsics.inc}
{$I os/implementation.inc}
{$I system/digits.inc}
{$I system/errors.inc}
{$I system/buffers.inc}
{$I system/lifetime.inc}
{$I system/heap.inc}
{$I system/managed.inc}
{$I system/strings.inc}
{$I system/short_strings.inc}
{$I system/wide_strings.inc}
{$I system/code_pages.inc}
{$I system/string_routines.inc}
{$I system/arrays.inc}
{$I system/memory.inc}
{$I system/bits.inc}
{$I system/shadow.inc}
{$I system/strict.inc}
{$I system/exceptions.inc}
{$I system/objects.inc}
{$I system/reals.inc}
{$I system/decimal.inc}
{$I system/format_real.inc}
{$I system/str.inc}
{$I system/val.inc}
{$I system/files.inc}
{$I system/folders.inc}
{$I system/text_files.inc}
{$I system/text_write.inc}
{$I system/text_read.inc}
{$I system/backtraces.inc}
{$I system/binary_files.inc}
{$I system/iso_files.inc}
{$I system/iso_text.inc}
{$I system/math_tables.inc}
{$I system/math_pairs.inc}
{$I system/exponential.inc}
{$I system/trigonometry.inc}
{$I system/random.inc}

end.
