{ Counts the words of standard input, with a generic dictionary. }
program WordCount;

{$mode delphi}

uses
  SysUtils, Generics.Collections;

var
  Counts: TDictionary<string, Integer>;
  Words: TList<string>;
  Line, Word: string;
  Count: Integer;
begin
  Counts := TDictionary<string, Integer>.Create;
  Words := TList<string>.Create;
  try
    while not Eof do
    begin
      ReadLn(Line);
      for Word in Line.ToLower.Split([' ', ',', '.'], TStringSplitOptions.ExcludeEmpty) do
      begin
        if not Counts.TryGetValue(Word, Count) then
          Words.Add(Word);
        Counts.AddOrSetValue(Word, Count + 1);
      end;
    end;
    Words.Sort;
    for Word in Words do
      WriteLn(Format('%3d %s', [Counts[Word], Word]));
  finally
    Words.Free;
    Counts.Free;
  end;
end.
