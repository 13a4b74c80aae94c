{ The routines that compiled code calls. Every parameter is one word or one Double: a var or out parameter is an address.

  Text is passed as (Chars, Count), whatever kind of string holds it, and Chars may be nil if Count is 0. It may lie inside
  the string that is being changed. A Pointer result that stands for a string, array or interface is a reference that
  the caller owns. A parameter named Target is a reference that the routine takes over: the caller stores the result
  where Target came from. Index counts from 1 in strings and from 0 in arrays, and is clamped as fpc does. }

const
  { The Width and Decimals of a real that is written without them. Other values take Width 0. }
  NoWidth = -32767;
  NoDecimals = -1;

var
  { Set at the start of a program that is built with strict checks. }
  kpa_is_strict: Boolean;

{ Errors. The numbers of kpa_fault cover the rest. }
procedure kpa_assert_failed(Chars: PChar; Count: Int64; FileName: PChar; FileNameCount, Line: Int64); noreturn;
{ Fills the place of an abstract method in a method table. }
procedure kpa_abstract_error; noreturn;
procedure kpa_unconstructed_object; noreturn;
{ Turns a pending I/O error into a run-time error. }
procedure kpa_io_check; inline;

{ New and Dispose. The block is not cleared. Disposing of a free block is an error; nil is ignored, as by fpc. }
function kpa_new(Size: Int64): Pointer; inline;
function kpa_new_zeroed(Size: Int64): Pointer;
procedure kpa_dispose(Block: Pointer); inline;

