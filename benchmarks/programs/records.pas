{ Writes N records to a typed file, reads them back ten times, updates some in place and erases the file. }
program Records;

type
  TPart = record
    number, stock: longint;
    name: string[23];
  end;

var
  parts: file of TPart;
  part: TPart;
  n, i, pass: longint;
  total: int64;

begin
  readln(n);
  assign(parts, 'records.tmp');
  rewrite(parts);
  fillchar(part, sizeof(part), 0);
  for i := 1 to n do
  begin
    part.number := i;
    part.stock := i mod 1000;
    str(i, part.name);
    part.name := 'part ' + part.name;
    write(parts, part);
  end;
  for i := 0 to n div 100 - 1 do
  begin
    seek(parts, 100 * i);
    read(parts, part);
    inc(part.stock, 5);
    seek(parts, 100 * i);
    write(parts, part);
  end;
  total := 0;
  for pass := 1 to 10 do
  begin
    seek(parts, 0);
    while not eof(parts) do
    begin
      read(parts, part);
      total := total + part.stock + length(part.name);
    end;
  end;
  close(parts);
  erase(parts);
  writeln(total);
end.
