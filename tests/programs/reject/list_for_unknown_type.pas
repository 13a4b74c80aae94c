program ListForUnknownType;
var Item: TMissing;
begin
  for Item in [1, 3] do WriteLn(Item);
end.
