import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchRepository } from "../../../test/support/scratch.js";
import { commandsOn } from "./support/commands.js";
import { open, project, source, sources } from "./support/project.js";

const SHOP = sources({
  "package.json": JSON.stringify({ name: "shop", bin: "src/cli.ts", dependencies: { zod: "1" } }),
  "src/cart.ts": `
    import { round } from "./money";

    export interface Priced {
      total(): number;
    }

    export class Cart implements Priced {
      /** Adds up the prices, with sales tax. */
      total(): number {
        return round(1);
      }
    }`,
  "src/money.ts": `export const round = (amount: number) => Math.round(amount);`,
  "src/cli.ts": `
    import { z } from "zod";
    import { Cart, type Priced } from "./cart";
    import { round } from "./money";
    import "./gone";

    function checkout(cart: Cart, priced: Priced, anything) {
      cart.total();
      priced.total();
      anything.total();
      [1].map(round);
    }`,
  "README.md": "# Shop",
});

test("each question gets its places first, in few words", async () => {
  const { text } = await commandsOn(SHOP);

  expect(await text("def", { symbol: "Cart.total" })).toBe(
    "src/cart.ts:9  total(): number  in Cart\n  overrides src/cart.ts:4  Priced.total",
  );
  expect(await text("find", { words: "adding sales taxes" })).toBe("src/cart.ts:9  total(): number  in Cart");
  expect(await text("importers", { target: "money.ts" })).toBe(
    "src/cart.ts:1  ./money\nsrc/cli.ts:3  ./money",
  );
  expect(await text("importers", { target: "zod" })).toBe("src/cli.ts:1  zod");
  expect(await text("show", { symbol: "src/cart.ts#Cart.total" })).toMatchInlineSnapshot(`
    "src/cart.ts:9-11  method Cart.total
      total(): number {
        return round(1);
      }"
  `);
  expect(await text("callees", { symbol: "checkout" })).toMatchInlineSnapshot(`
    "src/cli.ts:6  function checkout: 2 callees in the project
      src/cart.ts:9  Cart.total  (line 7)
      src/cart.ts:4  Priced.total  (line 8)
    Not traced: total"
  `);
  expect(await text("file", { path: "src/cart.ts" })).toMatchInlineSnapshot(`
    "src/cart.ts  TypeScript, 12 lines, 4 symbols, imported by 1 file
    Imports: ./money
    3-5 interface Priced
      4 total(): number
    7-12 class Cart implements Priced
      9-11 total(): number"
  `);
  expect(await text("coverage")).toMatchInlineSnapshot(`
    "3 source files indexed (0 around a syntax error), 0 skipped. Listed without git, by reading .gitignore files.
    Not in a parsed language: 1 .json, 1 .md
    Imports that lead to no indexed file: 1
    src/cli.ts:4  ./gone"
  `);
  expect(await text("stats")).toMatchInlineSnapshot(`
    "3 files, 24 lines, 6 symbols, 3 traced calls
    TypeScript: 3 files, 24 lines, 6 symbols
    Other calls: 2 leave the project, 1 could not be traced"
  `);
  expect((await text("map")).replace(/amk-test-\w+/, "shop")).toMatchInlineSnapshot(`
    "# shop: 3 source files, 24 lines, 6 symbols
    Stack: TypeScript 100%
    Depends on: zod

    ## Entry points
    src/cli.ts  command shop

    ## Modules (files, lines, main symbols)
    src/  3, 24  round, Priced, Cart

    ## Most depended on (files that use it)
    src/money.ts:1  round (2)
    src/cart.ts:3  Priced (1)
    src/cart.ts:4  Priced.total (1)
    src/cart.ts:7  Cart (1)
    src/cart.ts:9  Cart.total (1)

    ## Coverage and limits
    Files: 2 not parsed (.json, .md). See "amk coverage".
    75% of 4 calls that may stay in the project are traced.
    The analysis is static: it misses reflection, string lookups and untyped callbacks. Ask "amk uses" before concluding that something is unused."
  `);
});

