{ The documented routines, but for those that the compiler expands itself. }

{ The program }
procedure Halt(Status: LongInt = 0); noreturn;
procedure RunError(Code: Word = 0); noreturn;
procedure AddExitProc(Proc: TProcedure);
function ParamCount: LongInt;
function ParamStr(Index: LongInt): AnsiString;
function CmdLine: PChar;
function argc: LongInt;
function argv: PPChar;

{ The heap }
procedure GetMem(out P: Pointer; Size: PtrUInt);
function GetMem(Size: PtrUInt): Pointer;
function GetMemory(Size: PtrUInt): Pointer;
function AllocMem(Size: PtrUInt): Pointer;
procedure FreeMem(P: Pointer; Size: PtrUInt);
function FreeMem(P: Pointer): PtrUInt;
function FreeMemory(P: Pointer): PtrUInt;
function ReallocMem(var P: Pointer; Size: PtrUInt): Pointer;
function MemSize(P: Pointer): PtrUInt;
function GetFPCHeapStatus: TFPCHeapStatus;
function GetHeapStatus: THeapStatus;

{ Blocks of memory }
procedure Move(const Source; var Dest; Count: SizeInt); inline;
procedure FillChar(var X; Count: SizeInt; Value: Byte); inline;
procedure FillChar(var X; Count: SizeInt; Value: Char); inline;
procedure FillChar(var X; Count: SizeInt; Value: Boolean); inline;
procedure FillByte(var X; Count: SizeInt; Value: Byte); inline;
procedure FillWord(var X; Count: SizeInt; Value: Word);
procedure FillDWord(var X; Count: SizeInt; Value: DWord);
procedure FillQWord(var X; Count: SizeInt; Value: QWord);
function IndexByte(const Buffer; Count: SizeInt; Value: Byte): SizeInt;
function IndexChar(const Buffer; Count: SizeInt; Value: Char): SizeInt;
function IndexWord(const Buffer; Count: SizeInt; Value: Word): SizeInt;
function IndexDWord(const Buffer; Count: SizeInt; Value: DWord): SizeInt;
function IndexQWord(const Buffer; Count: SizeInt; Value: QWord): SizeInt;
function CompareByte(const A, B; Count: SizeInt): SizeInt;
function CompareChar(const A, B; Count: SizeInt): SizeInt;
{ It also stops after a zero in either. }
function CompareChar0(const A, B; Count: SizeInt): SizeInt;
function CompareWord(const A, B; Count: SizeInt): SizeInt;
function CompareDWord(const A, B; Count: SizeInt): SizeInt;
{ A hint that memory is about to be read, which changes nothing. }
procedure Prefetch(const Memory); inline;
function Align(Address, Alignment: PtrUInt): PtrUInt;
function Align(Address: Pointer; Alignment: PtrUInt): Pointer;
{ Memory is flat: every variable lies in segment 0. }
function Ptr(Segment, Offset: PtrInt): Pointer;
function Seg(const X): LongInt;
function Ofs(const X): PtrUInt;

