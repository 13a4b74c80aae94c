 mes 2,4,8
 exp $Divisors
 pro $Divisors,32
 lin 19
 lin 20
 lae Input
 cal $kpa_read_integer
 asp 8
 lfr 8
 sdl -32
 cal $kpa_io_check
 lae top
 ldl -32
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 lin 21
 lae top
 lae top
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldc -7
 mlu 8
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 lin 22
 lae bottom
 ldc 105
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 lin 23
 lae top
 lae bottom
 cal $Reduce
 asp 16
 lin 24
 lae Output
 lae top
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldc 4
 cal $kpa_write_integer
 asp 24
 lae Output
 lae bottom
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldc 4
 cal $kpa_write_integer
 asp 24
 lae Output
 cal $kpa_write_line
 asp 8
 cal $kpa_io_check
 ret 0
 end 32
 exp $Reduce
 pro $Reduce,48
 lin 3
 lin 6
 ldl 8
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -32
 ldl -32
 ldc 0
 cmi 8
 tlt
 loc 4
 loc 8
 cii
 ldl -32
 ngi 8
 ldl -32
 sdl -16
 sdl -8
 ldc 0
 cms 8
 zeq *3
 ldl -8
 sdl -16
3
 ldl -16
 loc 8
 loc 4
 cuu
 loc 65535
 and 4
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -32
 lin 7
 ldl 0
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -40
 ldl -40
 ldc 0
 cmi 8
 tlt
 loc 4
 loc 8
 cii
 ldl -40
 ngi 8
 ldl -40
 sdl -16
 sdl -8
 ldc 0
 cms 8
 zeq *4
 ldl -8
 sdl -16
4
 ldl -16
 loc 8
 loc 4
 cuu
 loc 65535
 and 4
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -40
1
 ldl -40
 ldc 0
 cms 8
 zeq *2
 lin 10
 ldl -40
 ldc 0
 cmi 8
 tne
 zne *5
 loc 1
 trp
5
 ldl -32
 ldl -40
 rmi 8
 loc 8
 loc 4
 cuu
 loc 65535
 and 4
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -48
 lin 11
 ldl -40
 loc 8
 loc 4
 cuu
 loc 65535
 and 4
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -32
 ldl -48
 sdl -40
 bra *1
2
 lin 14
 ldl -32
 ldc 0
 cmi 8
 tne
 zne *6
 loc 1
 trp
6
 ldl 8
 ldl 8
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldl -32
 dvi 8
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 lin 15
 ldl 0
 ldl 0
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldl -32
 dvi 8
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 ret 0
 end 48
Input
 bss 1432,0,1
Output
 bss 1432,0,1
top
 bss 4,0,1
bottom
 bss 4,0,1