test("callers keeps the certain apart from the possible, and says when there may be more", async () => {
  const { text } = await commandsOn(SHOP);

  expect(await text("callers", { symbol: "Cart.total" })).toMatchInlineSnapshot(`
    "src/cart.ts:9  method Cart.total: 1 caller
      src/cli.ts:7  checkout
    Possible callers, not confirmed: 2
      src/cli.ts:8  checkout  (through Priced.total)
      src/cli.ts:9  checkout  (same name)
    This is a lower bound: 2 more calls may reach it."
  `);
  expect(await text("callers", { symbol: "round" })).toMatchInlineSnapshot(`
    "src/money.ts:1  function round: 1 caller
      src/cart.ts:10  Cart.total
    Other uses: 1
      src/cli.ts:10  checkout
    This is a lower bound: it is passed as a value in 1 place."
  `);
  expect(await text("callers", { symbol: "checkout" })).toBe("src/cli.ts:6  function checkout: 0 callers");
  expect(await text("callers", { symbol: "total" })).toMatch(
    /Cart\.total: 1 caller[^]*Priced\.total: 1|Priced\.total: 1[^]*Cart\.total: 1/,
  );
  expect(await text("callers", { symbol: "chekout" })).toBe(
    'No symbol "chekout" is indexed. Near matches: checkout',
  );
  expect(await text("callers", { symbol: "src/cli.ts#round" })).toContain("Near matches: src/money.ts#round");
});

test("a long file's outline has names and lines, and --full has the rest", async () => {
  const methods = (count: number) =>
    Array.from(
      { length: count },
      (_, n) => `    def get${n}(self, key: str, default: int = 0): ...\n    def _load${n}(self): ...`,
    );
  const file = (count: number) =>
    ["class Store:", "    size: int", ...methods(count), "def main(): ..."].join("\n");
  const { text } = await commandsOn({ "long.py": file(20), "longer.py": file(100) });

  expect(await text("file", { path: "long.py" })).toMatch(
    /\nclass Store:1 get0:3 _load0:4 .*\nmain:43\n--full adds 1 field, signatures$/,
  );
  expect(await text("file", { path: "longer.py" })).toMatch(
    /get0:3 get1:5 [^]*--full adds 100 private methods/,
  );
  expect(await text("file", { path: "long.py", limit: 40 })).toContain("continue with --offset 40");
  expect(await text("file", { path: "long.py", full: true })).toContain("  4 def _load0(self)");
});

test("find reads the best matches' bodies, and takes a language's name as where to look", async () => {
  const { memory } = await project({
    "a.py": "def parse_date(text):\n    return fromisoformat(text)\n",
    "b.py": "def parse_date(text):\n    return timezone(text)\n\ndef to_python(): ...\n",
    "c.ts": "export function parseDate(text) {}",
  });
  const first = async (words: string) => (await memory.find(words)).items[0];

  expect(await first("parse a date with its timezone")).toMatchObject({ path: "b.py" });
  expect(await first("parse date in TypeScript")).toMatchObject({ path: "c.ts" });
  expect(await first("python parse date")).toMatchObject({ name: "parse_date" });
  expect(await first("to python")).toMatchObject({ name: "to_python" });
});

test("index --check changes nothing, and --calls holds until it is given again", async () => {
  const { run, text, write } = await commandsOn(SHOP);
  await run("index", { calls: "off" });
  expect(await run("index", { check: true })).toMatchObject({ ok: true });

  write({ "src/new.ts": "export const fresh = 1;" });
  expect(await run("index", { check: true })).toMatchObject({
    ok: false,
    text: expect.stringContaining("src/new.ts"),
  });
  expect(await run("index", { check: true })).toMatchObject({ ok: false });

  expect(await text("callers", { symbol: "round" })).toContain("calls are not indexed");
  expect((await run("index", { calls: "on" })).data).toMatchObject({ files: 4, calls: 3 });
  expect((await run("index", { full: true })).data).toMatchObject({ added: { total: 4 }, calls: 3 });
});

