import { openDatabase } from "@amk/core/sqlite";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { decodeRows, encodeRows } from "../src/facts/integer-rows.js";
import { OCCURRENCE_ROLES } from "../src/facts/occurrences.js";
import { Model } from "../src/model/model.js";
import { project, sources } from "./support/project.js";

/**
 * Checks that the occurrences of `names` are exactly those that the sources mark. `‹role›` before a name marks a
 * traced one, and `‹role reason›` one that leads to no symbol.
 */
async function expectOccurrences(names: string, marked: Record<string, string>) {
  const files: Record<string, string> = {};
  const expected: string[] = [];
  for (const [path, text] of Object.entries(sources(marked))) {
    files[path] = text.replace(/‹.*?›/g, "");
    for (const [index, line] of text.split("\n").entries()) {
      for (const { 1: mark, index: at } of line.matchAll(/‹(.*?)›/g)) {
        const column = line.slice(0, at).replace(/‹.*?›/g, "").length + 1;
        expected.push(`${path}:${index + 1}:${column} ${mark}`);
      }
    }
  }

  const { memory, root, path } = await project(files);
  expect((await memory.index()).problems).toBe(0);
  const database = openDatabase(path(".agent/memory/graph/index.db"));
  onTestFinished(() => database.close());
  const model = new Model(database, root);

  const wanted = names.split(" ");
  const found = model.files.all().flatMap(({ id, path }) => [
    ...model.occurrences
      .tracedIn(id, OCCURRENCE_ROLES)
      .filter(({ symbol }) => wanted.includes(model.symbols.summaryOf(symbol).name))
      .map(({ line, column, role }) => `${path}:${line}:${column} ${role}`),
    ...model.occurrences
      .untracedIn(id, OCCURRENCE_ROLES)
      .filter(({ name }) => wanted.includes(name))
      .map(({ line, column, role, reason }) => `${path}:${line}:${column} ${role} ${reason}`),
  ]);
  expect(found.toSorted()).toEqual(expected.toSorted());
  return memory;
}

test("TypeScript has every role, each time that a name occurs", async () => {
  const memory = await expectOccurrences("Cart total count Row reset readFile", {
    "cart.tsx": `
      export class Cart { total = 0 }
      export let count = 0;
      export function Row() { return null }
      export function reset() { ‹write›count = 0; ‹write›count++; ‹write›count += ‹read›count }
      export default ‹import›Row;`,
    "page.tsx": `
      import { ‹import external›readFile } from "node:fs";
      import { ‹import›Cart, ‹import›Row, ‹import›reset as clear } from "./cart";
      import * as shop from "./cart";
      export { ‹import›count } from "./cart";
      class Gift extends ‹supertype›Cart {}
      export function page(cart: shop.‹type›Cart, other: any, count: number) {
        cart.‹write›total = cart.‹read›total + other.‹read unknown›total + count;
        const { ‹read›total } = cart;
        ‹call›clear(); ‹call›clear(); other.‹call unknown›reset(); ‹call external›readFile("é😀", ‹read›clear);
        return <‹render›Row>{new ‹call›Cart()}</‹close›Row>;
      }`,
  });

  // The answers are views of those occurrences: a line is listed once, and an import is no use.
  const lines = ({ items }) => items.map(({ path, line }) => `${path}:${line}`);
  expect(lines(await memory.callers("reset"))).toEqual(["page.tsx:9"]);
  expect(lines(await memory.callers("Row"))).toEqual(["page.tsx:10"]);
  expect(lines((await memory.callers("Row")).references)).toEqual([]);
  expect(lines((await memory.callers("Cart.total")).references)).toEqual(["page.tsx:7", "page.tsx:8"]);
});

test("a component's template renders, calls and reads", async () => {
  await expectOccurrences("Row save LIMIT", {
    "Row.vue": "<template><p /></template>",
    "Page.svelte": `
      <script>
      import ‹import›Row from "./Row.vue";
      const LIMIT = 3;
      function save() {}
      </script>
      <‹render›Row max={‹read›LIMIT} on:click={‹call›save} />`,
  });
});

