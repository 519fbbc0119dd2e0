import fc from "fast-check";
import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { project, sources } from "./support/project.js";

const SHOP = sources({
  "src/money.ts": `export function round(amount: number) { return amount; }`,
  "src/cart.ts": `
    import { round } from "./money";
    export interface Priced {
      total(): number;
    }
    export class Cart implements Priced {
      total() {
        const exact = () => round(1);
        return exact();
      }
      size() {}
    }
    export class GiftCart extends Cart {
      total() { return 0; }
    }`,
  "src/pay.ts": `
    import type { Cart, Priced } from "./cart";
    export function charge(cart: Cart) { cart.total(); }
    export function quote(priced: Priced) { priced.total(); }
    export function count(cart: Cart) { cart.size(); }
    export function checkout(cart: Cart) { charge(cart); [cart].map(quote); }`,
  "src/report.ts": `export function report(anything) { anything.total(); }`,
  "test/pay.test.ts": `
    import { checkout } from "../src/pay";
    test("pays", () => checkout(cart));`,
  "test/count.test.ts": `
    import { count } from "../src/pay";
    test("counts", () => count(cart));`,
});

test("impact follows a symbol's users by distance, to the tests that reach it and no others", async () => {
  const { text } = await commandsOn(SHOP);
  expect(await text("impact", { target: "round" })).toMatchInlineSnapshot(`
    "src/money.ts:1  function round: 5 dependents in 3 files
    Distance 1: 1
      src/cart.ts:7  Cart.total
    Distance 2: 3
      src/pay.ts:2  charge  (calls Cart.total)
      src/pay.ts:3  quote  (may call Cart.total)
      src/report.ts:1  report  (may call Cart.total)
    Distance 3: 1
      src/pay.ts:5  checkout  (calls charge)
    Tests: 1 file
      test/pay.test.ts:2  (distance 4)
    This is a lower bound: the walk ends at untraced calls that may mean Cart.total."
  `);
  expect(await text("impact", { target: "Cart.total", depth: 1 })).toMatchInlineSnapshot(`
    "src/cart.ts:6  method Cart.total: 4 dependents in 3 files
    Distance 1: 4
      src/cart.ts:13  GiftCart.total  (overrides Cart.total)
      src/pay.ts:2  charge
      src/pay.ts:3  quote  (may call Cart.total)
      src/report.ts:1  report  (may call Cart.total)
    Tests: none known
    This is a lower bound: 2 places could not be traced; the walk stopped after 1 step."
  `);
  expect(await text("impact", { target: "report" })).toBe(
    "src/report.ts:1  function report: 0 dependents\nTests: none known",
  );
  expect(await text("impact", { target: "rond" })).toContain("Near matches: round");
});

test("impact of a file or a folder is in files", async () => {
  const { text, memory } = await commandsOn(SHOP);
  expect(await text("impact", { target: "money.ts" })).toMatchInlineSnapshot(`
    "src/money.ts: 3 dependent files
    Distance 1: 1
      src/cart.ts:1
    Distance 2: 2
      src/pay.ts:1
      src/report.ts:1  (possible)
    Tests: 2 files
      test/count.test.ts:1  (distance 3)
      test/pay.test.ts:1  (distance 3)
    This is a lower bound: the walk ends at untraced calls that may mean Cart.total."
  `);
  expect(await memory.impact("src")).toMatchObject({ paths: { total: 4 }, total: 0, tests: { total: 2 } });
  await expect(memory.impact("src/mony.ts")).rejects.toMatchObject({
    hint: expect.stringContaining("src/money.ts"),
  });
  await expect(memory.impact("round", { depth: 0 })).rejects.toMatchObject({ code: "invalid_input" });
});

test("a constructor reaches those that inherit it, and a special method the users of its class", async () => {
  const { memory } = await project(
    sources({
      "shapes.py": `
        class Shape:
            def __init__(self): ...
            def __eq__(self, other): ...
        class Square(Shape): ...
        class Circle(Shape):
            def __init__(self): ...
        def square(): Square()
        def circle(): Circle()`,
    }),
  );
  const certain = (await memory.impact("Shape.__init__")).items.filter(
    ({ relation }) => relation === "calls",
  );
  expect(certain.map(({ from }) => from)).toEqual(["square"]);
  expect((await memory.impact("__eq__")).items).toContainEqual(
    expect.objectContaining({ from: "circle", certain: false }),
  );
});

