import { expect, test } from "vitest";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";

test("finds the uses of properties, record parameters, enum members and local functions", async () => {
  const memory = await expectMarkedUses("Cart.Size Point.X Mode.Fast Job.Run.Twice TagAttribute.Label", {
    "wire.json": '{ "qty": 1 }',
    "Cart.cs": `
      namespace Shop;
      public enum Mode { Fast, Best = ‹read›Fast }
      public record Point(int X, int Y);
      public class TagAttribute { public string Label { get; set; } }
      public class Cart {
        [JsonPropertyName("qty")]
        public int Size { get; set; }
        public Point Origin { get; set; }
        public Cart Next { get; } = new() { ‹write›Size = 1 };
      }`,
    "Job.cs": `
      namespace Shop;
      public class Job {
        int Size;
        int X;
        public Job(int X) {}
        [Tag(‹write›Label = "a")]
        void Run(Cart cart, Point point, Mode mode = Mode.‹read›Fast) {
          cart.‹write›Size += Size;
          var made = new Cart { ‹write›Size = Size, Next = { ‹write›Size = 2 } };
          var moved = point with { ‹write›X = X };
          var built = new Point(‹write›X: 1, Y: ‹call›Twice(X: 2));
          var job = new Job(X: 1);
          if (cart is { ‹read›Size: 1, Origin.‹read›X: > 2 } or Cart { Origin: { ‹read›X: 0 } }) {}
          var count = cart switch { { ‹read›Size: 0 } => 0, _ => 1 };
          switch (mode) { case Mode.‹read›Fast: break; default: goto case Mode.‹read›Fast; }
          var row = new { ‹write?›Size = 1 };
          var text = $"{cart.‹read›Size} {nameof(Point.‹read›X)}";
          var all = from Size in new[] { 1 } select Size;
          int Twice(int X) => X * 2;
        }
      }`,
  });
  expect(await mentionsOf(memory, "Cart.Size")).toContain("wire.json:1");
});

test("a name that is both a property and its type is a possible use of each", async () => {
  await expectMarkedUses("Pen.Color", {
    "Pen.cs": `
      enum Color { Red }
      class Pen {
        Color Color { get; set; }
        void Reset() { ‹write›Color = ‹read?›Color.Red; }
      }`,
  });
});

test("a lambda that a local variable names is a symbol", async () => {
  await expectMarkedUses("Run.twice Run.show Cart.Size", {
    "Cart.cs": `
      class Cart {
        int Size;
        void Run(List<int> all) {
          var twice = (int x) => x * 2;
          Action<Cart> show = delegate (Cart cart) { Print(cart.‹read›Size); };
          Func<Cart, int> size = cart => cart.‹read›Size;
          all.Select(‹read›twice);
          ‹call›show(this);
          ‹call›twice(1);
        }
        int Other(int twice) => twice;
      }`,
  });
});