test("Python", async () => {
  await expectOccurrences("Cart total LIMIT", {
    "cart.py": `
      LIMIT = 1
      class Cart:
          total = 0
          def add(self):
              global ‹import›LIMIT
              ‹write›LIMIT = 2
              self.‹write›total = ‹read›LIMIT
              self.‹write›total += 1`,
    "page.py": `
      import cart
      from cart import ‹import›Cart
      class Gift(‹supertype›Cart): pass
      def page(a: cart.‹type›Cart, b: "list[‹type›Cart]", other):
          other.‹write unknown›total = a.‹read›total + ‹call›Cart().‹read›total`,
  });
});

test("Go", async () => {
  await expectOccurrences("Cart Total Count Println", {
    "go.mod": "module shop\n",
    "cart/cart.go": `
      package cart
      type Cart struct{ Total int }
      var Count *int`,
    "main.go": `
      package main
      import ("fmt"; "shop/cart")
      func main() {
        var c cart.‹type›Cart
        c.‹write›Total, cart.‹write›Count = 1, nil
        *cart.‹read›Count = c.‹read›Total
        c.‹write›Total++
        fmt.‹call external›Println(cart.‹type›Cart(c))
      }`,
  });
});

test("Java and Kotlin", async () => {
  await expectOccurrences("Cart total", {
    "shop/Cart.java": `
      package shop;
      public class Cart { public int total; void add() { ‹write›total++; this.‹write›total = -‹read›total; } }`,
    "Page.java": `
      import shop.‹import›Cart;
      class Page extends ‹supertype›Cart { shop.‹type›Cart made = new ‹call›Cart(); }`,
    "Gift.kt": `
      import shop.‹import›Cart
      class Gift : ‹supertype›‹call›Cart() {
        fun add(cart: ‹type›Cart) { cart.‹write›total = -cart.‹read›total; ‹write›total++ }
      }`,
  });
});

test("C#", async () => {
  await expectOccurrences("Cart Total", {
    "Cart.cs": "namespace Shop { public class Cart { public int Total { get; set; } } }",
    "Page.cs": `
      using Basket = Shop.‹import›Cart;
      class Page {
        void Add(Shop.‹type›Cart cart) { cart.‹write›Total = -cart.‹read›Total; ++cart.‹write›Total; }
      }`,
  });
});

test("PHP", async () => {
  await expectOccurrences("Cart total", {
    "Cart.php": "<?php namespace Shop; class Cart { public $total; }",
    "page.php": `
      <?php
      use Shop\\‹import›Cart;
      function page(‹type›Cart $cart, $other) { $cart->‹write›total = $other->‹read unknown›total; }`,
  });
});

test("Rust", async () => {
  await expectOccurrences("Cart total", {
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/cart.rs": "pub struct Cart { pub total: u32 }",
    "src/lib.rs": `
      mod cart;
      use cart::‹import›Cart;
      fn add(cart: &mut ‹type›Cart) { cart.‹write›total += cart.‹read›total; }`,
  });
});

test("C", async () => {
  await expectOccurrences("cart total count", {
    "cart.c": `
      struct cart { int total; };
      int count;
      void add(struct ‹type›cart *c) { c->‹write›total = ‹write›count++; }`,
  });
});

test("Ruby", async () => {
  await expectOccurrences("Cart LIMIT total", {
    "cart.rb": `
      module Shop
        LIMIT = 1
        class Cart; def total; ‹read›LIMIT + ‹read›LIMIT; end; end
      end
      class Gift < Shop::‹supertype›Cart; def add(other); ‹call›total + other.‹call unknown›total; end; end`,
  });
});

test("rows of integers survive their encoding", () => {
  const rows = fc.array(fc.array(fc.integer({ min: 0, max: 2 ** 31 - 1 }), { minLength: 3, maxLength: 3 }));
  fc.assert(
    fc.property(rows, (each) => {
      expect(decodeRows(encodeRows(each.flat(), 3), 3)).toEqual(each.flat());
    }),
    { seed: 1 },
  );
});
