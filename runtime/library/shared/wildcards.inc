{ '?' stands for any character and '*' for any run. Only the last '*' is ever retried. }
function MatchesWildcard(const Text, Pattern: string): Boolean;
var
  TextAt, PatternAt, Star, Retry: SizeInt;
begin
  TextAt := 1;
  PatternAt := 1;
  Star := 0;
  Retry := 0;
  while TextAt <= Length(Text) do
    if (PatternAt <= Length(Pattern)) and (Pattern[PatternAt] = '*') then
    begin
      Star := PatternAt;
      Retry := TextAt;
      Inc(PatternAt);
    end
    else if (PatternAt <= Length(Pattern)) and ((Pattern[PatternAt] = '?') or (Pattern[PatternAt] = Text[TextAt])) then
    begin
      Inc(TextAt);
      Inc(PatternAt);
    end
    else if Star > 0 then
    begin
      Inc(Retry);
      TextAt := Retry;
      PatternAt := Star + 1;
    end
    else
      Exit(False);
  while (PatternAt <= Length(Pattern)) and (Pattern[PatternAt] = '*') do
    Inc(PatternAt);
  Result := PatternAt > Length(Pattern);
end;
