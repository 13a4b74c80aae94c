{ Write and Str lay out reals as fpc does, its way of rounding included. }
program RealFormats;

procedure Show(X: Double);
begin
  WriteLn(X, '|', X:0, '|', X:12, '|', X:0:0, '|', X:9:2, '|', X:0:20);
end;

var
  S: Single;
  C: Currency;
  D: Double;
  Line: string;
begin
  Show(0);
  Show(0.125);
  Show(-0.001);
  Show(2.5);
  Show(2.675);
  Show(1.00499999);
  Show(0.1499999);
  Show(9.9999);
  Show(124999);
  Show(1e23);
  Show(1e300);
  Show(4.9406564584124654e-324);
  S := 0.1;
  WriteLn(S, '|', S:10, '|', S:0:12);
  S := 72161.703125;
  WriteLn(S);
  C := -1234.5678;
  WriteLn(C, '|', C:10, '|', C:0:2, '|', C:0:6);
  D := 3.14159;
  Str(D:8:3, Line);
  WriteLn('[', Line, ']');
  Str(D, Line);
  WriteLn('[', Line, ']');
end.