{ Counts one more reference to an ansistring, UnicodeString or dynamic array, or to nil. }
procedure kpa_retain(Value: Pointer); inline;
{ For both kinds of string. }
procedure kpa_string_release(Value: Pointer); inline;
{ The characters of either kind of string, and an empty text for nil. }
function kpa_string_chars(Value: Pointer): PChar; inline;
{ The length of zero-terminated text, or 0 for nil; and of the text before the first zero in a character array. }
function kpa_pchar_length(Chars: PChar): Int64;
function kpa_chars_length(Chars: PChar; Capacity: Int64): Int64;
{ Stores text in a character array, cut to fit or filled up with zeros. }
procedure kpa_chars_set(Destination: PChar; Capacity: Int64; Chars: PChar; Count: Int64);
{ Negative, zero or positive. }
function kpa_string_compare(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Int64;
function kpa_string_equal(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Boolean; inline;

{ Ansistrings }
function kpa_string_new(Chars: PChar; Count: Int64): Pointer;
{ Like releasing Target after kpa_string_new, but it reuses the block if it can. }
function kpa_string_set(Target: Pointer; Chars: PChar; Count: Int64): Pointer;
function kpa_string_concat(A: PChar; ACount: Int64; B: PChar; BCount: Int64): Pointer;
{ Appends all parts to Target, which is nil for a plain concatenation. }
function kpa_string_append_many(Target: Pointer; Parts: PSpan; PartCount: Int64): Pointer;
function kpa_string_append(Target: Pointer; Chars: PChar; Count: Int64): Pointer;
function kpa_string_append_char(Target: Pointer; C: Char): Pointer; inline;
{ Comes before a store into a character. }
function kpa_string_unique(Target: Pointer): Pointer; inline;
function kpa_string_set_length(Target: Pointer; NewLength: Int64): Pointer;
function kpa_string_insert(Target: Pointer; Chars: PChar; Count, Index: Int64): Pointer;
function kpa_string_delete(Target: Pointer; Index, Wanted: Int64): Pointer;

{ Short strings of at most Capacity characters }
procedure kpa_short_set(var S: ShortString; Capacity: Int64; Chars: PChar; Count: Int64); inline;
procedure kpa_short_append(var S: ShortString; Capacity: Int64; Chars: PChar; Count: Int64);
procedure kpa_short_append_char(var S: ShortString; Capacity: Int64; C: Char); inline;
procedure kpa_short_set_length(var S: ShortString; Capacity, NewLength: Int64);
procedure kpa_short_insert(var S: ShortString; Capacity: Int64; Chars: PChar; Count, Index: Int64);
procedure kpa_short_delete(var S: ShortString; Index, Wanted: Int64);

{ UnicodeStrings. Counts are in wide characters; narrow text is UTF-8. }
function kpa_wide_new(Chars: PWideChar; Count: Int64): Pointer;
function kpa_wide_from_narrow(Chars: PChar; Count: Int64): Pointer;
function kpa_wide_to_narrow(Chars: PWideChar; Count: Int64): Pointer;
function kpa_wide_pchar_length(Chars: PWideChar): Int64;
function kpa_wide_compare(A: PWideChar; ACount: Int64; B: PWideChar; BCount: Int64): Int64;
function kpa_wide_append(Target: Pointer; Chars: PWideChar; Count: Int64): Pointer;
function kpa_wide_unique(Target: Pointer): Pointer;
function kpa_wide_set_length(Target: Pointer; NewLength: Int64): Pointer;
function kpa_wide_insert(Target: Pointer; Chars: PWideChar; Count, Index: Int64): Pointer;
function kpa_wide_delete(Target: Pointer; Index, Wanted: Int64): Pointer;

{ Dynamic arrays whose elements take Size bytes. New elements are zero. }
procedure kpa_array_release(Value: Pointer; Release: TElementsProc); inline;
function kpa_array_set_length(Target: Pointer; NewLength, Size: Int64; Retain, Release: TElementsProc): Pointer;
function kpa_array_copy(Elements: Pointer; Count, Index, Wanted, Size: Int64; Retain: TElementsProc): Pointer;
{ With Index = High(Int64) it appends, which is how arrays are concatenated. }
function kpa_array_insert(Target, Elements: Pointer; Count, Index, Size: Int64; Retain, Release: TElementsProc): Pointer;
function kpa_array_delete(Target: Pointer; Index, Wanted, Size: Int64; Retain, Release: TElementsProc): Pointer;

{ Classes. A constructor called on a class calls NewInstance, and a destructor FreeInstance; both are virtual. }
function kpa_is(Instance: Pointer; Vmt: PVmt): Boolean;
function kpa_as(Instance: Pointer; Vmt: PVmt): Pointer;
procedure kpa_interface_retain(Value: Pointer);
procedure kpa_interface_release(Value: Pointer);
{ For "is" and "as" with an interface on either side. Unless Required is set, a missing interface gives nil. The last
  one gives the instance behind a COM interface. }
function kpa_object_has_interface(Instance: Pointer; IID: PGUID): Boolean;
function kpa_object_to_interface(Instance: Pointer; IID: PGUID): Pointer;
function kpa_interface_to_interface(Value: Pointer; IID: PGUID; Required: Boolean): Pointer;
function kpa_interface_to_object(Value: Pointer): Pointer;

{ Exceptions. Whatever is raised is pushed on a stack, and stays there while it is handled. A handler that does not want
  it, or that only cleans up, ends with the plain TCOL raise. }
procedure kpa_raise(Instance: Pointer); noreturn;
{ From now on a run-time error raises nil, until SysUtils gives it a class. }
procedure kpa_let_errors_raise;
{ The statement "raise" with no object. }
procedure kpa_reraise; noreturn;
{ Starts an except part: gives the raised object, or raises again if a goto is passing. }
function kpa_catch: Pointer;
{ Pops the exception and frees it, when an except part is left in any way but by a raise. }
procedure kpa_end_catch;
{ Drops the entry below the top, when a new raise leaves an except part, or a finally part that a raise had entered. }
procedure kpa_abandon_catch;
{ A goto out of a routine. Frame is any address that stands for the activation that has the label. }
procedure kpa_goto(Frame: Pointer; Target: Int64); noreturn;
{ In that activation's handler: gives the label if the goto ends here, and raises again if not. }
function kpa_goto_target(Frame: Pointer): Int64;

{ Str. The caller then assigns S to the variable. A Single is passed as a Double, and Currency as its Int64. }
procedure kpa_str_integer(var S: ShortString; Value, Width: Int64);
procedure kpa_str_unsigned(var S: ShortString; Value: QWord; Width: Int64);
procedure kpa_str_boolean(var S: ShortString; Value: Boolean; Width: Int64);
procedure kpa_str_enumeration(var S: ShortString; Value, Width: Int64; Info: PTypeDescription);
procedure kpa_str_real(var S: ShortString; Value: Double; Width, Decimals: Int64);
procedure kpa_str_single(var S: ShortString; Value: Double; Width, Decimals: Int64);
procedure kpa_str_currency(var S: ShortString; Value, Width, Decimals: Int64);

{ Val. Size is that of the variable. The real one also serves Single. }
function kpa_val_integer(Chars: PChar; Count, Size: Int64; out Code: Int64): Int64;
function kpa_val_unsigned(Chars: PChar; Count: Int64; out Code: Int64): QWord;
function kpa_val_real(Chars: PChar; Count: Int64; out Code: Int64): Double;
function kpa_val_currency(Chars: PChar; Count: Int64; out Code: Int64): Int64;
function kpa_val_enumeration(Chars: PChar; Count: Int64; Info: PTypeDescription; out Code: Int64): Int64;

{ Text files. Each Write statement ends with kpa_write_end, and each WriteLn with kpa_write_line. }
procedure kpa_text_reset(var F: TextRec);
procedure kpa_text_rewrite(var F: TextRec);
function kpa_text_eof(var F: TextRec): Boolean;
function kpa_text_eoln(var F: TextRec): Boolean;
procedure kpa_write_string(var F: TextRec; Chars: PChar; Count, Width: Int64);
procedure kpa_write_wide(var F: TextRec; Chars: PWideChar; Count, Width: Int64);
procedure kpa_write_char(var F: TextRec; C: Char; Width: Int64);
procedure kpa_write_integer(var F: TextRec; Value, Width: Int64);
procedure kpa_write_unsigned(var F: TextRec; Value: QWord; Width: Int64);
procedure kpa_write_boolean(var F: TextRec; Value: Boolean; Width: Int64);
procedure kpa_write_enumeration(var F: TextRec; Value, Width: Int64; Info: PTypeDescription);
procedure kpa_write_real(var F: TextRec; Value: Double; Width, Decimals: Int64);
procedure kpa_write_single(var F: TextRec; Value: Double; Width, Decimals: Int64);
procedure kpa_write_currency(var F: TextRec; Value, Width, Decimals: Int64);
procedure kpa_write_end(var F: TextRec);
procedure kpa_write_line(var F: TextRec);
{ The caller checks for an I/O error first, and for the range of the value after that. }
function kpa_read_char(var F: TextRec): Char;
function kpa_read_integer(var F: TextRec): Int64;
function kpa_read_unsigned(var F: TextRec): QWord;
function kpa_read_real(var F: TextRec): Double;
function kpa_read_currency(var F: TextRec): Int64;
function kpa_read_enumeration(var F: TextRec; Info: PTypeDescription): Int64;
function kpa_read_string(var F: TextRec; Target: Pointer): Pointer;
procedure kpa_read_short(var F: TextRec; var S: ShortString; Capacity: Int64);
{ Into a character array; what is left of it is filled with zeros. }
procedure kpa_read_chars(var F: TextRec; Destination: PChar; Capacity: Int64);
procedure kpa_read_line(var F: TextRec);

{ WriteStr and ReadStr use the routines above on a temporary F. The text that is read must outlive the statement. }
procedure kpa_begin_write_str(var F: TextRec);
function kpa_end_write_str(var F: TextRec): Pointer;
procedure kpa_begin_read_str(var F: TextRec; Chars: PChar; Count: Int64);

{ Typed and untyped files. Size is that of a component, or the record size of an untyped file (128 by default). }
procedure kpa_file_reset(var F: FileRec; Size: Int64);
procedure kpa_file_rewrite(var F: FileRec; Size: Int64);
function kpa_file_eof(var F: FileRec): Boolean;
{ One component. These two and kpa_file_eof serve the standard's files too. }
procedure kpa_file_read(var F: FileRec; Destination: Pointer);
procedure kpa_file_write(var F: FileRec; Source: Pointer);

{ The standard's files. Their variables start as zeros, and one that has no name is a temporary file. }
{ Names a file of the program heading, text or not, after that command-line argument (from 1) if there is one. }
procedure kpa_iso_bind(var F: FileRec; Argument: Int64);
{ For a file whose block ends or that is disposed of, open or not. }
procedure kpa_iso_text_close(var F: TextRec);
procedure kpa_iso_file_close(var F: FileRec);
procedure kpa_iso_text_reset(var F: TextRec);
procedure kpa_iso_text_rewrite(var F: TextRec);
function kpa_iso_text_eof(var F: TextRec): Boolean;
function kpa_iso_text_eoln(var F: TextRec): Boolean;
{ The address of the buffer variable. }
function kpa_text_buffer(var F: TextRec): PChar;
procedure kpa_text_get(var F: TextRec);
procedure kpa_text_put(var F: TextRec);
procedure kpa_text_page(var F: TextRec);
procedure kpa_iso_file_reset(var F: FileRec; Size: Int64);
procedure kpa_iso_file_rewrite(var F: FileRec; Size: Int64);
function kpa_file_buffer(var F: FileRec; Size: Int64): Pointer;
procedure kpa_file_get(var F: FileRec);
procedure kpa_file_put(var F: FileRec);
{ The caller passes the default widths: 11 for integers (to kpa_write_integer), 5 for Booleans, 24 for reals, and a
  string's length. A narrower field cuts a string or Boolean short. }
procedure kpa_iso_write_string(var F: TextRec; Chars: PChar; Count, Width: Int64);
procedure kpa_iso_write_boolean(var F: TextRec; Value: Boolean; Width: Int64);
procedure kpa_iso_write_real(var F: TextRec; Value: Double; Width, Decimals: Int64);
function kpa_iso_read_char(var F: TextRec): Char;
function kpa_iso_read_integer(var F: TextRec): Int64;
function kpa_iso_read_real(var F: TextRec): Double;
procedure kpa_iso_read_line(var F: TextRec);

{ Strict checks. Depth is how many levels of variant parts a type or a variant part holds; variants count from 1. }
procedure kpa_start_strict;
procedure kpa_define(Address, Size, Depth: Int64);
procedure kpa_undefine(Address, Size, Depth: Int64);
{ Comes before a copy of the bytes. }
procedure kpa_copy_facts(Destination, Source, Size, Depth: Int64);
{ Each of Count elements must have a value, at least in part. }
procedure kpa_require_values(First, Count, Size: Int64; Name: PChar);
procedure kpa_real_overflow;
{ Frees a block, but keeps it from use for a long while. }
procedure kpa_retire(Block: Pointer);
procedure kpa_require_alive(Address: Int64);
{ For a tag that does not select the field's variant. It passes if it has no value yet. }
procedure kpa_wrong_tag(Tag, Size: Int64; Field: PChar);
procedure kpa_require_variant(Address, Depth, Variant: Int64; Field: PChar);
procedure kpa_activate_variant(Address, Depth, Variant, Size: Int64);
{ For the variants that New and Dispose name; 0 stands for none. }
procedure kpa_fix_variant(Address, Depth, Variant: Int64);
procedure kpa_require_fixed_variant(Address, Depth, Variant: Int64);
procedure kpa_require_whole(Address, Depth: Int64; Name: PChar);
{ A stack of the variant parts, dynamic variables and files in which something is referred to. }
procedure kpa_pin_variant(Address, Depth: Int64);
procedure kpa_pin_variable(Address: Int64);
procedure kpa_pin_buffer(FileAddress: Int64);
function kpa_pin_count: Int64;
procedure kpa_unpin(Count: Int64);
procedure kpa_require_unreferenced_buffer(FileAddress: Int64);
