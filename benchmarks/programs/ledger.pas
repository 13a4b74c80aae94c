{$mode objfpc}{$H+}
{ Makes N transfers between accounts. One in eight is refused with an exception, through finally parts. }
program Ledger;

uses
  SysUtils;

type
  EOverdrawn = class(Exception);

  TAccount = class
    Balance, Locks: integer;
    procedure Withdraw(Amount: integer);
  end;

var
  Accounts: array[0..63] of TAccount;
  Seed: int64;

function Rand(Range: integer): integer;
begin
  Seed := Seed * 48271 mod 2147483647;
  Result := Seed mod Range;
end;

procedure TAccount.Withdraw(Amount: integer);
begin
  if Amount > Balance then
    raise EOverdrawn.Create('not enough money');
  Dec(Balance, Amount);
end;

procedure Transfer(Source, Target: TAccount; Amount: integer);
begin
  Inc(Source.Locks);
  try
    Inc(Target.Locks);
    try
      Source.Withdraw(Amount);
      Inc(Target.Balance, Amount);
    finally
      Dec(Target.Locks);
    end;
  finally
    Dec(Source.Locks);
  end;
end;

var
  N, I, Source, Target, Refused: integer;

begin
  ReadLn(N);
  Seed := 9;
  for I := Low(Accounts) to High(Accounts) do
  begin
    Accounts[I] := TAccount.Create;
    Accounts[I].Balance := 400;
  end;
  Refused := 0;
  for I := 1 to N do
    try
      Source := Rand(Length(Accounts));
      Target := Rand(Length(Accounts));
      Transfer(Accounts[Source], Accounts[Target], Rand(100));
    except
      on EOverdrawn do
        Inc(Refused);
    end;
  WriteLn(Refused, ' ', Accounts[0].Balance, ' ', Accounts[0].Locks);
end.
