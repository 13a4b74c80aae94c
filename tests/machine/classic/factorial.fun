fun fact(n:int):int = if n = 0 then 1 else n * fact(n - 1)
fun main(a:int):int = (printint(fact(6)); 0)
