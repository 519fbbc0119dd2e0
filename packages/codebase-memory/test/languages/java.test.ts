import { expect, test } from "vitest";
import { expectCalls, project, source, symbolsOf } from "../support/project.js";

test("finds each kind of definition", async () => {
  const text = `
    package shapes;
    public class Circle {
      static final int SIDES = 0;
      private double radius;
      Circle() {}
      double area() { return 0; }
      interface Visitor { void visit(); }
      enum Fill { SOLID }
      record Point(int x) {}
    }`;
  expect(await symbolsOf("Circle.java", text)).toEqual([
    "class Circle",
    "constant Circle.SIDES",
    "property Circle.radius",
    "method Circle.constructor",
    "method Circle.area",
    "interface Circle.Visitor",
    "method Circle.Visitor.visit",
    "enum Circle.Fill",
    "constant Circle.Fill.SOLID",
    "class Circle.Point",
    "property Circle.Point.x",
  ]);
});

test("follows packages, imports, receivers, generics and lambdas, and passes over a decoy", async () => {
  const memory = await expectCalls({
    "Base.java": `package shop.model; class Base { public void save() {} }`,
    "Item.java": `
      package shop.model;
      public class Item extends Base {
        public Item price;
        public int price() { save(); return 1; } // → Base.java#Base.save
        public static Item of() { return new Item(); } // → Item
        public interface Listener { void on(Item item); static void none() {} }
      }`,
    "Tax.java": `package shop.rules; public class Tax { public static void round() {} }`,
    "Decoy.java": `package other; public class Item { public int price() { return 2; } }`,
    "Cart.java": `
      package shop;
      import static shop.model.Item.of;
      import java.util.*;
      import shop.model.Item;
      import shop.rules.*;

      class Cart {
        Map<String, List<Item>> byName;
        void listen(Item.Listener listener) {}

        void run(Object thing) {
          of().price.price(); // → Item.java#Item.of, Item.java#Item.price
          Tax.round(); // → Tax.java#Tax.round
          new other.Item().price(); // → Decoy.java#Item, Decoy.java#Item.price
          for (var item : byName.get("a")) item.save(); // → Base.java#Base.save
          byName.get("a").stream().map(item -> item.price).forEach(item -> item.save()); // → Base.java#Base.save
          listen(item -> item.price()); // → Cart.listen, Item.java#Item.price
          Item.Listener.none(); // → Item.java#Item.Listener.none
          if (thing instanceof Item item) item.save(); // → Base.java#Base.save
          new Thread() { public void run() { listen(null); start(); } }; // → Cart.listen
        }
      }`,
  });
  expect((await memory.importers("Item.java")).items).toMatchObject([{ line: 2 }, { line: 4 }]);
  expect((await memory.importers("Base.java")).total).toBe(0);
});

test("chooses an overload by the number and types of the arguments, and follows a change of package", async () => {
  const log = source(`
    package app;
    class Log extends java.io.PrintWriter {
      void put() {}
      void put(int count) {}
      void put(String text) {}
      void put(Log other) {}
      void put(Object first, Object... rest) {}
      void print(Log other) {}
    }`);
  const calls = ["put()", "put(1)", 'put("a" + 1)', "put(log)", "put(1, 2, 3)", 'print("inherited")'];
  const { memory, write } = await project({
    "Log.java": log,
    "Main.java": `package app; class Main { void run(Log log) {\n${calls.map((call) => `log.${call};\n`).join("")}} }`,
  });
  expect((await memory.graph()).calls.map(({ to }) => to.line)).toEqual([3, 4, 5, 6, 7]);

  write({ "Log.java": log.replace("package app", "package moved") });
  expect((await memory.graph()).calls).toEqual([]);
  write({ "Log.java": log });
  expect((await memory.graph()).calls).toHaveLength(5);
});
