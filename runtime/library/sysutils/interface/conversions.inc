{ Numbers and truth values to and from text, and the settings that govern them. }

type
  TFloatFormat = (ffGeneral, ffExponent, ffFixed, ffNumber, ffCurrency);
  TMonthNameArray = array[1..12] of string;
  TWeekNameArray = array[1..7] of string;

  TFormatSettings = record
    CurrencyFormat, NegCurrFormat: Byte;
    ThousandSeparator, DecimalSeparator: Char;
    CurrencyDecimals: Byte;
    DateSeparator, TimeSeparator, ListSeparator: Char;
    CurrencyString, ShortDateFormat, LongDateFormat: string;
    TimeAMString, TimePMString, ShortTimeFormat, LongTimeFormat: string;
    ShortMonthNames, LongMonthNames: TMonthNameArray;
    ShortDayNames, LongDayNames: TWeekNameArray;
    TwoDigitYearCenturyWindow: Word;
  end;

var
  DefaultFormatSettings: TFormatSettings = (
    CurrencyFormat: 1; NegCurrFormat: 5;
    ThousandSeparator: ','; DecimalSeparator: '.';
    CurrencyDecimals: 2;
    DateSeparator: '-'; TimeSeparator: ':'; ListSeparator: ',';
    CurrencyString: '$'; ShortDateFormat: 'd/m/y'; LongDateFormat: 'dd" "mmmm" "yyyy';
    TimeAMString: 'AM'; TimePMString: 'PM'; ShortTimeFormat: 'hh:nn'; LongTimeFormat: 'hh:nn:ss';
    ShortMonthNames: ('Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec');
    LongMonthNames: ('January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September',
      'October', 'November', 'December');
    ShortDayNames: ('Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat');
    LongDayNames: ('Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday');
    TwoDigitYearCenturyWindow: 50);
  FormatSettings: TFormatSettings absolute DefaultFormatSettings;
  ThousandSeparator: Char absolute DefaultFormatSettings.ThousandSeparator;
  DecimalSeparator: Char absolute DefaultFormatSettings.DecimalSeparator;
  CurrencyFormat: Byte absolute DefaultFormatSettings.CurrencyFormat;
  NegCurrFormat: Byte absolute DefaultFormatSettings.NegCurrFormat;
  CurrencyDecimals: Byte absolute DefaultFormatSettings.CurrencyDecimals;
  CurrencyString: string absolute DefaultFormatSettings.CurrencyString;
  DateSeparator: Char absolute DefaultFormatSettings.DateSeparator;
  TimeSeparator: Char absolute DefaultFormatSettings.TimeSeparator;
  ListSeparator: Char absolute DefaultFormatSettings.ListSeparator;
  ShortDateFormat: string absolute DefaultFormatSettings.ShortDateFormat;
  LongDateFormat: string absolute DefaultFormatSettings.LongDateFormat;
  TimeAMString: string absolute DefaultFormatSettings.TimeAMString;
  TimePMString: string absolute DefaultFormatSettings.TimePMString;
  ShortTimeFormat: string absolute DefaultFormatSettings.ShortTimeFormat;
  LongTimeFormat: string absolute DefaultFormatSettings.LongTimeFormat;
  ShortMonthNames: TMonthNameArray absolute DefaultFormatSettings.ShortMonthNames;
  LongMonthNames: TMonthNameArray absolute DefaultFormatSettings.LongMonthNames;
  ShortDayNames: TWeekNameArray absolute DefaultFormatSettings.ShortDayNames;
  LongDayNames: TWeekNameArray absolute DefaultFormatSettings.LongDayNames;
  TrueBoolStrs, FalseBoolStrs: array of string;

