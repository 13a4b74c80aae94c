{ Conditional compilation, macros and switches. }
program Conditionals;
{$mode objfpc}{$macro on}
uses Math;

const
  Level = 2 * 3;
type
  TCount = Word;

{$define Verbose}
{$define Base := 40}
{$define Answer := Base + 2}
{$define Limit := Base}

begin
  {$ifdef Verbose} WriteLn('defined'); {$else} it's {$ifdef X} skipped {$endif}
  {$endif}
  {$undef Verbose}
  {$ifndef Verbose} WriteLn('undefined'); {$endif}
  {$if Level < 5} WriteLn('low');
  {$elseif (Level = 6) and not defined(Verbose)} WriteLn('six');
  {$elseif Level = 6} WriteLn('again');
  {$else} WriteLn('other');
  {$ifend}
  {$if defined(Absent) and (Absent > 1)} '{$endif}' {$endif}
  {$if declared(Power) and declared(TObject) and not declared(Absent)} WriteLn('declared'); {$endif}
  {$if (SizeOf(TCount) = 2) and (High(Integer) > 32767) and (FPC_FULLVERSION >= 30000)} WriteLn('sizes'); {$endif}
  {$if Limit = 40} WriteLn(Answer); {$endif}
  {$R+}{$push}{$R-,Q-}
  {$ifopt R-} WriteLn('off'); {$endif}
  {$pop}
  {$ifopt R+} WriteLn('on at line ', {$I %LINE%}); {$endif}
end.
Notes may follow: it's { not read.
