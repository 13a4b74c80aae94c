{ Paths, and files in a folder of the program's own. }
program PathsAndFiles;
{$mode objfpc}{$H+}
uses SysUtils;

const
  Paths: array[0..7] of string = ('dir/sub/name.tar.gz', '/name', 'name.', '.hidden', 'a.b/c', 'dir/', '/', 'a\b.c');

function Slashed(const Path: string): string;
begin
  Result := Path.Replace('\', '/');
end;

var
  Path, Root: string;
  Handle: THandle;
  Buffer: array[0..4] of Char;
  Search: TSearchRec;
  Count: Integer;
begin
  for Path in Paths do
    WriteLn(ExtractFilePath(Path), '|', ExtractFileDir(Path), '|', ExtractFileName(Path), '|', ExtractFileExt(Path), '|',
      ChangeFileExt(Path, '.x'), '|', Slashed(IncludeTrailingPathDelimiter(Path)), '|', ExcludeTrailingPathDelimiter(Path));
  WriteLn(Slashed(ExtractRelativePath('/a/b/c/', '/a/d/e.txt') + ' ' + ExtractRelativePath('/a/b', '/a/b/c') + ' ' +
    ConcatPaths(['a/', '/b', 'c']) + ' ' + IncludeTrailingPathDelimiter('')));
  WriteLn(Slashed(Copy(ExpandFileName('a/./b/../c//d/'), Length(GetCurrentDir) + 1, 99)));

  Root := GetTempFileName('', 'library' + IntToStr(GetTickCount64)) + PathDelim;
  WriteLn(ForceDirectories(Root + 'a/b'), DirectoryExists(Root + 'a'), FileExists(Root + 'a'), CreateDir(Root + 'a'));
  Handle := FileCreate(Root + 'one.txt');
  WriteLn(FileWrite(Handle, PChar('hello world')^, 11), ' ', FileSeek(Handle, 6, fsFromBeginning), ' ',
    FileRead(Handle, Buffer, 5), ' ', Buffer, ' ', FileTruncate(Handle, 4));
  FileClose(Handle);
  WriteLn(FileOpen(Root + 'none', fmOpenRead), ' ', GetLastOSError, ' ', SysErrorMessage(2), ' ', FileAge(Root + 'none'));
  WriteLn(RenameFile(Root + 'one.txt', Root + 'two.txt'), GetFileAsString(Root + 'two.txt'), FileGetAttr(Root + 'two.txt'),
    ' ', FileGetAttr(Root + 'a') and faDirectory, ' ', ExtractFileName(FileSearch('two.txt', 'none' + PathSep + Root)));
  WriteLn(FindFirst(Root + '*.txt', faAnyFile, Search), ' ', Search.Name, ' ', Search.Size, ' ', FindNext(Search) <> 0);
  FindClose(Search);
  Count := 0;
  if FindFirst(Root + '*', faDirectory, Search) = 0 then
    repeat
      Inc(Count);
    until FindNext(Search) <> 0;
  FindClose(Search);
  WriteLn(Count, ' ', FindFirst(Root + 'a', 0, Search) <> 0);
  FindClose(Search);
  WriteLn(DeleteFile(Root + 'two.txt'), DeleteFile(Root + 'two.txt'), RemoveDir(Root + 'a'), RemoveDir(Root + 'a/b'),
    RemoveDir(Root + 'a'), RemoveDir(Root));
end.
