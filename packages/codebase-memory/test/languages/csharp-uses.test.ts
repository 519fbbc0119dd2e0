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

test("each project of a repository means its own extensions and global usings", async () => {
  const program = (name) =>
    `builder.‹call ${name}/Setup.cs#Setup.AddAll›AddAll();\nnew ‹call ${name}/Item.cs#Item›Item();`;
  const setup = "static class Setup { public static void AddAll(this Builder builder) {} }";
  const files = ["A", "B", "C"].flatMap((name) => [
    [
      `${name}/Program.cs`,
      `${name === "B" ? "using B.Parts;" : ""} var builder = new Builder();\n${program(name)}`,
    ],
    [`${name}/Usings.cs`, name === "B" ? "global using System;" : `global using ${name}.Parts;`],
    [`${name}/Item.cs`, `namespace ${name}.Parts;\nclass Item {}`],
    [`${name}/Setup.cs`, name === "C" ? `namespace C.Parts;\n${setup}` : setup],
  ]);
  const targets = ["A", "B", "C"].map((name) => `${name}/Setup.cs#Setup.AddAll ${name}/Item.cs#Item`);
  const memory = await expectMarkedUses(targets.join(" "), {
    ...Object.fromEntries(files),
    "Builder.cs":
      "class Builder { public int this[int at] => at; public void Deconstruct(out int a, out int b) {} }",
  });
  for (const name of ["Deconstruct", "Builder.this[]"])
    expect((await memory.uses(name)).limits).toEqual(["the language can call it without naming it"]);
});

test("a generic method that is passed as a delegate is used", async () => {
  await expectMarkedUses("Cart.Pick", {
    "Cart.cs": `
      class Cart {
        static void Pick<T>(T one) {}
        void Run() { Watch(‹read›Pick<int>, Cart.‹read›Pick<int>); }
      }`,
  });
});

test("an extension is found without a using, and a type through its own project's global usings", async () => {
  await expectMarkedUses("AddBus AddOther Unit.Save", {
    "Bus/Bus.cs": `
      namespace Microsoft.Extensions.DependencyInjection;
      static class Bus { public static void AddBus(this IHost host) {} }`,
    "Bus/Other.cs": "namespace Far;\nstatic class Other { public static void AddOther(this IHost host) {} }",
    "Core/Usings.cs": "global using Core.Work;",
    "Core/Unit.cs": "namespace Core.Work;\nclass Unit { public void Save() {} }",
    "Core/Store.cs": "namespace Core.Data;\nclass Store { public Unit Work { get; } }",
    "Web/Usings.cs": "global using Core.Data;\nglobal using Hosting;",
    "Web/Run.cs": `
      class Run {
        void Go(IHost host, Store store) { host.‹call›AddBus(); host.‹call?›AddOther(); store.Work.‹call›Save(); }
      }`,
  });
});
