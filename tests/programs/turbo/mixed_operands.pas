{ Operands of unlike types whose result fpc decides in a way of its own. }
{$H+}{$R-}{$Q-}
const
  Answers: array[Boolean] of string = ('no', 'yes');
var
  Flag: WordBool;
  Full: ShortString;
  Hash: QWord;
  Divisor: LongInt;
  Numbers: array of Integer;
  Name: array[0..3] of Char;
  Words: string;
begin
  Flag := True;
  WriteLn(Answers[Flag]);
  Full := StringOfChar('a', 255);
  WriteLn(Length(Full + 'x'), ' ', Length(Full + 'xy'));
  Hash := 7;
  Divisor := -2;
  WriteLn(Hash div Divisor, ' ', Hash mod Divisor);
  Numbers := [2];
  Numbers := Concat([1], Numbers, [3]);
  WriteLn(Numbers[0], Numbers[1], Numbers[2]);
  ReadStr('abcdef', Name);
  WriteLn(Name);
  Words := 'abc';
  {$ZEROBASEDSTRINGS ON}
  WriteLn(Words[0], Low(Words), High(Words));
end.