{ Bits }
function BsfByte(Value: Byte): Byte;
function BsfWord(Value: Word): Cardinal;
function BsfDWord(Value: DWord): Cardinal;
function BsfQWord(Value: QWord): Cardinal;
function BsrByte(Value: Byte): Byte;
function BsrWord(Value: Word): Cardinal;
function BsrDWord(Value: DWord): Cardinal;
function BsrQWord(Value: QWord): Cardinal;
function PopCnt(Value: Byte): Byte;
function PopCnt(Value: Word): Word;
function PopCnt(Value: DWord): DWord;
function PopCnt(Value: QWord): QWord;
function RolByte(Value: Byte; Distance: Byte = 1): Byte;
function RolWord(Value: Word; Distance: Byte = 1): Word;
function RolDWord(Value: DWord; Distance: Byte = 1): DWord;
function RolQWord(Value: QWord; Distance: Byte = 1): QWord;
function RorByte(Value: Byte; Distance: Byte = 1): Byte;
function RorWord(Value: Word; Distance: Byte = 1): Word;
function RorDWord(Value: DWord; Distance: Byte = 1): DWord;
function RorQWord(Value: QWord; Distance: Byte = 1): QWord;
function SarShortInt(Value: ShortInt; Distance: Byte = 1): ShortInt;
function SarSmallInt(Value: SmallInt; Distance: Byte = 1): SmallInt;
function SarLongInt(Value: LongInt; Distance: Byte = 1): LongInt;
function SarInt64(Value: Int64; Distance: Byte = 1): Int64;
function SwapEndian(Value: SmallInt): SmallInt;
function SwapEndian(Value: Word): Word;
function SwapEndian(Value: LongInt): LongInt;
function SwapEndian(Value: DWord): DWord;
function SwapEndian(Value: Int64): Int64;
function SwapEndian(Value: QWord): QWord;
function BEtoN(Value: SmallInt): SmallInt;
function BEtoN(Value: Word): Word;
function BEtoN(Value: LongInt): LongInt;
function BEtoN(Value: DWord): DWord;
function BEtoN(Value: Int64): Int64;
function BEtoN(Value: QWord): QWord;
function LEtoN(Value: SmallInt): SmallInt;
function LEtoN(Value: Word): Word;
function LEtoN(Value: LongInt): LongInt;
function LEtoN(Value: DWord): DWord;
function LEtoN(Value: Int64): Int64;
function LEtoN(Value: QWord): QWord;
function NtoBE(Value: SmallInt): SmallInt;
function NtoBE(Value: Word): Word;
function NtoBE(Value: LongInt): LongInt;
function NtoBE(Value: DWord): DWord;
function NtoBE(Value: Int64): Int64;
function NtoBE(Value: QWord): QWord;
function NtoLE(Value: SmallInt): SmallInt;
function NtoLE(Value: Word): Word;
function NtoLE(Value: LongInt): LongInt;
function NtoLE(Value: DWord): DWord;
function NtoLE(Value: Int64): Int64;
function NtoLE(Value: QWord): QWord;
function InterlockedIncrement(var Target: LongInt): LongInt;
function InterlockedDecrement(var Target: LongInt): LongInt;
function InterlockedExchange(var Target: LongInt; Source: LongInt): LongInt;
function InterlockedExchangeAdd(var Target: LongInt; Source: LongInt): LongInt;
function InterlockedCompareExchange(var Target: LongInt; NewValue, Expected: LongInt): LongInt;
function InterlockedIncrement(var Target: Cardinal): Cardinal;
function InterlockedDecrement(var Target: Cardinal): Cardinal;
function InterlockedIncrement64(var Target: Int64): Int64;
function InterlockedDecrement64(var Target: Int64): Int64;
function InterlockedExchange64(var Target: Int64; Source: Int64): Int64;
function InterlockedExchangeAdd64(var Target: Int64; Source: Int64): Int64;
function InterlockedCompareExchange64(var Target: Int64; NewValue, Expected: Int64): Int64;

{ Characters and strings }
function UpCase(C: Char): Char;
function UpCase(C: WideChar): WideChar;
function UpCase(const S: ShortString): ShortString;
function UpCase(const S: AnsiString): AnsiString;
function UpCase(const S: UnicodeString): UnicodeString;
function LowerCase(C: Char): Char;
function LowerCase(const S: ShortString): ShortString;
function LowerCase(const S: AnsiString): AnsiString;
function Pos(C: Char; const S: ShortString; Offset: SizeInt = 1): SizeInt;
function Pos(C: Char; const S: AnsiString; Offset: SizeInt = 1): SizeInt;
function Pos(const Part, S: ShortString; Offset: SizeInt = 1): SizeInt;
function Pos(const Part: ShortString; const S: AnsiString; Offset: SizeInt = 1): SizeInt;
function Pos(const Part, S: AnsiString; Offset: SizeInt = 1): SizeInt;
function Pos(const Part, S: UnicodeString; Offset: SizeInt = 1): SizeInt;
function StringOfChar(C: Char; Count: SizeInt): AnsiString;
function Space(Count: Byte): ShortString;
procedure SetString(out S: ShortString; Chars: PChar; Count: SizeInt);
procedure SetString(out S: AnsiString; Chars: PChar; Count: SizeInt);
procedure SetString(out S: UnicodeString; Chars: PWideChar; Count: SizeInt);
procedure SetString(out S: UnicodeString; Chars: PChar; Count: SizeInt);
procedure UniqueString(var S: AnsiString);
procedure UniqueString(var S: UnicodeString);
function StringRefCount(const S: AnsiString): SizeInt;
function StrLen(P: PChar): SizeInt;
function StrPas(P: PChar): ShortString;
function HexStr(Value: LongInt; Digits: Byte): ShortString;
function HexStr(Value: Int64; Digits: Byte): ShortString;
function HexStr(Value: QWord; Digits: Byte): ShortString;
function HexStr(Value: Pointer): ShortString;
function OctStr(Value: LongInt; Digits: Byte): ShortString;
function OctStr(Value: Int64; Digits: Byte): ShortString;
function OctStr(Value: QWord; Digits: Byte): ShortString;
function BinStr(Value: LongInt; Digits: Byte): ShortString;
function BinStr(Value: Int64; Digits: Byte): ShortString;
function BinStr(Value: QWord; Digits: Byte): ShortString;
function UTF8Encode(const S: UnicodeString): AnsiString;
function UTF8Encode(const S: AnsiString): AnsiString;
{ The bytes of the character at P, and of the accents after it if WithAccents. Negative for one that is not valid UTF-8,
  and 0 for one that Count cuts short. }
