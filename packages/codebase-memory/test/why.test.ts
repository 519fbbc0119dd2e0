import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { history, importHistory } from "./support/history.js";
import { open } from "./support/project.js";

const body = (rate: number) =>
  `  const gross = items.reduce((sum, item) => sum + item.price * item.count, 0);\n  return gross * ${rate};\n`;
const fn = (name: string, rate: number) => `export function ${name}(items) {\n${body(rate)}}\n`;
const other = (value: number) => `export function other() {\n  return ${value};\n}\n`;
const subjects = ({ items }) => items.map(({ subject }) => subject);

const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const ODD = "src/ü [a]*.ts";
const SHOP = [
  ["Add the cart", { "src/cart.ts": fn("sum", 1) + other(1), "app.yml": "a: 1\nport: 80\n" }],
  [
    `Add tax\n\nThe law says so, fixes #12. Token ${TOKEN}\n\nSigned-off-by: A <a@example.com>`,
    { "src/cart.ts": fn("sum", 2) + other(1) },
  ],
  ["Change a neighbour", { "src/cart.ts": fn("sum", 2) + other(2), "app.yml": "a: 1\nport: 81\n" }],
  [
    "Reformat",
    {
      "src/cart.ts":
        `// Sums.\n${fn("sum", 2).replaceAll("  ", "\t").replaceAll(";", "")}${other(2)}`.replaceAll(
          "\n",
          "\r\n",
        ),
    },
  ],
  ["Rename it", { "src/cart.ts": fn("total", 2) + other(2), "app.yml": "a: 2\nport: 81\n" }],
  ["SHOP-7: try a higher rate", { "src/cart.ts": fn("total", 3) + other(2) }],
  ["That broke refunds", { "src/cart.ts": fn("total", 2) + other(2) }],
  ["Move it", { "src/cart.ts": other(2), "src/money.ts": fn("total", 2) }],
  ["Rename the file", { "src/money.ts": null, [ODD]: fn("total", 2) }],
  ["Raise the rate", { [ODD]: fn("total", 4) }],
  ["Drop the other", { "src/cart.ts": null }],
];
const TOTAL = [
  "Raise the rate",
  "That broke refunds",
  "SHOP-7: try a higher rate",
  "Add tax",
  "Add the cart",
];

test("why follows a symbol through renames and moves, and skips layout and neighbours", async () => {
  const shop = history(SHOP);
  for (const setting of ["log.follow", "log.showSignature", "diff.relative", "color.ui", "log.decorate"])
    shop.git("config", setting, setting === "color.ui" ? "always" : "true");
  shop.git("config", "log.showRoot", "false");
  shop.git("config", "i18n.logOutputEncoding", "UTF-16");
  const memory = await open(shop.root);

  const found = await memory.why("total");
  expect(subjects(found)).toEqual(TOTAL);
  expect(found).toMatchObject({ total: 5, lowerBound: false, history: "complete", limits: [] });
  expect(found.moves.map(({ change, was }) => `${change} ${was.path}#${was.qualifiedName}`)).toEqual([
    "moved src/money.ts#total",
    "moved src/cart.ts#total",
    "renamed src/cart.ts#sum",
  ]);
  const [, revert, deadEnd, tax] = found.items;
  expect(revert.reverts).toBe(deadEnd.commit);
  expect(deadEnd).toMatchObject({ revertedBy: revert.commit, references: ["SHOP-7"] });
  expect(tax).toMatchObject({ body: "The law says so, fixes #12. Token [REDACTED]", references: ["#12"] });

  expect(subjects(await memory.why(`${ODD}:2`))).toEqual(TOTAL);
  expect(await memory.why("total", { limit: 1, offset: 1 })).toMatchObject({
    items: [{ commit: revert.commit }],
    lowerBound: true,
  });
  expect(subjects(await memory.why(ODD))).toEqual(["Raise the rate", "Move it"]);
  expect(subjects(await memory.why("app.yml:2"))).toEqual(["Change a neighbour", "Add the cart"]);
  await expect(memory.why("app.yml:9")).rejects.toThrow("has no line 9");

  expect(subjects(await memory.why("other"))).toEqual([
    "Drop the other",
    "Change a neighbour",
    "Add the cart",
  ]);
  expect((await memory.why("sum")).gone).toEqual({ became: { path: "src/cart.ts", qualifiedName: "total" } });
  expect((await memory.why("src/money.ts")).gone).toEqual({ became: { path: ODD } });
  expect(await memory.why("totl")).toMatchObject({ target: null, suggestions: ["total"] });

  shop.remove(ODD);
  shop.write({ "src/new.ts": fn("grandTotal", 5) });
  const edited = await memory.why("grandTotal");
  expect(subjects(edited)).toEqual(TOTAL);
  expect(edited.uncommitted).toEqual({ change: "modified", was: { path: ODD, qualifiedName: "total" } });
  expect(await memory.why("total")).toMatchObject({ uncommitted: { change: "removed" }, total: 5 });

  shop.git("reset", "--quiet", "--hard", "HEAD~2");
  shop.remove("src/new.ts");
  expect(subjects(await memory.why("total"))).toEqual(TOTAL.slice(1));
  expect(subjects(await (await open(shop.path("src"))).why("total"))).toEqual(TOTAL.slice(1));
});

