import { expect, test } from "vitest";
import { expectCalls, symbolsOf } from "../support/project.js";

test("finds each kind of definition, also where #if splits one", async () => {
  const text = `
    namespace Shapes;
    public class Circle
    #if ROUND
      : IShape
    #else
      : IOther
    #endif
    {
      const int Sides = 0;
      public double Radius { get; set; }
      Circle() {}
      double Area() => 0;
    }
    interface IShape {}
    record Point(int X);
    struct Size {}
    enum Fill { Solid }
    delegate void Drawn();`;
  expect(await symbolsOf("Shapes.cs", text)).toEqual([
    "class Circle",
    "constant Circle.Sides",
    "property Circle.Radius",
    "method Circle.constructor",
    "method Circle.Area",
    "interface IShape",
    "class Point",
    "property Point.X",
    "struct Size",
    "enum Fill",
    "constant Fill.Solid",
    "type Drawn",
  ]);
});

test("follows namespaces, usings, partial classes, extensions, tasks and LINQ, and passes over a decoy", () =>
  expectCalls({
    "Usings.cs": `global using Shop.Text;`,
    "Item.cs": `namespace Shop { public class Item { public void Save() {} } public class Item<T> { public void Save() {} } }`,
    "Decoy.cs": `namespace Other { public class Item { public void Save() {} } }`,
    "Text.cs": `namespace Shop.Text { static class Words { public static string Shout(this string text) => text; } }`,
    "Part.cs": `namespace Shop.Orders { partial class Cart { Task<List<Item>> Load() => null; } }`,
    "other-project/Item.cs": `namespace Shop { public class Item { public void Save() {} } }`,
    "Cart.cs": `
      using System.Linq;
      using Old = Other.Item;
      namespace Shop.Orders;

      partial class Cart : Item {
        Item Item { get; } = new(); // → Item.cs#Item

        async Task Run(Dictionary<string, Item> byName, object thing, int count) {
          base.Save(); // → Item.cs#Item.Save
          this.Item?.Save(); // → Item.cs#Item.Save
          new Old().Save(); // → Decoy.cs#Item, Decoy.cs#Item.Save
          foreach (var item in await Load()) item.Save(); // → Part.cs#Cart.Load, Item.cs#Item.Save
          byName.Values.Select(item => item).First().Save(); // → Item.cs#Item.Save
          if (byName.TryGetValue("a", out var found)) found.Save(); // → Item.cs#Item.Save
          if (thing is Other.Item other) other.Save(); // → Decoy.cs#Item.Save
          "a".Shout(); // → Text.cs#Words.Shout
          count.Shout();
          Later(); // → Cart.Run.Later
          void Later() {}
        }
      }`,
  }));

test("keeps the namespaces of one file apart", async () => {
  await expectCalls({
    "Both.cs": `
      namespace Shop { class Cart { public static void Add() {} } }
      namespace Store {
        class Cart { public static void Put() {} }
        class Till { void Run() { Cart.Put(); Shelf.Fill(); } } // → Cart.Put, Shelf.cs#Shelf.Fill
        namespace Back { class Door { public static void Open() { Cart.Put(); } } } // → Cart.Put
      }`,
    "Shelf.cs": `
      namespace Store;
      class Shelf { public static void Fill() { Cart.Put(); } } // → Both.cs#Cart.Put`,
    "Buyer.cs": `
      using Store.Back;
      namespace Shop;
      class Buyer { void Go() {
        Cart.Add(); // → Both.cs#Cart.Add
        Cart.Put();
        Store.Cart.Put(); // → Both.cs#Cart.Put
        Door.Open(); // → Both.cs#Door.Open
      } }`,
  });
});
