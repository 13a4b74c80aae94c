/* Each round makes a cell and a tuple that point to each other through a hidden field, and drops them. */
fun knot(n:int):int =
  let cell = ref (<0> : <int>) in
  cell := <n, cell>;
  #0 !cell

fun main(argc:int):int =
  let i = ref 0 in
  let sum = ref 0 in
  while !i < 200000 do (sum := !sum + knot(!i); i := !i + 1);
  printint(!sum);
  0
