{ In Free Pascal this installs the C library's thread support. Here it is empty:
  kpa has no threads, and many programs name the unit without starting one. }
unit cthreads;

interface

implementation

end.
