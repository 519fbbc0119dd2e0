import { openCodebaseMemory } from "@amk/codebase-memory";
import { openDurableMemory } from "@amk/durable-memory";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { noteFile, project } from "./project.js";

const REFUND = `def refund(order, days=90):
    if order.age > days:
        log('late')
        return False
    return pay(order, 'https://pay.example/v1')
`;
const OTHER = "\n\ndef other():\n    return 1\n";
const CLASS = "export class Cart {\n  total(items) {\n    return sum(items, 'net') * 2;\n  }\n}\n";

describe("a symbol anchor", () => {
  test("is stale after a change of meaning, and after nothing else", async () => {
    const edits = {
      reformatted: [
        REFUND.replaceAll("'", '"').replace("(order, days=90)", "(\n    order,\n    days=90,\n)"),
        "current",
      ],
      commented: [REFUND.replace("    if", "    # Why\n    if"), "current"],
      crlf: [REFUND.replaceAll("\n", "\r\n"), "current"],
      neighbour: [`import os\n\n${REFUND}${OTHER.replace("1", "2")}`, "current"],
      literal: [REFUND.replace("90", "91"), "changed"],
      url: [REFUND.replace("v1", "v2"), "changed"],
      operator: [REFUND.replace(">", ">="), "changed"],
      indentation: [REFUND.replace("        return False", "    return False"), "changed"],
    };
    const each = (text: (edit: string[]) => string) =>
      Object.fromEntries(Object.entries(edits).map(([name, edit]) => [`${name}.py`, text(edit)]));
    const { add, write, notes } = await project(
      each(() => REFUND + OTHER),
      { graph: true },
    );
    const { id } = await add("Refunds", { anchors: Object.keys(edits).map((name) => `${name}.py#refund`) });

    write(each(([text = ""]) => text));
    const { code } = await notes.show(id);
    expect(
      Object.fromEntries(code.map(({ anchor, state }) => [anchor.replace("#refund", ""), state])),
    ).toEqual(each(([, state = ""]) => state));
  });

  test("that is given as a line which assigns a field is the method", async () => {
    const { add, notes } = await project(
      {
        "a.rb": "class A\n  def fill\n    @size = 1\n  end\nend\n",
        "b.py": "class B:\n  def fill(self):\n    self.size = 1\n",
      },
      { graph: true },
    );
    const { code } = await notes.show((await add("Size", { anchors: ["a.rb:3", "b.py:3"] })).id);
    expect(code.map(({ anchor }) => anchor)).toEqual(["a.rb#A.fill", "b.py#B.fill"]);
  });

  test("is found after a move or a rename, and follows when confirmed", async () => {
    const { add, write, remove, notes, errors } = await project(
      { "a.py": REFUND, "cart.ts": CLASS, "old.txt": "x", "b.py": OTHER },
      { graph: true },
    );
    const { id, version } = await add("Money", { anchors: ["refund", "cart.ts:3", "old.txt"] });
    const lost = await add("Other", { anchors: ["b.py#other"] });

    write({ "pay/b.py": REFUND, "cart.ts": CLASS.replace("total", "net"), "new.txt": "x", "b.py": "" });
    for (const path of ["a.py", "old.txt"]) remove(path);
    expect((await notes.check()).items).toMatchObject([
      {
        rule: "anchor-moved",
        line: 9,
        message: expect.stringContaining("pay/b.py#refund"),
        fix: `amk notes confirm ${id} --follow`,
      },
      {
        rule: "anchor-moved",
        line: 10,
        message: expect.stringContaining("cart.ts#Cart.total is now cart.ts#Cart.net"),
      },
      { rule: "anchor-moved", line: 11, message: expect.stringContaining("new.txt") },
      { rule: "anchor-gone", id: lost.id },
    ]);

    await expect(notes.confirm([id])).rejects.toMatchObject({ hint: expect.stringContaining("--follow") });
    await notes.confirm("all", { follow: true });
    expect(await notes.show(id)).toMatchObject({
      version,
      anchors: ["pay/b.py#refund", "cart.ts#Cart.net", "new.txt"],
    });
    expect(await errors()).toEqual(["anchor-gone"]);
  });

  test("holds before a commit, after a squash and in a shallow clone", async () => {
    const { add, write, notes, errors, git, commit, root } = await project(
      { "a.py": REFUND },
      { graph: true, git: true },
    );
    const { id } = await add("Refunds", { anchors: ["a.py#refund"] });
    commit();
    write({ "a.py": REFUND.replace("90", "30") });
    expect(await errors()).toEqual(["anchor-changed"]);
    await notes.confirm([id]);
    expect(await errors()).toEqual([]);
    commit();
    git("reset", "--soft", "HEAD~2");
    commit();
    expect(git("status", "--porcelain")).toBe("");

    const clone = scratchFolder();
    clone.git("clone", "--quiet", "--depth=1", `file://${root}`, ".");
    const code = await openCodebaseMemory({ root: clone.root });
    const cloned = await openDurableMemory({ root: clone.root, codeGraph: code.codeGraph });
    expect(await cloned.check()).toMatchObject({ ok: true, anchors: 1 });
    await code.close();
    // A check that could not run is not a pass.
    expect((await (await openDurableMemory({ root: clone.root })).check()).items).toMatchObject([
      { rule: "not-checked", severity: "error" },
    ]);
  });

  test("must name one symbol that exists, unless the graph cannot read the file", async () => {
    const files = { "a.py": `${REFUND}# nothing\n`, "b.py": REFUND, "q.unknown": "proc tally" };
    const { add, warnings } = await project(files, { graph: true });
    await expect(add("A", { anchors: ["refund"] })).rejects.toMatchObject({
      hint: "Choose one: a.py#refund, b.py#refund",
    });
    await expect(add("A", { anchors: ["a.py#nothing"] })).rejects.toThrow("a.py defines no nothing");
    expect((await add("A", { anchors: ["q.unknown#tally"] })).freshness).toBe("current");
    expect(warnings).toEqual([expect.stringContaining("whole file")]);
  });

  test("falls back to its file without a code graph, and says so", async () => {
    const { add, write, errors, warnings } = await project({ "a.py": REFUND });
    await add("Refunds", { anchors: ["a.py#refund"] });
    expect(warnings[0]).toContain("@amk/codebase-memory is not installed");
    write({ "a.py": REFUND + OTHER });
    expect(await errors()).toEqual(["anchor-changed"]);
  });

  test("that was stamped for a method alone is not changed by a field of the same name", async () => {
    const code = (fields: string, result = "1") =>
      `struct Cart { ${fields} }\nimpl Cart { fn total(&self) -> u8 { ${result} } }\n`;
    const { add, write, notes } = await project(
      { "a.rs": code(""), "b.rs": code(""), "c.rs": code("total: u8") },
      { graph: true },
    );
    const { id } = await add("Totals", { anchors: ["a", "b", "c"].map((name) => `${name}.rs#Cart.total`) });

    write({ "a.rs": code("total: u8"), "b.rs": code("total: u8", "2"), "c.rs": code("total: u16") });
    expect((await notes.show(id)).code.map(({ state }) => state)).toEqual(["current", "changed", "changed"]);
  });

  test("is not judged by a stamp of another version", async () => {
    const { errors } = await project(
      { "a.py": REFUND, ...noteFile("a", "anchors: a.py#refund\nstamps:\n  a.py#refund: 0:12ab") },
      { graph: true },
    );
    expect(await errors()).toEqual(["not-checked"]);
  });
});

