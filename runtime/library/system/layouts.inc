{ Records whose layout compiled code relies on. Fields are naturally aligned; the numbers are offsets.

  An ansistring, a UnicodeString and a dynamic array point to their first element, or are nil when empty. A
  TManagedHeader lies before that element. Both kinds of string end with a zero character that is not counted. }

const
  { The most characters in a file's name. }
  MaxFileName = 1023;

type
  TManagedHeader = record
    References: Int64;  { -16; negative for a constant, which is never written }
    Length: Int64;      { -8; in elements }
  end;
  PManagedHeader = ^TManagedHeader;

  { Retains, or releases, the managed parts of so many elements. Nil stands for a type that has none. }
  TElementsProc = procedure(Elements: Pointer; Count: Int64);

  TSpan = record
    Chars: PChar;
    Count: Int64;
  end;
  PSpan = ^TSpan;

  TTypeKind = (tkUnknown, tkInteger, tkChar, tkEnumeration, tkFloat, tkSet, tkMethod, tkSString, tkLString, tkAString,
    tkWString, tkVariant, tkArray, tkRecord, tkInterface, tkClass, tkObject, tkWChar, tkBool, tkInt64, tkQWord,
    tkDynArray, tkInterfaceRaw, tkProcVar, tkUString, tkUChar, tkHelper, tkFile, tkClassRef, tkPointer);

  TEnumerationMember = record
    Value: Int64;
    Name: PShortString;
  end;
  PEnumerationMember = ^TEnumerationMember;

  { What TypeInfo points to. A set has the bounds and members of its element type. }
  TTypeDescription = record
    Kind: TTypeKind;              { 0, four bytes }
    Name: ShortString;            { 4 }
    Size: Int64;                  { 264 }
    MinValue, MaxValue: Int64;    { 272, 280; of an ordinal type }
    MemberCount: Int64;           { 288; of an enumeration or Boolean }
    Members: PEnumerationMember;  { 296; by rising value }
    FirstBit: Int64;              { 304; the member that the lowest bit of a set stands for }
    ElementSize: Int64;           { 312; of an array }
  end;
  PTypeDescription = ^TTypeDescription;

  { An interface value is the address of a hidden field of the instance, which holds the address of Methods. }
  TInterfaceEntry = record
    IID: PGUID;        { never nil; one address for each interface type, even if it has no GUID and holds zeros }
    Methods: Pointer;
    Offset: Int64;     { of the hidden field }
    { With "implements" this gives the interface, and the hidden field is not used. }
    Getter: function(Instance: Pointer): Pointer;
    IsCounted: Boolean;
  end;
  PInterfaceEntry = ^TInterfaceEntry;

  TMessageHandler = record
    Method: procedure(Instance: Pointer; var Message);
    Number: Int64;
    Name: PShortString;  { nil if the message is a number }
  end;

  { A class reference, and the first word of an instance, point to this. The virtual methods follow it, from offset 72.
    The table of an old-style object starts in the same way. }
  PVmt = ^TVmt;
  TVmt = record
    InstanceSize: Int64;                          { 0 }
    Parent: PVmt;                                 { 8 }
    Name: PShortString;                           { 16 }
    UnitName: PShortString;                       { 24 }
    ReleaseFields: procedure(Instance: Pointer);  { 32; all managed fields, inherited ones too; or nil }
    InterfaceCount: Int64;                        { 40; all interfaces, inherited ones too, the newest first }
    Interfaces: PInterfaceEntry;                  { 48 }
    StartFields: procedure(Instance: Pointer);    { 56; runs the Initialize operators of fields; or nil }
    MessageHandlers: ^TMessageHandler;            { 64; the class's own, and then one without a method; or nil }
  end;

  { The part of an open file that lives on the heap, so that it can be flushed after its variable has gone. }
  PChannel = ^TChannel;
  TChannel = record
    Next, Previous: PChannel;
    Handle: Int64;
    { How many bytes at the start of Bytes wait to be written. }
    Pending: Int64;
    IsText: Boolean;
    Bytes: PChar;
  end;

  TFileNameChars = array[0..MaxFileName] of Char;
  TextBuf = array[0..255] of Char;
  PTextBuf = ^TextBuf;

  { Text. A driver sets the four routines, each a TTextDriver, after Assign; nil stands for the system's files.
    InOutFunc fills the buffer (setting BufPos and BufEnd) or empties it (BufPos bytes, which it sets to 0).
    FlushFunc, if there is one, runs at the end of each Write and WriteLn. }
  TextRec = record
    Handle: THandle;
    Mode: LongInt;
    IsTemporary: Boolean;
    Channel: PChannel;
    Name: TFileNameChars;
    BufSize, BufPos, BufEnd: SizeInt;
    BufPtr: PTextBuf;
    OpenFunc, InOutFunc, FlushFunc, CloseFunc: Pointer;
    UserData: array[1..32] of Byte;
    LineEnd: string[3];
    { The standard's buffer variable; while reading, it stands for the character before index WindowEnd. }
    Window: Char;
    WindowEnd: SizeInt;
    { Whether the characters that have left the buffer stop in the middle of a line. }
    IsLineOpen: Boolean;
    { Whether any characters that were read have left the buffer. }
    IsPastStart: Boolean;
    { The ansistring that WriteStr is making. }
    Gathered: Pointer;
    Buffer: TextBuf;
  end;
  TTextRec = TextRec;
  TTextDriver = procedure(var F: TextRec);

  { A typed or untyped file. It starts like a TextRec, up to Name. }
  FileRec = record
    Handle: THandle;
    Mode: LongInt;
    IsTemporary: Boolean;
    Channel: PChannel;
    Name: TFileNameChars;
    RecSize: SizeInt;
    { The channel holds BufEnd bytes that were read ahead, of which BufPos are used. }
    BufPos, BufEnd: SizeInt;
    { The standard's buffer variable, and whether it holds the component that was read last but is not yet passed. }
    Window: Pointer;
    IsWindowFull: Boolean;
    UserData: array[1..32] of Byte;
  end;
  TFileRec = FileRec;

var
  Input, Output, ErrOutput, StdOut, StdErr: Text;
