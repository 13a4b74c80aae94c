{ Every way to write a literal, a name and a comment. }
program Literals;
{$APPTYPE CONSOLE}{$N+,E+}{$M 16384,0,655360}

const
  Bell = ^G;
  Line = 'a'^I'b'#$21#63;
var
  &begin: array(.1..2.) of Integer;
  Escape: Char = ^[;

begin
  { outer { inner } still outer } (* (* too *) *) // and { this
  WriteLn(Ord(Bell), ' ', Line, ' ', Ord(Escape), ' ', Length(^M^J'it''s'));
  WriteLn($FF, ' ', &17, ' ', %101, ' ', $FFFFFFFFFFFFFFFF, ' ', 18446744073709551615);
  WriteLn(1.:0:1, ' ', 1.e2:0:1, ' ', 25E-1:0:1, ' ', Ord(#$20AC));
  &begin(.2.) := 1 << 4 >> 1;
  WriteLn(&begin[2], ' ', -2 + 3 * -4)
end.