describe("a file or glob anchor", () => {
  test("ignores reformatting too", async () => {
    const { add, write, errors } = await project(
      { "src/cart.ts": CLASS, "src/a.txt": "a\n" },
      { graph: true },
    );
    await add("Carts", { anchors: ["src/cart.ts", "src"] });
    write({
      "src/cart.ts": `// Carts\n${CLASS.replaceAll("'", '"').replaceAll(";", "")}`,
      "src/a.txt": "a\r\n",
    });
    expect(await errors()).toEqual([]);
    write({ "src/cart.ts": `${CLASS}start();\n` });
    expect(await errors()).toEqual(["anchor-changed", "anchor-changed"]);
  });

  test("notices a new file, while applies-to notices only that none is left", async () => {
    const { add, write, remove, errors } = await project({ "app/[id]/(x)/a.css": "a", "lib/a.css": "a" });
    await add("Styles", { anchors: ["app/[id]/(x)/*.css"], appliesTo: ["lib/"] });
    write({ "lib/a.css": "b", "lib/b.css": "b", "app/i/x/a.css": "c" });
    expect(await errors()).toEqual([]);
    write({ "app/[id]/(x)/b.css": "b" });
    remove("lib");
    expect(await errors()).toEqual(["anchor-gone", "anchor-changed"]);
  });

  test("starts at the working folder, and leaves amk's own files and secrets out", async () => {
    const { add, path, notes, errors } = await project({ "src/a.txt": "a", "b.txt": "b", ".env": "A=1" });
    const saved = await add("All", {
      kind: "convention",
      anchors: ["a.txt", "../b.txt", "b.txt", "*.txt"],
      cwd: path("src"),
    });
    expect(saved.code.map(({ anchor }) => anchor)).toEqual(["src/a.txt", "b.txt", "src/*.txt"]);
    await add("Everything", { kind: "convention", anchors: ["**"] });
    await notes.compile();
    expect(await errors()).toEqual([]);
    await expect(add("Env", { anchors: [".env"] })).rejects.toThrow("secrets");
  });
});

