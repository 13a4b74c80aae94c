{ Generic lists, queues, stacks, dictionaries and sets. A container with no comparer uses its type's defaults. }
unit Generics.Collections;
{$mode delphi}{$R-}{$Q-}{$pointermath on}

interface

uses
  SysUtils, Types, Generics.Defaults, ListSupport;

{$I generics/interface/lists.inc}
{$I generics/interface/dictionaries.inc}

procedure ArgumentRangeError;

implementation

procedure ArgumentRangeError;
begin
  raise EArgumentOutOfRangeException.Create('Argument out of range');
end;

{$I generics/arrays.inc}
{$I generics/lists.inc}
{$I generics/queues.inc}
{$I generics/dictionaries.inc}
{$I generics/sets.inc}

end.
