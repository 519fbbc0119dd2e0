package shop

// Total adds up the basket.
func Total(prices []int) (sum int) {
	for _, price := range prices {
		sum += price
	}
	return round(sum)
}

func round(value int) int { return value + 1 }
