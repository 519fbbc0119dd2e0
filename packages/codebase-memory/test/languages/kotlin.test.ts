import { expect, test } from "vitest";
import { expectCalls, symbolsOf } from "../support/project.js";

test("finds each kind of definition, also where the grammar needs help", async () => {
  const text = `
    const val LIMIT = 3
    typealias Id = String
    fun interface Shape {
      fun area(): Double
    }
    class Circle(val radius: Double, inner: Shape) : Shape by inner {
      constructor() : this(1.0)
      companion object {
        fun unit() = Circle()
      }
    }
    enum class Fill { SOLID }
    object Registry
    fun Circle.grow() {}
    `;
  expect(await symbolsOf("Shapes.kt", text)).toEqual([
    "constant LIMIT",
    "type Id",
    "interface Shape",
    "method Shape.area",
    "class Circle",
    "property Circle.radius",
    "method Circle.constructor",
    "method Circle.unit",
    "enum Fill",
    "constant Fill.SOLID",
    "class Registry",
    "function grow",
  ]);
});

test("follows extensions, receivers, smart casts and companions, to and from Java", async () => {
  const memory = await expectCalls({
    "Item.java": `
      package model;
      public class Item {
        public Item getParent() { return null; }
        public void save() { new shop.Cart().clear(); } // → Cart.kt#Cart, Cart.kt#Cart.clear
      }`,
    "Text.kt": `
      package text
      fun String.shout(times: Int = 1) = this
      fun Byte.mask() = this
      `,
    "Cart.kt": `
      package shop
      import model.Item
      import text.*

      class Cart {
        val items = mutableListOf<Item>()
        fun clear() {}
        companion object {
          fun empty() = Cart() // → Cart
        }
      }
      fun build(block: Cart.() -> Unit) {}

      fun run(items: List<Item>, thing: Any, count: Int, unknown: Missing) {
        Cart.empty().apply { clear() }.clear() // → Cart.empty, Cart.clear
        build { clear() } // → build, Cart.clear
        items.first().parent?.let { it.save() } // → Item.java#Item.save
        if (thing is Cart) thing.clear() // → Cart.clear
        "a".shout() // → Text.kt#shout
        count.mask()
        mystery().clear()
      }
      `,
  });
  expect((await memory.callers("Cart.clear")).possible.items).toMatchObject([{ line: 21, reason: "name" }]);
});