test("why reads both sides of a merge, and lists a merge only for code of its own", async () => {
  const text = (a: number, b: number) => ({ "a.py": `def f():\n    a = ${a}\n    keep()\n    b = ${b}\n` });
  const { root } = history([
    ["Start", text(1, 1)],
    ["Left", text(2, 1)],
    ["Right", text(1, 2), [1]],
    ["Clean merge", text(2, 2), [2, 3]],
    ["Try", text(3, 2)],
    ["Undo", text(2, 2)],
    ["Merge of nothing", {}, [4, 6]],
    ["Another start", text(2, 2), []],
    ["Join", {}, [7, 8]],
    ["Side", text(4, 2)],
    ["Main", text(5, 2), [9]],
    ["Conflict", text(6, 2), [11, 10]],
  ]);
  const found = await (await open(root)).why("f");
  expect(subjects(found)).toEqual(["Conflict", "Main", "Side", "Undo", "Try", "Right", "Left", "Start"]);
});

test("why sees a change at a symbol's edge, and tells copies and overloads apart", async () => {
  const python = (above: string, last: string, copy = "") => ({
    "a.py": `class A:\n${above}    def f(self):\n        one()\n${last}\nclass B:\n    x = 1\n${copy}`,
  });
  const java = (a: string, b: number) => ({
    "C.java": `class C {\n${a}  int g(String s) { return ${b}; }\n}\n`,
  });
  const { root } = history([
    ["Start", { ...python("    @cached\n", "\n        two()\n"), ...java("", 1) }],
    ["Drop the last line", python("    @cached\n", "")],
    ["Drop the decorator", python("", "")],
    [
      "Copy",
      {
        ...python("", "", "    def f(self):\n        one()\n"),
        ...java("  int g(int n) { return n; }\n", 1),
      },
    ],
    ["Edit one overload", java("  int g(int n) { return n; }\n", 2)],
  ]);
  const memory = await open(root);
  expect(subjects(await memory.why("A.f"))).toEqual(["Drop the decorator", "Drop the last line", "Start"]);
  expect(subjects(await memory.why("B.f"))).toEqual(["Copy"]);
  expect(subjects(await memory.why("C.java:2"))).toEqual(["Copy"]);
  expect(subjects(await memory.why("C.java:3"))).toEqual(["Edit one overload", "Start"]);
});

test("why follows a file into another language, and a symbol through its removal and return", async () => {
  const shop = history([
    ["Start", { "a.js": fn("sum", 1) + other(1), "app.yml": "old_key: 1\nport: 80\n" }],
    ["Comment", { "a.js": fn("sum", 1).replace("return", "/* net */ return") + other(1) }],
    [
      "Use TypeScript",
      { "a.js": null, "a.ts": fn("sum", 1).replace("return", "/* net */ return") + other(1) },
    ],
    ["Drop", { "a.ts": fn("sum", 1), "app.yml": "port: 80\n" }],
  ]);
  const memory = await open(shop.root);
  expect(subjects(await memory.why("old_key"))).toEqual(["Drop", "Start"]);
  shop.git("revert", "--no-edit", "HEAD");
  expect(subjects(await memory.why("sum"))).toEqual(["Start"]);
  expect(subjects(await memory.why("other"))).toEqual(['Revert "Drop"', "Drop", "Start"]);
});

test("why answers plainly without git or commits, and in shallow and partial clones", async () => {
  const bare = scratchFolder({ "a.ts": other(1) });
  const memory = await open(bare.root);
  expect(await memory.why("other")).toMatchObject({ history: "no-git", total: 0, target: { path: "a.ts" } });
  bare.git("init", "--quiet");
  expect(await memory.why("gone")).toMatchObject({ history: "no-commits", target: null });

  const [origin, clones] = [history(SHOP), scratchFolder()];
  origin.git("config", "uploadpack.allowFilter", "true");
  const env = { ...process.env, GIT_NO_LAZY_FETCH: "0" };
  const clone = (name: string, option: string) => {
    execFileSync("git", ["clone", "--quiet", option, `file://${origin.root}`, clones.path(name)], { env });
    return open(clones.path(name));
  };
  const shallow = await (await clone("shallow", "--depth=3")).why("total");
  expect(subjects(shallow)).toEqual(["Raise the rate"]);
  expect(shallow).toMatchObject({ history: "shallow", limits: [expect.stringContaining("--unshallow")] });

  const partial = await clone("partial", "--filter=blob:none");
  const objects = () => clones.git("-C", "partial", "count-objects", "-v");
  const before = objects();
  for (const name of ["total", "other"])
    expect((await partial.why(name)).limits).toEqual([expect.stringContaining("partial clone")]);
  expect(objects()).toBe(before);
});

