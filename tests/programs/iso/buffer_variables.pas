{$mode iso}
{ A line end reads as a blank, an unfinished last line gets one, and an assigned buffer variable is what is read. }
program BufferVariables(output);

type
  nothing = record end;

var
  lines: text;
  numbers: file of integer;
  marks: file of nothing;
  mark: nothing;
  c: char;
  n: integer;
  x: real;
begin
  rewrite(lines);
  write(lines, 'ab');
  page(lines);
  write(lines, '12,-3.5e1x');
  reset(lines);
  lines^ := 'z';
  repeat
    read(lines, c);
    write(ord(c):4)
  until lines^ = '1';
  read(lines, n, c, x, c);
  writeln(n:3, x:6:1, c:2, eoln(lines), eof(lines):6);
  readln(lines);
  writeln(eof(lines));
  rewrite(numbers);
  for n := 1 to 3 do
  begin
    numbers^ := n * n;
    put(numbers)
  end;
  reset(numbers);
  get(numbers);
  numbers^ := numbers^ + 100;
  read(numbers, n);
  writeln(n:4, numbers^:2, eof(numbers):6);
  rewrite(marks);
  write(marks, mark, mark);
  reset(marks);
  n := 0;
  while not eof(marks) do
  begin
    get(marks);
    n := n + 1
  end;
  writeln(n:1)
end.
