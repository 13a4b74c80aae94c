 mes 2,4,8
 exp $Sorting
 pro $Sorting,32
 lin 24
 ldc 1
 sdl -32
1
 lin 25
 lae i
 ldl -32
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 lae numbers
 ldl -32
 ldc 2
 mlu 8
 adu 8
 ldl -32
 ldl -32
 mlu 8
 ldc 7
 mlu 8
 ldc 23
 rmu 8
 ldc -5
 adu 8
 exg 8
 adp -2
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 ldl -32
 ldc 1
 adu 8
 sdl -32
 ldl -32
 ldc 8
 cmi 8
 tle
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zne *1
 lin 26
 lae numbers
 cal $WriteSorted
 asp 8
 lin 27
 lae Output
 lae numbers
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldc 0
 cal $kpa_write_integer
 asp 24
 lae Output
 cal $kpa_write_line
 asp 8
 cal $kpa_io_check
 ret 0
 end 32
 exp $WriteSorted
 pro $WriteSorted,72
 lin 11
 lal -72
 ldl 0
 ldc 16
 sdl -24
 sdl -16
 sdl -8
 ldl -24
 ldl -16
 ldl -8
 cal $memmove
 asp 24
 ldc 1
 sdl 0
1
 lin 16
 ldl 0
 ldc 1
 adu 8
 sdl -32
 ldl -32
 ldc 8
 cmi 8
 tle
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zeq *4
 ldc 8
 sdl -40
2
 lin 17
 lal -72
 ldl -40
 ldc 2
 mlu 8
 adu 8
 sdl -48
 lal -72
 ldl 0
 ldc 2
 mlu 8
 adu 8
 sdl -56
 ldl -48
 adp -2
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldl -56
 adp -2
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 cmi 8
 tlt
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zeq *3
 ldl -56
 ldc -2
 adu 8
 ldl -48
 ldc -2
 adu 8
 cal $Exchange
 asp 16
3
 lin 16
 ldl -40
 ldc -1
 adu 8
 sdl -40
 ldl -40
 ldl -32
 cmi 8
 tge
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zne *2
4
 lin 18
 lae Output
 lal -72
 ldl 0
 ldc 2
 mlu 8
 adu 8
 adp -2
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 ldc 0
 cal $kpa_write_integer
 asp 24
 lae Output
 ldc 32
 ldc 0
 cal $kpa_write_char
 asp 24
 lae Output
 cal $kpa_write_end
 asp 8
 cal $kpa_io_check
 ldl -32
 sdl 0
 ldl -32
 ldc 8
 cmi 8
 tle
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zne *1
 lin 20
 lae Output
 cal $kpa_write_line
 asp 8
 cal $kpa_io_check
 ret 0
 end 72
 exp $Exchange
 pro $Exchange,32
 lin 5
 lin 8
 ldl 8
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 sdl -32
 ldl 8
 ldl 0
 loi 2
 loc 2
 loc 4
 cii
 loc 4
 loc 8
 cii
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 ldl 0
 ldl -32
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 2
 ret 0
 end 32
Output
 bss 1432,0,1
i
 bss 4,0,1
numbers
 bss 16,0,1
