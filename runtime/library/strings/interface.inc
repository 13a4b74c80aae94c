{ Null-terminated strings, offered by both Strings and SysUtils. Each unit has its own StrAlloc and StrDispose. }

function StrLen(Text: PChar): SizeInt; overload;
function StrPas(Text: PChar): string; overload;
function StrEnd(Text: PChar): PChar;
function StrMove(Dest, Source: PChar; Count: SizeInt): PChar;
function StrCopy(Dest, Source: PChar): PChar;
function StrECopy(Dest, Source: PChar): PChar;
function StrLCopy(Dest, Source: PChar; MaxLen: SizeInt): PChar;
function StrPCopy(Dest: PChar; const Source: string): PChar;
function StrPLCopy(Dest: PChar; const Source: string; MaxLen: SizeInt): PChar;
function StrCat(Dest, Source: PChar): PChar;
function StrLCat(Dest, Source: PChar; MaxLen: SizeInt): PChar;
function StrComp(Left, Right: PChar): SizeInt;
function StrLComp(Left, Right: PChar; MaxLen: SizeInt): SizeInt;
function StrIComp(Left, Right: PChar): SizeInt;
function StrLIComp(Left, Right: PChar; MaxLen: SizeInt): SizeInt;
function StrScan(Text: PChar; Wanted: Char): PChar;
function StrRScan(Text: PChar; Wanted: Char): PChar;
function StrPos(Text, Wanted: PChar): PChar;
function StrIPos(Text, Wanted: PChar): PChar;
function StrUpper(Text: PChar): PChar;
function StrLower(Text: PChar): PChar;
function StrNew(Text: PChar): PChar;
function StrAlloc(Size: SizeInt): PChar;
procedure StrDispose(Text: PChar);
