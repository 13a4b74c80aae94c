 mes 2,4,8
 exp $Towers
 pro $Towers,24
 lin 30
 lin 31
 lae Output
 ldc 6
 cal $Count
 asp 8
 lfr 8
 ldc 0
 cal $kpa_write_integer
 asp 24
 lae Output
 cal $kpa_write_line
 asp 8
 cal $kpa_io_check
 ret 0
 end 24
 exp $Count
 pro $Count,40
 lin 5
 lal -40
 ldc 0
 exg 8
 sdl -8
 ldl -8
 sti 8
 lal -40
 ldc 8
 adu 8
 ldc 0
 ldc 8
 sdl -24
 sdl -16
 sdl -8
 ldl -24
 ldl -16
 loc 8
 loc 4
 cuu
 ldl -8
 cal $memset
 asp 20
 lin 24
 lal -40
 ldc 0
 exg 8
 adp 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 lin 25
 lal -40
 ldc 0
 exg 8
 adp 12
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 lin 26
 ldl 0
 ldc 1
 ldc 3
 lal -40
 cal $Shift
 asp 32
 lin 27
 lal -40
 adp 8
 loi 4
 loc 4
 loc 8
 cii
 lal -40
 adp 12
 loi 4
 loc 4
 loc 8
 cii
 adu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 ret 8
 end 40
 exp $Shift
 pro $Shift,32
 lin 8
 ldl 24
 ldc 0
 cmi 8
 tgt
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zeq *5
 lin 12
 ldl 24
 ldc -1
 adu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 sdl 24
 ldc 6
 ldl 16
 sbu 8
 ldl 8
 sbu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 sdl -32
 ldl 24
 ldl 16
 ldl -32
 ldl 0
 cal $Shift
 asp 32
 ldl 8
 ldc -1
 adu 8
.1
 rom *4,0I8,4I8
 rom *1
 rom *4
 rom *2
 rom *3
 rom *3
 lae .1
 csa 8
1
 lin 14
 ldl 0
 ldl 0
 adp 8
 loi 4
 loc 4
 loc 8
 cii
 ldc 1
 adu 8
 exg 8
 adp 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 bra *4
2
 lin 16
 ldl 0
 ldl 0
 adp 12
 loi 4
 loc 4
 loc 8
 cii
 ldc 100
 adu 8
 exg 8
 adp 12
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 bra *4
3
 lin 17
 ldl 0
 ldl 0
 adp 8
 loi 4
 loc 4
 loc 8
 cii
 ldc -1
 adu 8
 exg 8
 adp 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
4
 lin 19
 ldl 24
 ldl -32
 ldl 8
 ldl 0
 cal $Shift
 asp 32
5
 ret 0
 end 32
Output
 bss 1432,0,1
