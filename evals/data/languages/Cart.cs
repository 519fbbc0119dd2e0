using System.Linq;

namespace Shop;

public class Cart
{
    public int[] Prices { get; init; } = [1, 2];

    /// <summary>Adds up the basket.</summary>
    public int Total(int extra) => Round(Prices.Sum(price => price) + extra);

    private static int Round(int value) { return value + 1; }
}