function IntToStr(Value: LongInt): string; overload;
function IntToStr(Value: Int64): string; overload;
function IntToStr(Value: QWord): string; overload;
function UIntToStr(Value: QWord): string;
function IntToHex(Value: LongInt; Digits: Integer): string; overload;
function IntToHex(Value: Int64; Digits: Integer): string; overload;
function IntToHex(Value: QWord; Digits: Integer): string; overload;
function IntToHex(Value: Byte): string; overload;
function IntToHex(Value: ShortInt): string; overload;
function IntToHex(Value: Word): string; overload;
function IntToHex(Value: SmallInt): string; overload;
function IntToHex(Value: Cardinal): string; overload;
function IntToHex(Value: LongInt): string; overload;
function IntToHex(Value: QWord): string; overload;
function IntToHex(Value: Int64): string; overload;
function TryStrToInt(const Text: string; out Value: LongInt): Boolean;
function TryStrToInt64(const Text: string; out Value: Int64): Boolean;
function TryStrToQWord(const Text: string; out Value: QWord): Boolean;
function TryStrToUInt64(const Text: string; out Value: QWord): Boolean;
function TryStrToDWord(const Text: string; out Value: Cardinal): Boolean;
function TryStrToUInt(const Text: string; out Value: Cardinal): Boolean;
function StrToInt(const Text: string): LongInt;
function StrToInt64(const Text: string): Int64;
function StrToQWord(const Text: string): QWord;
function StrToUInt64(const Text: string): QWord;
function StrToDWord(const Text: string): Cardinal;
function StrToUInt(const Text: string): Cardinal;
function StrToIntDef(const Text: string; Fallback: LongInt): LongInt;
function StrToInt64Def(const Text: string; Fallback: Int64): Int64;
function StrToQWordDef(const Text: string; Fallback: QWord): QWord;
function StrToUInt64Def(const Text: string; Fallback: QWord): QWord;
function StrToDWordDef(const Text: string; Fallback: Cardinal): Cardinal;
function StrToUIntDef(const Text: string; Fallback: Cardinal): Cardinal;

function BoolToStr(Value: Boolean; UseBoolStrs: Boolean = False): string; overload;
function BoolToStr(Value: Boolean; const IfTrue, IfFalse: string): string; overload;
function TryStrToBool(const Text: string; out Value: Boolean): Boolean;
function StrToBool(const Text: string): Boolean;
function StrToBoolDef(const Text: string; Fallback: Boolean): Boolean;

function FloatToStr(Value: Double): string; overload;
function FloatToStr(Value: Single): string; overload;
function FloatToStr(Value: Int64): string; overload;
function FloatToStr(Value: Currency): string; overload;
function FloatToStr(Value: Double; const Settings: TFormatSettings): string; overload;
function FloatToStrF(Value: Double; Style: TFloatFormat; Precision, Digits: Integer): string; overload;
function FloatToStrF(Value: Double; Style: TFloatFormat; Precision, Digits: Integer;
  const Settings: TFormatSettings): string; overload;
function FormatFloat(const Picture: string; Value: Double): string; overload;
function FormatFloat(const Picture: string; Value: Double; const Settings: TFormatSettings): string; overload;
function TryStrToFloat(const Text: string; out Value: Double): Boolean; overload;
function TryStrToFloat(const Text: string; out Value: Single): Boolean; overload;
function TryStrToFloat(const Text: string; out Value: Double; const Settings: TFormatSettings): Boolean; overload;
function StrToFloat(const Text: string): Double; overload;
function StrToFloat(const Text: string; const Settings: TFormatSettings): Double; overload;
function StrToFloatDef(const Text: string; Fallback: Double): Double; overload;
function StrToFloatDef(const Text: string; Fallback: Double; const Settings: TFormatSettings): Double; overload;

function CurrToStr(Value: Currency): string; overload;
function CurrToStr(Value: Currency; const Settings: TFormatSettings): string; overload;
function CurrToStrF(Value: Currency; Style: TFloatFormat; Digits: Integer): string; overload;
function CurrToStrF(Value: Currency; Style: TFloatFormat; Digits: Integer;
  const Settings: TFormatSettings): string; overload;
function FormatCurr(const Picture: string; Value: Currency): string;
function FloatToCurr(Value: Double): Currency;
function TryStrToCurr(const Text: string; out Value: Currency): Boolean;
function StrToCurr(const Text: string): Currency;
function StrToCurrDef(const Text: string; Fallback: Currency): Currency;

function Format(const Pattern: string; const Args: array of const): string; overload;
function Format(const Pattern: string; const Args: array of const; const Settings: TFormatSettings): string; overload;
function WideFormat(const Pattern: UnicodeString; const Args: array of const): UnicodeString;
function UnicodeFormat(const Pattern: UnicodeString; const Args: array of const): UnicodeString;
procedure FmtStr(var Text: string; const Pattern: string; const Args: array of const);
function StrFmt(Buffer, Pattern: PChar; const Args: array of const): PChar;
function SScanf(const Text, Pattern: string; const Targets: array of Pointer): Integer;