test("a dead end that arrives with a change to its own symbol must say whether that settled it", async () => {
  const { add, write, notes, errors, commit } = await project(
    { "a.py": REFUND + OTHER },
    { graph: true, git: true },
  );
  write({ "a.py": REFUND.replace("90", "30") + OTHER });
  const deadEnd = (title: string, symbol: string) =>
    add(title, { kind: "dead-end", evidence: ["a log"], anchors: [`a.py#${symbol}`] });
  const [fixed, holding] = [
    await deadEnd("Fixed", "refund"),
    await deadEnd("Holding", "refund"),
    await deadEnd("Beside", "other"),
  ];
  commit();

  expect((await notes.check()).skipped).toHaveLength(1);
  expect(await errors({ since: "HEAD" })).toEqual([]);
  expect((await notes.check({ since: "HEAD~1" })).items.map(({ id }) => id)).toEqual([fixed.id, holding.id]);
  await notes.confirm([fixed.id], { resolvedBy: "PR 7" });
  await notes.confirm([holding.id], { stillHolds: true, because: "Only the limit changed." });
  expect(await errors({ since: "HEAD~1" })).toEqual([]);
  expect(await errors({ since: "--no-such-revision" })).toEqual(["not-checked"]);
});

test("a symbol that names itself is followed through a rename, unless more has changed", async () => {
  const files = (name: string, step = 1) => ({
    "a.js": `export function ${name}(n) { return n.visit() + ${name}(n - 1); }\n`,
    "b.py": `class Tree:\n    def ${name}(self, n):\n        return self.${name}(n - 1)\n`,
    "c.go": `package c\ntype ${name} struct { next *${name} }\n`,
    "d.js": `export const ${name} = (n) => ${name}(n - ${step});\n`,
    [`lib/${name}.js`]: `export function ${name}(n) { return 2 * ${name}(n - 1); }\n`,
  });
  const { add, notes, write, remove } = await project(files("walk"), { graph: true });
  const anchors = ["a.js#walk", "b.py#Tree.walk", "c.go#walk", "d.js#walk", "lib/walk.js#walk"];
  const { id } = await add("Recursion", { anchors });
  remove("lib/walk.js");
  write(files("visit", 2));
  expect((await notes.show(id)).code.map(({ state, movedTo }) => movedTo?.join() ?? state)).toEqual([
    "a.js#visit",
    "b.py#Tree.visit",
    "c.go#visit",
    "gone",
    "lib/visit.js#visit",
  ]);
});

test("a field that is gone is not taken for another of the same type", async () => {
  const before = {
    "a.prisma": "model Link {\n  text String?\n  url String?\n}\nmodel User {\n  text String?\n}\n",
    "b.ts": "export interface Old {\n  size: number;\n}\nexport enum Mode {\n  Card = 7,\n}\n",
  };
  const { add, notes, write } = await project(before, { graph: true });
  const { id } = await add("Fields", { anchors: ["a.prisma#Link.text", "b.ts#Old.size", "b.ts#Mode.Card"] });
  write({
    "a.prisma": before["a.prisma"].replace("  text String?\n", ""),
    "b.ts": before["b.ts"].replace("Old", "New").replace("Card", "Tile"),
  });
  expect((await notes.show(id)).code.map(({ state, movedTo }) => movedTo?.join() ?? state)).toEqual([
    "gone",
    "b.ts#New.size",
    "b.ts#Mode.Tile",
  ]);
});
