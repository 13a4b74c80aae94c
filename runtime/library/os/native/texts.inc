{ The texts that the primitives take and give. }

function OsTextLength(Chars: PChar): Int64;
begin
  Result := 0;
  while Chars[Result] <> #0 do
    Inc(Result);
end;

{ Gives the length of a zero-terminated text, and copies as much of it as fits. }
function OsGiveText(Chars, Buffer: PChar; Capacity: Int64): Int64;
begin
  Result := OsTextLength(Chars);
  MoveBytes(Buffer, Chars, Smaller(Result, Capacity));
end;
