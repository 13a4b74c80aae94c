{ Exceptions, conversions, formatting, dates, files and the helpers for simple types.
  Using this unit turns run-time errors into exceptions. }
unit SysUtils;
{$mode objfpc}{$H+}{$R-}{$Q-}{$modeswitch advancedrecords}{$modeswitch typehelpers}

interface

type
  TFileName = string;
  TSysCharSet = set of Char;
  TIntegerSet = set of 0..31;
  TBytes = array of Byte;
  TStringArray = array of string;
  TCharArray = array of Char;
  TByteArray = array[0..32767] of Byte;
  PByteArray = ^TByteArray;
  TWordArray = array[0..16383] of Word;
  PWordArray = ^TWordArray;

  WordRec = packed record
    {$ifdef ENDIAN_BIG} Hi, Lo: Byte; {$else} Lo, Hi: Byte; {$endif}
  end;

  LongRec = packed record
    case Integer of
      0: ({$ifdef ENDIAN_BIG} Hi, Lo: Word {$else} Lo, Hi: Word {$endif});
      1: (Bytes: array[0..3] of Byte);
  end;

  Int64Rec = packed record
    case Integer of
      0: ({$ifdef ENDIAN_BIG} Hi, Lo: Cardinal {$else} Lo, Hi: Cardinal {$endif});
      1: (Words: array[0..3] of Word);
      2: (Bytes: array[0..7] of Byte);
  end;

{$I sysutils/interface/exceptions.inc}
{$I sysutils/interface/strings.inc}
{$I strings/interface.inc}
{$I sysutils/interface/conversions.inc}
{$I sysutils/interface/dates.inc}
{$I sysutils/interface/files.inc}
{$I sysutils/interface/helpers.inc}

const
  GUID_NULL: TGuid = '{00000000-0000-0000-0000-000000000000}';

procedure FreeAndNil(var Instance);
function Supports(const Instance: IInterface; const Id: TGuid; out Found): Boolean; overload;
function Supports(const Instance: TObject; const Id: TGuid; out Found): Boolean; overload;
function Supports(const Instance: IInterface; const Id: TGuid): Boolean; overload;
function Supports(const Instance: TObject; const Id: TGuid): Boolean; overload;
function Supports(const Kind: TClass; const Id: TGuid): Boolean; overload;
function CreateGUID(out Id: TGuid): Integer;
function GUIDToString(const Id: TGuid): string;
function StringToGUID(const Text: string): TGuid;
function TryStringToGUID(const Text: string; out Id: TGuid): Boolean;
function IsEqualGUID(const Left, Right: TGuid): Boolean;
function CompareMem(Left, Right: Pointer; Size: PtrUInt): Boolean;
function CompareMemRange(Left, Right: Pointer; Size: PtrUInt): Integer;
function StrBufSize(Text: PChar): Cardinal;
generic function IfThen<T>(Condition: Boolean; const IfTrue, IfFalse: T): T; overload;

const
  SwitchChars = ['-' {$ifdef WINDOWS}, '/' {$endif}];

function GetEnvironmentVariable(const Name: string): string;
function GetEnvironmentVariableCount: Integer;
function GetEnvironmentString(Index: Integer): string;
function FindCmdLineSwitch(const Switch: string; const Prefixes: TSysCharSet; IgnoreCase: Boolean): Boolean;
function FindCmdLineSwitch(const Switch: string; IgnoreCase: Boolean = False): Boolean;
function ApplicationName: string;
function GetTickCount64: QWord;
function GetTickCount: Cardinal;
procedure Sleep(Milliseconds: Cardinal);
procedure Beep;

implementation

{$I sysutils/exceptions.inc}
{$I sysutils/strings.inc}
{$I strings/routines.inc}
{$I sysutils/other_strings.inc}
{$I sysutils/integers.inc}
{$I sysutils/decimals.inc}
{$I sysutils/reals.inc}
{$I sysutils/pictures.inc}
{$I sysutils/format.inc}
{$I shared/calendar.inc}
{$I sysutils/dates.inc}
{$I sysutils/date_writing.inc}
{$I sysutils/date_reading.inc}
{$I shared/wildcards.inc}
{$I shared/host.inc}
{$I sysutils/paths.inc}
{$I sysutils/files.inc}
{$I sysutils/splitting.inc}
{$I sysutils/string_helper.inc}
{$I sysutils/number_helpers.inc}
{$I sysutils/builder.inc}
{$I sysutils/encodings.inc}
{$I sysutils/objects.inc}
{$I sysutils/process.inc}

initialization
  InstallExceptionHooks;
end.
