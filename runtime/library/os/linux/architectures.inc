{ What differs between Linux's architectures: the numbers of the system calls, the layout of a file's status, and the
  words of a signal's context that hold registers. }

const
{$ifdef CPUX86_64}
  SYS_read = 0; SYS_write = 1; SYS_close = 3; SYS_lseek = 8; SYS_mmap = 9; SYS_mprotect = 10; SYS_munmap = 11;
  SYS_rt_sigaction = 13; SYS_ioctl = 16; SYS_nanosleep = 35; SYS_getpid = 39; SYS_kill = 62; SYS_ftruncate = 77;
  SYS_getcwd = 79; SYS_chdir = 80; SYS_sigaltstack = 131; SYS_getdents64 = 217; SYS_clock_gettime = 228;
  SYS_exit_group = 231; SYS_openat = 257; SYS_mkdirat = 258; SYS_newfstatat = 262; SYS_unlinkat = 263;
  SYS_ppoll = 271; SYS_renameat2 = 316; SYS_madvise = 28; SYS_readlinkat = 267;
  ContextCode = 21; ContextStack = 20; ContextFrame = 15;
{$endif}
{$if defined(CPUAARCH64) or defined(CPURISCV64)}
  SYS_getcwd = 17; SYS_ioctl = 29; SYS_mkdirat = 34; SYS_unlinkat = 35; SYS_ftruncate = 46; SYS_chdir = 49;
  SYS_openat = 56; SYS_close = 57; SYS_getdents64 = 61; SYS_lseek = 62; SYS_read = 63; SYS_write = 64; SYS_ppoll = 73;
  SYS_newfstatat = 79; SYS_exit_group = 94; SYS_nanosleep = 101; SYS_clock_gettime = 113; SYS_kill = 129;
  SYS_sigaltstack = 132; SYS_rt_sigaction = 134; SYS_getpid = 172; SYS_munmap = 215; SYS_mmap = 222;
  SYS_mprotect = 226; SYS_renameat2 = 276; SYS_madvise = 233; SYS_readlinkat = 78;
{$endif}
{$ifdef CPUAARCH64}
  ContextCode = 55; ContextLink = 53; ContextFrame = 52;
{$endif}
{$ifdef CPURISCV64}
  ContextCode = 22; ContextLink = 23; ContextFrame = 30;
{$endif}
{$ifdef CPUS390X}
  SYS_read = 3; SYS_write = 4; SYS_close = 6; SYS_chdir = 12; SYS_lseek = 19; SYS_getpid = 20; SYS_kill = 37;
  SYS_ioctl = 54; SYS_mmap = 90; SYS_munmap = 91; SYS_ftruncate = 93; SYS_mprotect = 125; SYS_nanosleep = 162;
  SYS_rt_sigaction = 174; SYS_getcwd = 183; SYS_sigaltstack = 186; SYS_getdents64 = 220; SYS_exit_group = 248;
  SYS_clock_gettime = 260; SYS_openat = 288; SYS_mkdirat = 289; SYS_newfstatat = 293; SYS_unlinkat = 294;
  SYS_ppoll = 302; SYS_renameat2 = 347; SYS_madvise = 219; SYS_readlinkat = 298;
  { A prologue keeps its frame in r1 until it has stored it at the new top of the stack. }
  ContextCode = 6; ContextLink = 21; ContextStack = 22; ContextFrame = 8;
{$endif}

  O_DIRECTORY = {$ifdef CPUAARCH64} &40000 {$else} &200000 {$endif};
  { x86-64 delivers no signal without this flag, even to a handler that never returns. }
  SA_RESTORER = {$ifdef CPUX86_64} $04000000 {$else} 0 {$endif};

type
  TUnixStatus = record
    Device, Node: Int64;
{$if defined(CPUX86_64) or defined(CPUS390X)}
    Links: Int64;
    Mode, User, Group: LongWord;
    SpecialDevice: Int64;
{$else}
    Mode, Links, User, Group: LongWord;
    SpecialDevice, Padding: Int64;
{$endif}
    Size: Int64;
{$ifndef CPUS390X}
    BlockSize, Blocks: Int64;
{$endif}
    Accessed, Modified, Changed: TUnixTime;
    Rest: array[0..4] of Int64;
  end;
