def round_up(value: int) -> int:
    return value + 1


def total(prices: list[int]) -> int:
    """Adds up the basket."""
    return round_up(sum(price for price in prices))
