{$mode objfpc}{$H+}
{ Counts N random words in a sorted string list, then ranks them in a list of objects. }
program Containers;

uses
  SysUtils, Classes;

type
  TTally = class
    Word: string;
    Count: integer;
  end;

var
  Seed: int64;

function Rand(Range: integer): integer;
begin
  Seed := Seed * 48271 mod 2147483647;
  Result := Seed mod Range;
end;

function RandomWord: string;
var
  I: integer;
begin
  SetLength(Result, 2 + Rand(3));
  for I := 1 to Length(Result) do
    Result[I] := Chr(Ord('a') + Rand(9));
end;

function ByFallingCount(A, B: Pointer): integer;
begin
  Result := TTally(B).Count - TTally(A).Count;
  if Result = 0 then
    Result := CompareStr(TTally(A).Word, TTally(B).Word);
end;

var
  Words: TStringList;
  Ranking: TList;
  Tally: TTally;
  Word: string;
  N, I, Index: integer;

begin
  ReadLn(N);
  Seed := 1;
  Words := TStringList.Create;
  Words.Sorted := True;
  Ranking := TList.Create;
  for I := 1 to N do
  begin
    Word := RandomWord;
    if not Words.Find(Word, Index) then
    begin
      Tally := TTally.Create;
      Tally.Word := Word;
      Ranking.Add(Tally);
      Index := Words.AddObject(Word, Tally);
    end;
    Inc(TTally(Words.Objects[Index]).Count);
  end;
  Ranking.Sort(@ByFallingCount);
  WriteLn(Words.Count, ' ', TTally(Ranking.First).Word, ' ', TTally(Ranking.Last).Word);
  for I := 0 to Ranking.Count - 1 do
    TTally(Ranking[I]).Free;
  Ranking.Free;
  Words.Free;
end.
