{$mode objfpc}
{ A static method has no Self, so the class that declares it stands in. }
program StaticMethodClass;

type
  TBase = class
    class function Kind: string; virtual;
  end;

  TMiddle = class(TBase)
    class function Kind: string; override;
    class procedure Show; static;
  end;

  TLeaf = class(TMiddle)
  end;

class function TBase.Kind: string;
begin
  Result := 'base';
end;

class function TMiddle.Kind: string;
begin
  Result := 'middle';
end;

class procedure TMiddle.Show;
begin
  WriteLn(ClassName, ' ', ClassParent.ClassName, ' ', Kind);
end;

begin
  TLeaf.Show;
end.
