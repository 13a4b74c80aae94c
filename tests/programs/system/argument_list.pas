{ argv holds the program and its arguments, and ends with nil. }
program ArgumentList;

begin
  WriteLn(argc, ' ', (argv[0]^ <> #0) and (StrPas(argv[0]) = StrPas(CmdLine)), ' ', argv[argc] = nil);
end.
