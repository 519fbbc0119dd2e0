package shop

data class Basket(private val prices: List<Int> = emptyList()) {
    /** Adds up the basket. */
    fun total(extra: Int): Int = round(prices.sumOf { it } + extra)

    override fun toString() = "basket of ${prices.size}"
}

fun round(value: Int): Int = if (value > 0) value + 1 else 0
