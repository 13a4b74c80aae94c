 mes 2,4,8
 exp $Fibonacci
 pro $Fibonacci,32
 lin 9
 lin 10
 lae Input
 cal $kpa_read_integer
 asp 8
 lfr 8
 sdl -32
 cal $kpa_io_check
 lae n
 ldl -32
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 lae Input
 cal $kpa_read_line
 asp 8
 cal $kpa_io_check
 lin 11
 lae Output
 lae n
 loi 4
 loc 4
 loc 8
 cii
 cal $Fib
 asp 8
 lfr 8
 ldc 0
 cal $kpa_write_integer
 asp 24
 lae Output
 ldc 32
 ldc 0
 cal $kpa_write_char
 asp 24
 lae Output
 ldc 5
 cal $Fib
 asp 8
 lfr 8
 cal $Fib
 asp 8
 lfr 8
 ldc -20
 adu 8
 ldc 0
 cal $kpa_write_integer
 asp 24
 lae Output
 cal $kpa_write_line
 asp 8
 cal $kpa_io_check
 ret 0
 end 32
 exp $Fib
 pro $Fib,24
 lin 3
 ldl 0
 ldc 2
 cmi 8
 tlt
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zne *1
 lin 5
 ldl 0
 ldc -1
 adu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 cal $Fib
 asp 8
 lfr 8
 ldl 0
 ldc -2
 adu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 cal $Fib
 asp 8
 lfr 8
 adu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 sdl 0
1
 ldl 0
 ret 8
 end 24
Input
 bss 1432,0,1
Output
 bss 1432,0,1
n
 bss 4,0,1