test(
  "the map fits its budget, and long answers are paged, in a project of 10,000 symbols",
  { tags: "slow" },
  async () => {
    const file = (n: number) => [
      `services/${["billing", "søk", "認証", "x9Qz_k"][n % 4]}_${n % 60}/handlers${n}.py`,
      [
        `from shared import audit`,
        ...Array.from({ length: 50 }, (_, at) => `def handle_request_${n}_${at}(): audit()`),
      ].join("\n"),
    ];
    const { run } = await commandsOn({
      ...Object.fromEntries(Array.from({ length: 200 }, (_, n) => file(n))),
      "shared.py": "def audit(): ...",
    });

    for (const budget of [300, 700, undefined, 4_000]) {
      const { text } = await run("map", { budget });
      expect(countTokens(text)).toBeLessThanOrEqual(budget ?? 1_500);
      expect(text).toContain("The analysis is static");
    }
    for (const [name, input] of [
      ["find", { words: "handle request" }],
      ["callers", { symbol: "audit", limit: 5_000 }],
    ]) {
      const { data, text } = await run(name, input);
      expect(data.total).toBe(10_000);
      expect(text.length).toBeLessThan(10_000);
      expect(text).toMatch(/… .*--offset/);
    }
  },
);

test("amk graph --json on one package of a monorepo has the promised form", async () => {
  const { root } = scratchRepository({
    "api/app.py": source(`
      class Server: ...
      Server()`),
    "web/app.js": "function elsewhere() {}",
  });
  const { stdout } = await runAmk(root, ["graph", "--root", "api", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    symbols: [{ name: "Server", kind: "class", path: "app.py", line: 1 }],
    calls: [{ path: "app.py", line: 2, to: { name: "Server", path: "app.py", line: 1 }, via: "scope" }],
  });
});

test("the engine refuses what it cannot answer with a code and a hint", async () => {
  const { memory, path } = await project(SHOP);
  const refusal = (code: string) => ({ code, hint: expect.any(String) });

  await expect(memory.def(" ")).rejects.toMatchObject(refusal("invalid_input"));
  await expect(memory.find("cart", { limit: -1 })).rejects.toMatchObject(refusal("invalid_input"));
  await expect(memory.file("../outside.ts")).rejects.toMatchObject(refusal("outside_root"));
  await expect(memory.file("README.md")).rejects.toThrow("not in a language that amk parses");
  await expect(open(path("nowhere"))).rejects.toMatchObject({ name: "AmkError" });
  expect((await memory.find(`"; DROP TABLE symbols; -- % _ *`)).total).toBe(0);

  await memory.close();
  await expect(memory.stats()).rejects.toMatchObject(refusal("engine_closed"));
});

test("a package's name picks out its symbol, and the uses of an ambiguous name say which one they mean", async () => {
  const { text } = await commandsOn({
    "go.mod": "module shop\n",
    "model/feed.go": "package model\n\ntype Feed struct{}\n\nvar stored Feed\n",
    "client/model.go": "package client\n\ntype Feed struct{}\ntype Page struct{}\n\nvar sent Feed\n",
  });
  const ofPackage = await text("callers", { symbol: "model.Feed" });
  expect(ofPackage).toContain("model/feed.go:5  stored");
  expect(ofPackage).not.toContain("client/");
  expect(await text("callers", { symbol: "model.Page" })).toContain("client/model.go:4");

  const ofBoth = await text("callers", { symbol: "Feed" });
  expect(ofBoth).toContain("model/feed.go:5  stored  (of model/feed.go:3)");
  expect(ofBoth).toContain("client/model.go:6  sent  (of client/model.go:3)");
});
