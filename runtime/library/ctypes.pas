{ C's names for the number types. }
unit ctypes;

interface

type
  cint8 = ShortInt;
  cschar = ShortInt;
  cchar = ShortInt;
  cuint8 = Byte;
  cuchar = Byte;
  cint16 = SmallInt;
  cshort = SmallInt;
  csshort = SmallInt;
  cuint16 = Word;
  cushort = Word;
  cint32 = LongInt;
  cint = LongInt;
  csint = LongInt;
  csigned = LongInt;
  cuint32 = LongWord;
  cuint = LongWord;
  cunsigned = LongWord;
  cint64 = Int64;
  clonglong = Int64;
  cslonglong = Int64;
  cuint64 = QWord;
  culonglong = QWord;
  csize_t = QWord;
  cfloat = Single;
  cdouble = Double;
  cbool = LongBool;
  clong = {$ifdef WINDOWS} LongInt {$else} Int64 {$endif};
  culong = {$ifdef WINDOWS} LongWord {$else} QWord {$endif};

implementation

end.
