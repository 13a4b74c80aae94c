/* Whatever is held by a caller, an unfinished tuple or a let is still whole after many collections. */
fun churn(n:int):int =
  let last = ref <0, ref 0> in
  while #0 !last < n do last := <#0 !last + 1, ref 0>;
  0

fun deep(s:<int, <int, int ref>>):int =
  let mine = <#0 s, ref (2 * #0 s)> in
  let wide = <ref 1, ref 2, ref 3, ref 4, ref 5, ref 6, ref 7, ref 8, ref 9, churn(50), ref 10> in
  (if #0 s = 0 then churn(100000) else deep(<#0 s - 1, mine>)) + !#1 #1 s + !#0 wide + !#8 wide + !#10 wide

fun main(argc:int):int = printint(deep(<1000, <0, ref 5>>)); 0
