{ In Free Pascal this installs the C library's conversions of wide strings. Here it is empty:
  kpa's own treat narrow text as UTF-8. }
unit cwstring;

interface

implementation

end.
