/* More calls than the stack could hold, each through a function value. */
fun even(n:int):int = if n = 0 then 1 else apply(<odd, n - 1>)
fun odd(n:int):int = if n = 0 then 0 else let next = ref even in (!next)(n - 1)
fun apply(s:<int -> int, int>):int = ((#0 s)(#1 s) : int)

fun main(argc:int):int = let show = printint in show(even(3000001)); 259
