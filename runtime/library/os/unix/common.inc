{ What Linux and macOS agree on. Each supplies the Unix... routines, which give minus the error number on failure. }

const
  ENOENT = 2;
  EINTR = 4;
  EIO = 5;
  EBADF = 9;
  EEXIST = 17;
  ENOTDIR = 20;
  ENFILE = 23;
  EMFILE = 24;
  ENOSPC = 28;

  O_WRONLY = 1;
  O_RDWR = 2;
  S_IFMT = &170000;
  S_IFDIR = &40000;
  S_IWUSR = &200;
  PROT_READ_WRITE = 3;
  CLOCK_REALTIME = 0;

  SIGHUP = 1;
  SIGINT = 2;
  SIGQUIT = 3;
  SIGSEGV = 11;
  SIGPIPE = 13;
  SIGTERM = 15;

  UnixPathCapacity = 4096;
  UnixSecond = 1000000000;

type
  TUnixTime = record
    Seconds, Nanoseconds: Int64;
  end;
