{ Lists, lists of strings, streams, collections and components. }
unit Classes;
{$mode objfpc}{$H+}{$R-}{$Q-}{$modeswitch advancedrecords}

interface

uses
  SysUtils, Types, ListSupport;

type
  TPoint = Types.TPoint;
  TRect = Types.TRect;
  TDuplicates = Types.TDuplicates;
  TAlignment = (taLeftJustify, taRightJustify, taCenter);
  TNotifyEvent = procedure(Sender: TObject) of object;
  EListError = SysUtils.EListError;
  EStringListError = class(Exception);
  EBitsError = class(Exception);
  EComponentError = class(Exception);
  EInvalidOperation = class(Exception);
  EStreamError = class(Exception);
  EFCreateError = class(EStreamError);
  EFOpenError = class(EStreamError);
  EFilerError = class(EStreamError);
  EReadError = class(EFilerError);
  EWriteError = class(EFilerError);

const
  dupIgnore = Types.dupIgnore;
  dupAccept = Types.dupAccept;
  dupError = Types.dupError;

{$I classes/interface/lists.inc}
{$I classes/interface/streams.inc}
{$I classes/interface/owners.inc}
{$I classes/interface/strings.inc}

function Point(X, Y: Integer): TPoint;
function Rect(Left, Top, Right, Bottom: Integer): TRect;
function Bounds(Left, Top, Width, Height: Integer): TRect;
{ Size counts bytes, each of which takes two digits. }
procedure BinToHex(Bytes, Digits: PChar; Size: Integer);
{ Gives how many bytes it made before the digits ended. }
function HexToBin(Digits, Bytes: PChar; Size: Integer): Integer;

implementation

{$I shared/hexadecimal.inc}
{$I classes/lists.inc}
{$I classes/bits.inc}
{$I classes/streams.inc}
{$I classes/owners.inc}
{$I classes/strings.inc}
{$I classes/string_text.inc}
{$I classes/string_walks.inc}
{$I classes/string_list.inc}

function Point(X, Y: Integer): TPoint;
begin
  Result := Types.Point(X, Y);
end;

function Rect(Left, Top, Right, Bottom: Integer): TRect;
begin
  Result := Types.Rect(Left, Top, Right, Bottom);
end;

function Bounds(Left, Top, Width, Height: Integer): TRect;
begin
  Result := Types.Bounds(Left, Top, Width, Height);
end;

end.
