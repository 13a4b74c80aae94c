{ Run-time errors become the exceptions that Free Pascal raises, with its messages. }
program ExceptionClasses;
{$mode objfpc}{$H+}{$R+}{$Q+}{$C+}
uses SysUtils;

type
  TShape = class
    procedure Draw; virtual; abstract;
  end;

var
  Zero: Integer = 0;
  Big: Int64 = High(Int64);
  Nothing: Double = 0;

procedure Fail(Kind: Integer);
var
  Items: array[1..3] of Integer;
  F: Text;
  Data: file of Byte;
  Item: Byte;
  Shape: TObject;
begin
  case Kind of
    1: WriteLn(1 div Zero);
    2: Items[Zero] := 1;
    3: Inc(Big, 1 + Zero);
    4: WriteLn(1 / Nothing);
    5: WriteLn(Sqrt(Nothing - 1));
    6: begin Assign(F, 'no such file'); Reset(F); end;
    7: begin Assign(F, 'no such file'); WriteLn(F); end;
    8: ReadStr('x', Zero);
    9: begin Shape := TObject.Create; try (Shape as TShape).Draw finally Shape.Free end; end;
    10: begin Shape := TShape.Create; try TShape(Shape).Draw finally Shape.Free end; end;
    11: Abort;
    12: raise EArgumentException.CreateFmt('%d and %s', [1, 'two']);
    13: OutOfMemoryError;
    14: begin Assign(Data, 'no such file'); Read(Data, Item); end;
    15: WriteLn(Input);
    16: ReadLn(Output);
    17: StringToGUID('{1}');
  end;
end;

var
  Kind: Integer;
  Id: TGuid;
begin
  for Kind := 1 to 17 do
    try
      Fail(Kind);
    except
      on E: EInOutError do WriteLn(Kind, ' ', E.ToString, ' ', E.ErrorCode);
      on E: Exception do WriteLn(Kind, ' ', E.ClassName, ': ', E.Message, ' ', ExceptObject = E);
    end;
  try
    Assert(Zero = 1, 'not one');
  except
    on E: EAssertionFailed do WriteLn(Copy(E.Message, 1, 9), '|', RightStr(E.Message, 30));
  end;
  Id := StringToGUID('{12345678-9abc-DEF0-1234-56789ABCDEF0}');
  WriteLn(GUIDToString(Id), ' ', Id.D2, ' ', IsEqualGUID(Id, Id), ' ', Id.ToString(True));
end.
