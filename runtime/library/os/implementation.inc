{ Picks the operating-system layer. Each defines the primitives, kpa_start and kpa_unwind. }

{$ifdef PMACHINE}
  {$I os/pmachine.inc}
{$else}
  {$I os/native/frames.inc}
  {$I os/native/texts.inc}

function OsIsWatched: Boolean; inline;
begin
  Result := False;
end;

  {$ifdef WINDOWS}
    {$I os/windows/api.inc}
    {$I os/windows/console.inc}
    {$I os/windows/files.inc}
    {$I os/windows/process.inc}
  {$else}
    {$I os/unix/common.inc}
    {$ifdef LINUX}
      {$I os/linux/architectures.inc}
      {$I os/linux/calls.inc}
    {$else}
      {$I os/macos.inc}
    {$endif}
    {$I os/unix/process.inc}
    {$I os/unix/files.inc}
    {$I os/unix/terminal.inc}
    {$ifdef LINUX}
      {$I os/linux/zones.inc}
    {$endif}
  {$endif}
{$endif}