test("trace gives the certain paths, then the possible, and says when the way is the other one", async () => {
  const { text } = await commandsOn(SHOP);
  expect(await text("trace", { from: "checkout", to: "round" })).toMatchInlineSnapshot(`
    "4 steps to src/money.ts:1
      src/pay.ts:5  checkout calls charge
      src/pay.ts:2  charge calls Cart.total
      src/cart.ts:8  Cart.total calls Cart.total.exact
      src/cart.ts:7  Cart.total.exact calls round
    4 steps to src/money.ts:1  (possible)
      src/pay.ts:5  checkout passes on quote
      src/pay.ts:3  quote may call Cart.total
      src/cart.ts:8  Cart.total calls Cart.total.exact
      src/cart.ts:7  Cart.total.exact calls round"
  `);
  expect(await text("trace", { from: "round", to: "checkout" })).toContain("There is one the other way");
  expect(await text("trace", { from: "count", to: "round" })).toMatch(
    /^No known call path leads from count to round\.\n/,
  );
  expect(await text("trace", { from: "checkout", to: "rond" })).toContain('No symbol "rond"');
});

test("in any call graph, impact's distances and trace's first paths are the shortest", async () => {
  const SIZE = 7;
  const callees = fc.array(fc.uniqueArray(fc.nat(SIZE - 1), { maxLength: 3 }), {
    minLength: SIZE,
    maxLength: SIZE,
  });
  const graphs = fc.sample(callees, { seed: 6, numRuns: 12 });
  const code = (graph: number[][]) =>
    graph.map((to, n) => `def f${n}(): return [${to.map((m) => `f${m}()`).join()}]`);
  const { memory } = await project(
    Object.fromEntries(graphs.map((graph, g) => [`g${g}.py`, code(graph).join("\n")])),
  );

  for (const [g, graph] of graphs.entries()) {
    const distances = new Map([[0, 0]]);
    for (const [node, distance] of distances) {
      for (const [caller, to] of graph.entries())
        if (to.includes(node) && !distances.has(caller)) distances.set(caller, distance + 1);
    }
    const expected = [...distances].slice(1).map(([node, distance]) => [`f${node}`, distance]);
    const { items } = await memory.impact(`g${g}.py#f0`);
    expect(Object.fromEntries(items.map(({ from, distance }) => [from, distance]))).toEqual(
      Object.fromEntries(expected),
    );

    const paths = await memory.trace(`g${g}.py#f${SIZE - 1}`, `g${g}.py#f0`);
    expect(paths.items[0]?.steps.length).toBe(distances.get(SIZE - 1));
  }
});

test("a file stands for its code at either end of a trace, unless a symbol has its name", async () => {
  const { memory } = await project({
    "web/page.py": "from service import save\ndef other(): ...\ndef submit(): save()",
    "service.py": "from disk import write\ndef save(): write()",
    "disk.py": "def write(): ...",
    "script.py": "from service import save\nsave()",
    "bin/submit": "#!/usr/bin/env python3\ndef unrelated(): ...",
  });
  const callersFrom = async (start) =>
    (await memory.trace(start, "disk.py")).items.map(({ steps }) => steps.map(({ from }) => from));
  expect(await callersFrom("page.py")).toEqual([["submit", "save"]]);
  expect(await callersFrom("script.py")).toEqual([["script.py", "save"]]);
  expect(await callersFrom("submit")).toEqual([["submit", "save"]]);
});

test("trace stops when paths multiply, and says so", async () => {
  const layer = (n: number) =>
    ["a", "b", "c"].map((name) => `def ${name}${n}(): a${n + 1}(); b${n + 1}(); c${n + 1}()`);
  const lines = [...Array.from({ length: 30 }, (_, n) => layer(n)).flat(), "def a30(): ..."];
  const { memory } = await project({ "layers.py": lines.join("\n") });
  expect(await memory.trace("a0", "a30", { limit: 1 })).toMatchObject({
    items: [{ steps: { length: 30 } }],
    limits: [expect.stringContaining("too many paths")],
  });
});

test("def shows supertypes, subtypes and overrides, in Go by methods", async () => {
  const { text } = await commandsOn({
    ...SHOP,
    "go.mod": "module shop",
    "store.go":
      "package shop\ntype Store interface {\nGet()\nPut()\n}\ntype Disk struct{}\ntype Half struct{}\n",
    "disk.go": "package shop\nfunc (d Disk) Get() {}\nfunc (d *Disk) Put() {}\nfunc (h Half) Get() {}\n",
  });
  const relatives = async (symbol: string) => (await text("def", { symbol })).split("\n  ").slice(1);

  expect(await relatives("Cart")).toEqual([
    "supertype src/cart.ts:2  Priced",
    "subtype src/cart.ts:12  GiftCart",
  ]);
  expect(await relatives("Priced.total")).toEqual([
    "overridden by src/cart.ts:6  Cart.total",
    "overridden by src/cart.ts:13  GiftCart.total",
  ]);
  expect(await relatives("Store")).toEqual(["subtype store.go:6  Disk"]);
  expect(await relatives("Disk.Get")).toEqual(["overrides store.go:3  Store.Get"]);
  expect(await relatives("Half")).toEqual([]);
});
