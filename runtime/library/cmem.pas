{ In Free Pascal this installs the C library's heap. Here it is empty:
  kpa always uses its own. }
unit cmem;

interface

implementation

end.
