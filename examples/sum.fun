/* The sum of 1..n, in constant stack. */
fun sum(s: <int, int>): int =
  if #0 s = 0 then #1 s else sum(<#0 s - 1, #1 s + #0 s>)

fun main(argc: int): int = printint(sum(<100, 0>)); 0