function Utf8CodePointLen(P: PChar; Count: SizeInt; WithAccents: Boolean): SizeInt;
function UTF8Decode(const S: AnsiString): UnicodeString;
function UTF8ToString(const S: AnsiString): UnicodeString;
function AnsiToUtf8(const S: AnsiString): AnsiString;
function Utf8ToAnsi(const S: AnsiString): AnsiString;
function WideCharToString(P: PWideChar): UnicodeString;
function WideCharLenToString(P: PWideChar; Count: SizeInt): UnicodeString;
{ Size counts the zero at the end too. }
function StringToWideChar(const S: AnsiString; Destination: PWideChar; Size: SizeInt): PWideChar;
function UnicodeStringToUCS4String(const S: UnicodeString): UCS4String;
function UCS4StringToUnicodeString(const S: UCS4String): UnicodeString;
function WideStringToUCS4String(const S: WideString): UCS4String;
function UCS4StringToWideString(const S: UCS4String): WideString;

{ Code pages }
function StringCodePage(const S: RawByteString): TSystemCodePage;
function StringCodePage(const S: UnicodeString): TSystemCodePage;
function GetTextCodePage(var F: Text): TSystemCodePage;
procedure SetTextCodePage(var F: Text; CodePage: TSystemCodePage);
procedure SetMultiByteConversionCodePage(CodePage: TSystemCodePage);
procedure SetMultiByteFileSystemCodePage(CodePage: TSystemCodePage);
procedure SetMultiByteRTLFileSystemCodePage(CodePage: TSystemCodePage);
procedure SetCodePage(var S: RawByteString; CodePage: TSystemCodePage; Convert: Boolean = True);

{ Real numbers }
function Int(X: Double): Double;
function Frac(X: Double): Double;
function Sin(X: Double): Double;
function Cos(X: Double): Double;
function ArcTan(X: Double): Double;
function Exp(X: Double): Double;
function Ln(X: Double): Double;
procedure Randomize;
function Random: Double;
function Random(Limit: LongInt): LongInt;
function Random(Limit: Int64): Int64;

{ Files }
function IOResult: Word;
procedure Assign(var F: Text; const Name: AnsiString);
procedure Assign(var F: file; const Name: AnsiString);
procedure AssignFile(var F: Text; const Name: AnsiString);
procedure AssignFile(var F: file; const Name: AnsiString);
procedure Close(var F: Text); iocheck;
procedure Close(var F: file); iocheck;
procedure CloseFile(var F: Text); iocheck;
procedure CloseFile(var F: file); iocheck;
procedure Erase(var F: Text); iocheck;
procedure Erase(var F: file); iocheck;
procedure Rename(var F: Text; const NewName: AnsiString); iocheck;
procedure Rename(var F: file; const NewName: AnsiString); iocheck;
procedure Append(var F: Text); iocheck;
procedure Flush(var F: Text); iocheck;
function SeekEof(var F: Text): Boolean; iocheck;
function SeekEof: Boolean; iocheck;
function SeekEoln(var F: Text): Boolean; iocheck;
function SeekEoln: Boolean; iocheck;
procedure SetTextBuf(var F: Text; var Buffer; Size: SizeInt = 0);
procedure SetTextLineEnding(var F: Text; const Ending: ShortString);
procedure Seek(var F: file; Position: Int64); iocheck;
function FilePos(var F: file): Int64; iocheck;
function FileSize(var F: file): Int64; iocheck;
procedure Truncate(var F: file); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: Int64); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: LongInt); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: Cardinal); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: Word); iocheck;
procedure BlockRead(var F: file; var Buffer; Count: Int64; out Done: SmallInt); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: Int64); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: LongInt); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: Cardinal); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: Word); iocheck;
procedure BlockWrite(var F: file; const Buffer; Count: Int64; out Done: SmallInt); iocheck;
procedure MkDir(const Path: AnsiString); iocheck;
procedure RmDir(const Path: AnsiString); iocheck;
procedure ChDir(const Path: AnsiString); iocheck;
procedure GetDir(Drive: Byte; var Path: ShortString);
procedure GetDir(Drive: Byte; var Path: AnsiString);

{ Exceptions }
{ The object that is being handled, or nil. }
function ExceptObject: TObject;
{ Takes over the object that is being handled, so that the end of its handler does not free it. }
function AcquireExceptionObject: Pointer;
procedure ReleaseExceptionObject;
procedure DumpExceptionBackTrace(var F: Text);
{ The address, and its place in the source if it belongs to an exception that is being handled. }
function SysBackTraceStr(Address: CodePointer): ShortString;
{ A program cannot see its frames, so these give nil, which stands for no frame and no address. }
function get_frame: Pointer;
function get_caller_frame(Frame: Pointer; Address: CodePointer = nil): Pointer;
function get_caller_addr(Frame: Pointer; Address: CodePointer = nil): CodePointer;

var
  BackTraceStrFunc: TBackTraceStrFunc = @SysBackTraceStr;
