{ argv holds the program and its arguments, and ends with nil. }
program ArgumentList;

begin
  WriteLn(argc, ' ', StrPas(argv[0]) = ParamStr(0), ' ', argv[argc] = nil);
end.
