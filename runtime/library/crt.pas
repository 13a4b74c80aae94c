{ Turbo Pascal's screen and keyboard, on an ANSI terminal. Output that goes elsewhere is plain text. }
unit Crt;
{$mode objfpc}{$H-}{$R-}{$Q-}{$I-}

interface

const
  BW40 = 0;
  CO40 = 1;
  BW80 = 2;
  CO80 = 3;
  Mono = 7;
  Font8x8 = 256;
  C40 = CO40;
  C80 = CO80;

  Black = 0;
  Blue = 1;
  Green = 2;
  Cyan = 3;
  Red = 4;
  Magenta = 5;
  Brown = 6;
  LightGray = 7;
  DarkGray = 8;
  LightBlue = 9;
  LightGreen = 10;
  LightCyan = 11;
  LightRed = 12;
  LightMagenta = 13;
  Yellow = 14;
  White = 15;
  Blink = 128;

type
  TCrtCoord = 1..255;

var
  TextAttr: Byte = LightGray;
  LastMode: Word = CO80;
  ScreenWidth: LongInt = 80;
  ScreenHeight: LongInt = 25;
  { The corners of the window: counted from 1, and packed as Turbo Pascal has them. }
  WindMinX, WindMinY, WindMaxX, WindMaxY: DWord;
  WindMin, WindMax: Word;
  { Programs set these; they have no effect. }
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;

procedure TextColor(Colour: Byte);
procedure TextBackground(Colour: Byte);
procedure HighVideo;
procedure LowVideo;
procedure NormVideo;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;
procedure Delay(Milliseconds: DWord);
procedure Sound(Hertz: Word);
procedure NoSound;

procedure GotoXY(X, Y: LongInt);
function WhereX: TCrtCoord;
function WhereY: TCrtCoord;
procedure Window(Left, Top, Right, Bottom: Byte);
procedure ClrScr;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure TextMode(Mode: Word);

function KeyPressed: Boolean;
function ReadKey: Char;
procedure AssignCrt(var F: Text);

implementation

{$I crt/terminal.inc}
{$I crt/screen.inc}
{$I crt/windows.inc}
{$I crt/keyboard.inc}

initialization
  StartScreen;
  if IsTerminal then
    TextRec(Input).InOutFunc := @ReadKeyboard;
finalization
  RestoreTerminal;
end.
