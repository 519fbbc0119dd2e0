class Cart
  attr_reader :prices

  # Adds up the basket.
  def total(extra: 0)
    round(prices.sum { |price| price } + extra)
  end

  def round(value) = value + 1
end
