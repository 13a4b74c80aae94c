 mes 2,4,8
 exp $Sieve
 pro $Sieve,40
 lin 5
 lin 6
 lae Input
 cal $kpa_iso_read_integer
 asp 8
 lfr 8
 sdl -32
 cal $kpa_io_check
 lae limit
 ldl -32
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 lin 7
 lae limit
 loi 4
 loc 4
 loc 8
 cii
 ldc 5
 mlu 8
 loc 8
 loc 4
 cuu
 loc 4
 loc 8
 cii
 sdl -32
 ldl -32
 ldc 2
 cmi 8
 tge
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zeq *5
 ldc 2
 sdl -40
1
 lae i
 ldl -40
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 lin 8
 lae crossed
 ldl -40
 adu 8
 adp -2
 loi 1
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zne *4
 lin 10
 ldl -40
 ldc 1
 and 8
 ldc 0
 cms 8
 zeq *2
 ldl -40
 ldc 3
 and 8
 ldc 1
 cmi 8
 teq
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zeq *2
 lae Output
 ldl -40
 ldc 11
 cal $kpa_write_integer
 asp 24
 lae Output
 cal $kpa_write_end
 asp 8
 cal $kpa_io_check
2
 lin 11
 lae j
 ldl -40
 ldl -40
 mlu 8
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
3
 lin 12
 lae j
 loi 4
 loc 4
 loc 8
 cii
 ldc 60
 cmi 8
 tle
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zeq *4
 lin 14
 lae crossed
 lae j
 loi 4
 loc 4
 loc 8
 cii
 adu 8
 ldc 1
 exg 8
 adp -2
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 1
 lin 15
 lae j
 lae j
 loi 4
 loc 4
 loc 8
 cii
 ldl -40
 adu 8
 exg 8
 sdl -8
 loc 8
 loc 4
 cuu
 ldl -8
 sti 4
 bra *3
4
 lin 7
 ldl -40
 ldc 1
 adu 8
 sdl -40
 ldl -40
 ldl -32
 cmi 8
 tle
 loc 4
 loc 8
 cii
 ldc 0
 cms 8
 zne *1
5
 lin 18
 lae Output
 cal $kpa_write_line
 asp 8
 cal $kpa_io_check
 ret 0
 end 40
Input
 bss 1432,0,1
Output
 bss 1432,0,1
limit
 bss 4,0,1
i
 bss 4,0,1
crossed
 bss 60,0,1
j
 bss 4,0,1
