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

  pcint8 = ^cint8;
  pcschar = ^cschar;
  pcchar = ^cchar;
  pcuint8 = ^cuint8;
  pcuchar = ^cuchar;
  pcint16 = ^cint16;
  pcshort = ^cshort;
  pcsshort = ^csshort;
  pcuint16 = ^cuint16;
  pcushort = ^cushort;
  pcint32 = ^cint32;
  pcint = ^cint;
  pcsint = ^csint;
  pcsigned = ^csigned;
  pcuint32 = ^cuint32;
  pcuint = ^cuint;
  pcunsigned = ^cunsigned;
  pcint64 = ^cint64;
  pclonglong = ^clonglong;
  pcslonglong = ^cslonglong;
  pcuint64 = ^cuint64;
  pculonglong = ^culonglong;
  pcsize_t = ^csize_t;
  pcfloat = ^cfloat;
  pcdouble = ^cdouble;
  pcbool = ^cbool;
  pclong = ^clong;
  pculong = ^culong;

implementation

end.
