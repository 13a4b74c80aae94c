{ The methods of strings and numbers, TStringBuilder and TEncoding. }
program Helpers;
{$mode delphi}
uses SysUtils;

procedure Show(const Parts: TStringArray);
begin
  WriteLn(Length(Parts), ' <', string.Join('><', Parts), '>');
end;

procedure Strings;
var
  S: string;
begin
  S := 'one two,,three, two';
  WriteLn(S.Length, ' ', S.Chars[1], ' ', S.IndexOf('two'), ' ', S.IndexOf('t', 5), ' ', S.IndexOf('two', 5, 8), ' ',
    S.LastIndexOf('two'), ' ', S.LastIndexOf('t', 8), ' ', S.LastIndexOf('two', 17), ' ', S.IndexOfAny([',', 'w']), ' ',
    S.LastIndexOfAny([',', 'n']), ' ', S.CountChar(','), ' ', S.LastDelimiter(',e'), ' ', S.IndexOf(''));
  WriteLn(S.Substring(4), '|', S.Substring(4, 3), '|', S.Remove(3), '|', S.Remove(3, 4), '|', S.Replace('two', '2'));
  WriteLn(S.StartsWith('one'), S.StartsWith('ONE', True), S.StartsWith(''), S.EndsWith('two'), S.EndsWith(''),
    S.Contains('ee'), S.Contains(''), S.IsEmpty, S.Equals('x'), string.IsNullOrWhiteSpace(' '#9));
  Show(S.Split([',']));
  Show(S.Split([',', ' '], TStringSplitOptions.ExcludeEmpty));
  Show(S.Split([','], 2));
  Show(S.Split([',,', ', ']));
  Show(S.Split(','));
  Show(string('').Split([',']));
  Show(string(',a,').Split([',']));
  Show(string(',a,').Split([','], TStringSplitOptions.ExcludeLastEmpty));
  Show(string('a "b c" d').Split([' '], '"'));
  Show(string('a (b c) d').Split([' '], '(', ')'));
  WriteLn(S.Insert(3, '!'), '|', S);
  S := ' xaby ';
  WriteLn(S.Trim, '|', S.TrimLeft, '|', S.TrimRight, '|', S.Trim([' ', 'x']), '|', S.ToUpper, '|', S.PadLeft(8, '.'),
    S.PadRight(7), '|', S.QuotedString, S.QuotedString('a'), string('''a''''b''').DeQuotedString);
  WriteLn(string.Compare('a', 'B'), ' ', string.Compare('a', 'B', True), ' ', string.CompareText('a', 'C'), ' ',
    S.CompareTo('a'), ' ', string.CompareOrdinal('ab', 'ad'), ' ', string.Create('x', 3));
  WriteLn(string('12').ToInteger + string.ToInt64('30'), ' ', string('1.5').ToDouble:0:2, ' ', string.Format('%d', [1]),
    string('%s').Format(['a']), ' ', string.Join('-', [1, 'b', True]), ' ', Length(S.ToCharArray), string.Parse(7));
end;

procedure Numbers;
var
  I: Integer;
  B: Byte;
  Q: QWord;
  D: Double;
  Flag: Boolean;
begin
  I := -2; B := 10; Q := High(QWord); D := 2.5; Flag := True;
  WriteLn(I.ToString, ' ', I.ToHexString, ' ', B.ToHexString, ' ', B.ToHexString(4), ' ', B.ToBinString, ' ', Q.ToString);
  WriteLn(Integer.MaxValue, ' ', Int64.MinValue, ' ', Word.Size, ' ', Integer.Parse('41') + 1, ' ', Byte.TryParse('x', B));
  B := 10;
  WriteLn(B.SetBit(0), ' ', B.ClearBit(1), ' ', B.ToggleBit(7), ' ', B.TestBit(3), ' ', B, ' ', I.ToBoolean);
  WriteLn(D.ToString, ' ', D.ToString(ffFixed, 8, 2), ' ', D.IsNan, ' ', Double.IsInfinity(Double.PositiveInfinity), ' ',
    Double.MaxValue, Double.Epsilon, Single.MaxValue, ' ', Double.Parse('0.25'):0:2);
  WriteLn(Flag.ToString, ' ', Flag.ToString(TUseBoolStrs.True), ' ', Flag.ToInteger, ' ', Boolean.Parse('false'));
end;

procedure Builders;
var
  Builder: TStringBuilder;
begin
  Builder := TStringBuilder.Create;
  WriteLn(Builder.Capacity);
  Builder.Append('ab').Append(12).Append('c', 3).Append(True).Append(1.5).AppendFormat('<%d>', [3]).Append('hello', 1, 2);
  WriteLn(Builder.ToString, ' ', Builder.Length, ' ', Builder[1]);
  Builder.Insert(1, '--').Remove(3, 2).Replace('cc', 'C');
  Builder[0] := 'A';
  WriteLn(Builder.ToString, ' ', Builder.ToString(1, 3));
  try Builder.Remove(40, 1) except on E: Exception do WriteLn(E.ToString) end;
  try Builder[40] := 'x' except on E: Exception do WriteLn(E.ToString) end;
  Builder.Clear;
  Write(Builder.AppendLine('end').ToString);
  Builder.Free;
end;

procedure ShowBytes(const Bytes: TBytes);
var
  Item: Byte;
begin
  for Item in Bytes do
    Write(Item, ' ');
end;

procedure Encodings;
begin
  ShowBytes(TEncoding.UTF8.GetBytes('a'));
  ShowBytes(TEncoding.BigEndianUnicode.GetBytes('b'));
  ShowBytes(TEncoding.Unicode.GetPreamble);
  ShowBytes(BytesOf(AnsiString('c')));
  WriteLn(TEncoding.Unicode.GetString(TBytes.Create(104, 0, 105, 0)));
end;

begin
  Strings;
  Numbers;
  Builders;
  Encodings;
end.
