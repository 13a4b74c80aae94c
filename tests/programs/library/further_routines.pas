{$mode delphi}
uses
  SysUtils, Classes, DateUtils, Math, Character, TypInfo, Generics.Collections;
type
  TKey = TArray<Integer>;
  TColour = (Red, Green, Blue);
  TColours = set of TColour;
  TRules = class
    function IsShort(const S: string): Boolean;
    function Doubled(const S: string): string;
    function Joined(const Sum, S: string): string;
  end;

function TRules.IsShort(const S: string): Boolean;
begin
  Result := Length(S) = 1;
end;

function TRules.Doubled(const S: string): string;
begin
  Result := S + S;
end;

function TRules.Joined(const Sum, S: string): string;
begin
  Result := Sum + S;
end;

procedure Show(List: TStrings);
begin
  WriteLn(List.CommaText);
  List.Free;
end;

procedure Strings;
var
  Rules: TRules;
  List: TStrings;
begin
  Rules := TRules.Create;
  List := TStringList.Create;
  List.CommaText := 'a,bb,c,a';
  Show(List.Filter(Rules.IsShort));
  Show(List.Map(Rules.Doubled));
  Show(List.Reverse);
  Show(List.Slice(2));
  WriteLn(List.Reduce(Rules.Joined, '>'), List.LastIndexOf('a'), List.LastIndexOf('a', -2), List.ExtractName('k=v'));
  List.TextLineBreakStyle := tlbsCRLF;
  WriteLn(Length(List.Text));
  List.Fill('z', 1, -2);
  Show(List);
  Rules.Free;
end;

procedure Bits;
var
  A, B: TBits;
begin
  A := TBits.Create(100);
  B := TBits.Create(100);
  A[3] := True;
  A[70] := True;
  B[70] := True;
  B[90] := True;
  A.XorBits(B);
  WriteLn(A.FindFirstBit(True), ' ', A.FindNextBit, ' ', A.FindNextBit);
  A.NotBits(B);
  WriteLn(A[70], A[90]);
  A.OrBits(B);
  A.AndBits(B);
  WriteLn(A.FindFirstBit(True), ' ', A.FindNextBit, ' ', A.FindPrevBit);
  B.Size := 300;
  Write(A.Equals(B));
  A[3] := True;
  WriteLn(A.Equals(B));
  A.Free;
  B.Free;
end;

procedure Containers;
var
  Members: THashSet<Integer>;
  Queue: TQueue<Integer>;
  Stack: TStack<Integer>;
begin
  Members := THashSet<Integer>.Create;
  Members.AddRange([4, 5]);
  WriteLn(Members.Extract(4), Members.Count);
  Queue := TQueue<Integer>.Create(Members);
  Queue.Enqueue(6);
  Queue.TrimExcess;
  Stack := TStack<Integer>.Create(Queue);
  WriteLn(Stack.Pop, Queue.Dequeue);
  Stack.Free;
  Queue.Free;
  Members.Free;
end;

var
  Colours: TColours;
  Seen: TDictionary<TKey, Integer>;
  Moment: TDateTime;
  Digits: array[0..4] of Char = '';
  Bytes: array[0..2] of Char = '';
begin
  Strings;
  Bits;
  Containers;
  StringToSet(PTypeInfo(TypeInfo(TColours)), '[Red, blue]', @Colours);
  WriteLn(Colours = [Red, Blue]);
  Seen := TDictionary<TKey, Integer>.Create;
  Seen.Add(TKey.Create(1, 2), 1);
  WriteLn(Seen.ContainsKey(TKey.Create(1, 2)), ' ', Seen.ContainsKey(TKey.Create(1)));
  Seen.Free;
  WriteLn(Mean(TKey.Create(1, 2, 4)):0:3);
  Moment := EncodeDateTime(2024, 2, 29, 23, 5, 6, 7);
  WriteLn(MilliSecondOfTheHour(Moment), ' ', IsValidDateDay(2023, 366), ' ', IsValidDateWeek(2020, 53, 7));
  WriteLn(TimeInRange(Moment, 0.9, 0.1), ' ', DateInRange(Moment, Moment, Moment + 1, False));
  WriteLn(IsSameMonth(Moment, Moment - 28), ' ', EncodeTimeInterval(36, 0, 0, 0):0:2);
  BinToHex('Hi', Digits, 2);
  WriteLn(Digits, ' ', HexToBin(Digits, Bytes, 2), Bytes);
  WriteLn(TCharacter.ConvertToUtf32(TCharacter.ConvertFromUtf32($1F600), 1));
  WriteLn(Utf8CodePointLen('e'#$CC#$81'x', 4, True), Utf8CodePointLen(#$C3, 1, False), Utf8CodePointLen(#$81, 1, False));
  WriteLn(Utf8CodePointLen('e'#$CC#$81, 2, True));
  WriteLn(Format('%s', [PWideChar(UnicodeString('wide'))]));
end.
