{ Code pages, UTF-32, addresses, 64-bit counters, aggregation, sets as text, and string streams. }
{$mode objfpc}{$H+}
uses SysUtils, Classes, TypInfo;

type
  IPart = interface ['{8D0C4A51-62B7-4E0B-9C55-3B1F7A2E9D10}'] end;
  TPart = class(TAggregatedObject, IPart);
  TColour = (Red, Green, Blue, C3, C4, C5, C6, C7, C8, Ninth, Tenth);
  TColours = set of TColour;

procedure Wide;
var
  Codes: UCS4String;
  Code: UCS4Char;
  Bytes: string;
begin
  Codes := UnicodeStringToUCS4String('a'#$D83D#$DE00#$D800'b');
  for Code in Codes do
    Write(Code, ' ');
  WriteLn(Length(UCS4StringToUnicodeString(Codes)), ' ', Length(WideStringToUCS4String('')), ' ',
    Length(UCS4StringToWideString(nil)));
  SetMultiByteConversionCodePage(CP_UTF8);
  SetTextCodePage(Output, CP_UTF8);
  Bytes := #$C3#$A9;
  SetCodePage(RawByteString(Bytes), CP_UTF8, False);
  WriteLn(Bytes, ' ', StringCodePage(Bytes), ' ', StringCodePage(UnicodeString('a')), ' ', GetTextCodePage(Output));
end;

procedure Counters;
var
  Count: Int64 = $FFFFFFFF;
begin
  WriteLn(InterlockedIncrement64(Count));
  WriteLn(InterlockedExchangeAdd64(Count, 5));
  WriteLn(InterlockedDecrement64(Count));
  WriteLn(InterlockedCompareExchange64(Count, 1, 2));
  WriteLn(InterlockedExchange64(Count, 2));
  WriteLn(InterlockedCompareExchange64(Count, 7, 2));
  WriteLn(Count, ' ', Seg(Count), ' ', Ofs(Count) = PtrUInt(@Count), ' ', PtrUInt(Ptr(1, 5)));
end;

procedure Aggregate;
var
  Whole: TInterfacedObject;
  Keeper: IUnknown;
  Part: TPart;
  Held: IPart;
begin
  Whole := TInterfacedObject.Create;
  Keeper := Whole;
  Part := TPart.Create(Keeper);
  Held := Part;
  Write(Whole.RefCount, ' ', Supports(Held, IPart), ' ');
  Held := nil;
  WriteLn(Whole.RefCount, ' ', Part.Controller = Keeper);
  Part.Free;
end;

procedure Sets;
var
  Colours: TColours = [Red, Blue, Tenth];
begin
  WriteLn(SetToString(PTypeInfo(TypeInfo(TColours)), @Colours, True));
  WriteLn(SetToString(PTypeInfo(TypeInfo(TColours)), Integer(Colours), False));
  WriteLn(SetToString(PTypeInfo(TypeInfo(TColours)), 0, True));
end;

procedure Streams;
var
  Stream: TStringStream;
begin
  Stream := TStringStream.Create('');
  Stream.WriteAnsiString('x');
  Write(Stream.Size, ' ');
  Stream.WriteString('abc');
  TStream(Stream).WriteAnsiString('yz');
  Stream.Position := 0;
  WriteLn(Stream.ReadAnsiString(2), '|', Stream.ReadString(100), '|', Stream.ReadString(3), '|');
  Stream.Free;
end;

begin
  Wide;
  Counters;
  Aggregate;
  Sets;
  Streams;
  try
    raise Exception.Create('elsewhere') at get_caller_addr(get_frame), get_caller_frame(get_frame);
  except
    on E: Exception do WriteLn(E.Message);
  end;
end.