test("the command shows the notes and facts that rest on a symbol", async () => {
  const { root } = history(SHOP.slice(0, 7));
  await runAmk(root, [
    "notes",
    "add",
    "--kind",
    "decision",
    "--title",
    "Tax is rounded last",
    "--anchor",
    "src/cart.ts#total",
  ]);
  await runAmk(root, [
    "notes",
    "add",
    "--kind",
    "decision",
    "--title",
    "The other is a stub",
    "--anchor",
    "src/cart.ts#other",
  ]);
  await runAmk(root, ["remember", "`total` in src/cart.ts must match the invoice"]);
  const { stdout } = await runAmk(root, ["why", "total"]);
  expect(stdout).toMatch(/"SHOP-7: try a higher rate" {2}\[dead end: reverted by \w{8}\]/);
  const [, memories] = stdout.split("Resting on it:");
  expect(memories).toContain('decision "Tax is rounded last"');
  expect(memories).toContain("must match the invoice");
  expect(stdout).not.toMatch(/stub|ghp_/);
});

test(
  "why reads a history of 100,000 commits, and reports progress",
  { tags: "slow", timeout: 180_000 },
  async () => {
    const folder = scratchFolder();
    const filler = Array.from({ length: 100_000 }, (_, at) => [
      `Commit ${at}`,
      { [`data/${at % 20}.txt`]: `${at}` },
    ]);
    importHistory(folder, [SHOP[0], ...filler, SHOP[1]]);
    const steps = new Set();
    const memory = await open(folder.root, { onProgress: ({ step }) => steps.add(step) });
    expect(subjects(await memory.why("sum"))).toEqual(["Add tax", "Add the cart"]);
    expect(steps).toContain("Seconds spent on history");
  },
);

const many = (write: (at: number) => string) => Array.from({ length: 80 }, (_, at) => write(at)).join("\n");
const LONG_FILES = {
  "cart.py": (rate: number, mark: string, rest: number) =>
    `class Other:\n    def total(self):\n        return ${rest}\n\nclass Cart(\n    Base,\n):\n` +
    many((at) => `    def f${at}(self):\n        return ${rest}\n`) +
    `\n    @${mark}\n\n    def total(self):\n        gross = 1\n\n# A comment in the margin.\n        return gross * ${rate}\n\nx = 1\n`,
  "Cart.java": (rate: number, mark: string, rest: number) =>
    `class Cart\n{\n` +
    many((at) => `  int f${at}() {\n    return ${rest};\n  }\n`) +
    `\n  @${mark}\n\n  int total() {\n    int gross = 1;\n\n    return gross * ${rate};\n\n  }\n\n  int last;\n}\n`,
};

test.each(Object.entries(LONG_FILES))("why reads a method of a long %s in full", async (path, text) => {
  const { root } = history([
    ["Add it", { [path]: text(1, "Slow", 1) }],
    ["Change its last line", { [path]: text(2, "Slow", 1) }],
    ["Change the rest", { [path]: text(2, "Slow", 2) }],
    ["Change its decorator", { [path]: text(2, "Quick", 2) }],
    ["Space it out", { [path]: text(2, "Quick", 3).replace("gross = 1", "gross  =  1") }],
  ]);
  const found = await (await open(root)).why("Cart.total");
  expect(subjects(found)).toEqual(["Change its decorator", "Change its last line", "Add it"]);
});

test.each([
  ["cart.py", "'''", "'''", (name: string, value: number) => `def ${name}():\n    return ${value}\n`],
  ["cart.js", "/*", "*/", (name: string, value: number) => `function ${name}() {\n  return ${value};\n}\n`],
])("why does not take commented-out code in a long %s for the symbol", async (path, start, end, define) => {
  const rest = many((at) => define(`f${at}`, 0));
  const code = (rate: number) => ["before", "total", "after"].map((name) => define(name, rate)).join("\n");
  const { root } = history([
    ["Draft it", { [path]: `${rest}\n${start}\n${code(1)}${end}\n` }],
    ["Add it", { [path]: `${rest}\n${code(2)}` }],
    ["Change it", { [path]: `${rest}\n${code(3)}` }],
  ]);
  expect(subjects(await (await open(root)).why("total"))).toEqual(["Change it", "Add it"]);
});
