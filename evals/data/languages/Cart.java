package shop;

import java.util.List;

public class Cart {
  private final List<Integer> prices = List.of(1, 2);

  /** Adds up the basket. */
  public int total(int extra) {
    return round(prices.stream().mapToInt(price -> price).sum() + extra);
  }

  static int round(int value) { return value + 1; }
}
