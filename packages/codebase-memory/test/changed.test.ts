import { existsSync, utimesSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { commandsOn } from "./support/commands.js";
import { open, project, repository, source, sources } from "./support/project.js";

const SHOP = sources({
  "money.py": `
    def tidy(amount):
        return round(amount)

    def legacy():
        return 1

    class Purse:
        limit = 3
        def add(self, coin):
            return tidy(coin)
        def empty(self):
            return 0
    `,
  "pay.py": `
    from money import Purse, legacy
    def pay():
        Purse().add(1)
    def refund():
        legacy()
    `,
  "tests/test_pay.py": `
    from pay import pay
    def test_pay(): pay()`,
  "tests/test_empty.py": `
    from money import Purse
    def test_empty(): Purse().empty()`,
  "README.md": "# Shop\n",
});

const summary = ({ items }) =>
  items.map(({ change, path, qualifiedName }) => `${change} ${path}#${qualifiedName}`);

test("changed names the innermost symbols that differ, with their callers and the tests to run", async () => {
  const { text, write, memory } = await commandsOn(SHOP, repository);
  expect(await text("changed")).toMatch(/^Nothing differs from \w{10}\.$/);

  write({
    "money.py": SHOP["money.py"]
      .replace("add(self, coin)", "add(self, coin, note=None)")
      .replace(/def legacy.*\n.*\n/, ""),
    "tax.py": "def tax(): return 2\n",
    "README.md": "# The shop\n",
  });
  expect((await text("changed")).replace(/against \w+/, "against HEAD")).toMatchInlineSnapshot(`
    "Tests to run: 1 file
      python -m pytest tests/test_pay.py
      Cannot tell which tests, if any, reach tax.py
    May still use legacy, which was removed:
      pay.py:1  from money import Purse, legacy
      pay.py:5  legacy()
    3 symbols in 3 changed files, against HEAD
      money.py:4  removed function legacy
      money.py:7  modified method Purse.add  (was def add(self, coin))
      tax.py:1  added function tax
      README.md  modified
    Impact: 2 dependents in 1 file
      pay.py:3  pay  (calls Purse.add)
      pay.py:5  refund  (may call legacy)"
  `);
  expect((await memory.changed()).items.find(({ name }) => name === "add")).toMatchObject({
    callers: { items: [{ from: "pay" }] },
    tests: { items: [{ path: "tests/test_pay.py", symbols: ["test_pay"] }] },
  });
});

test("layout, comments, line endings and a mere touch change no symbol", async () => {
  const { memory, write, path } = await repository(SHOP);
  write({
    "money.py": `# Sums.\n${SHOP["money.py"].replace("tidy(coin)", "tidy(\n  coin,\n)")}`,
    "pay.py": SHOP["pay.py"].replaceAll("\n", "\r\n"),
  });
  utimesSync(path("README.md"), 1, 1);
  expect(await memory.changed()).toMatchObject({
    total: 0,
    files: { items: [{ path: "money.py", topLevel: false }] },
    impact: { total: 0, tests: { total: 0 } },
  });
});

test("renames, moves, removed files, top levels and edited tests are each told apart", async () => {
  const { memory, write, remove, git } = await repository({
    ...SHOP,
    "old.ts": "export const a = 1;",
    "user.ts": 'import "./old";',
  });
  write({
    "money.py": source(`
      import logging
      def neaten(amount):
          return round(amount)
      ${""}`).concat(SHOP["money.py"].slice(SHOP["money.py"].indexOf("class"))),
    "attic.py": "def legacy():\n    return 1\n",
    "tests/test_empty.py": `${SHOP["tests/test_empty.py"]} or 1`,
  });
  remove("old.ts");
  git("mv", "tests/test_pay.py", "tests/test_payment.py");

  const found = await memory.changed();
  expect(summary(found)).toEqual([
    "moved attic.py#legacy",
    "renamed money.py#neaten",
    "removed old.ts#a",
    "modified tests/test_empty.py#test_empty",
  ]);
  expect(found.files.items).toContainEqual({ path: "money.py", status: "modified", topLevel: true });
  expect(found.files.items).toContainEqual(
    expect.objectContaining({ status: "renamed", was: "tests/test_pay.py" }),
  );
  expect(found.impact.items).toContainEqual(expect.objectContaining({ path: "user.ts", on: "old.ts" }));
  expect(found.impact.tests.items.map(({ distance }) => distance)).toEqual([0, 0]);
});

test("a file that moves away from what it imports is itself affected", async () => {
  const { memory, git } = await repository({
    "src/a.ts": "export const a = 1;",
    "src/b.ts": 'import "./a";',
  });
  git("mv", "src/b.ts", "b.ts");
  expect((await memory.changed()).impact.items).toMatchObject([{ path: "b.ts", line: 1, certain: false }]);
});

test("--base compares with where the branch left it, from a root inside the repository too", async () => {
  const { memory, write, git, commit, path } = await repository({ "api/a.py": "def a(): ...\n" });
  git("switch", "--quiet", "--create", "feature");
  write({ "api/b.py": "def b(): ...\n", "c.py": "def c(): ...\n" });
  commit();
  git("switch", "--quiet", "main");
  write({ "api/later.py": "def later(): ...\n" });
  commit();
  git("switch", "--quiet", "feature");

  expect(summary(await memory.changed({ base: "main" }))).toEqual(["added api/b.py#b", "added c.py#c"]);
  expect(summary(await (await open(path("api"))).changed({ base: "main" }))).toEqual(["added b.py#b"]);
});

test("odd names and encodings survive, and hidden files stay hidden", async () => {
  const names = ["søk 認証.py", "-dash.py", ...(process.platform === "win32" ? [] : ['quo"te\n\t.py'])];
  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
  const all = (value: number) => ({
    ...Object.fromEntries(names.map((name) => [name, `def f(): return ${value}\n`])),
    "wide.py": utf16(`def same(): ...\ndef f(): return ${value}\n`),
    "private/key.py": `def f(): return ${value}\n`,
    ".env": `KEY=${value}`,
  });
  const { memory, write } = await repository({ ...all(1), ".agentignore": "private/\n" });
  write(all(2));

  const found = await memory.changed();
  expect(summary(found)).toEqual([...names, "wide.py"].sort().map((name) => `modified ${name}#f`));
  expect(found.files.total).toBe(names.length + 1);
});

test("a file that is moved out of a hidden folder is new, and shows nothing of what it was", async () => {
  const kept = "def kept(first, second):\n    return first + second + 1234567890\n";
  const { memory, write, git } = await repository({
    ".agentignore": "private/\n",
    "private/plan.py": `${kept}private_one = 1\n`,
  });
  git("mv", "private/plan.py", "open.py");
  write({ "open.py": kept });

  const found = await memory.changed();
  expect(summary(found)).toEqual(["added open.py#kept"]);
  expect(JSON.stringify(found)).not.toContain("private");
});

test(
  "an unknown revision, no commits, a shallow clone and no repository each get a clear answer",
  { tags: "slow" },
  async () => {
    const origin = await repository(SHOP);
    origin.commit();
    for (const base of ["nope", "--output=x", "main..HEAD", "HEAD:pay.py", "^HEAD"])
      await expect(origin.memory.changed({ base })).rejects.toMatchObject({
        code: "unknown_revision",
        kind: "usage",
      });

    const clone = scratchFolder();
    clone.git("clone", "--quiet", "--depth=1", pathToFileURL(origin.root).href, ".");
    const shallow = await open(clone.root);
    expect((await shallow.changed()).total).toBe(0);
    await expect(shallow.changed({ base: "HEAD~1" })).rejects.toMatchObject({
      code: "shallow_clone",
      hint: expect.stringContaining("--unshallow"),
    });

    const { memory, git, text } = await commandsOn({ "a.py": "def a(): ...\n" });
    await expect(memory.changed()).rejects.toMatchObject({ code: "not_a_repository" });
    git("init", "--quiet");
    expect(await text("changed")).toMatch(/there are no commits yet[^]*added function a/);
    await expect(memory.changed({ base: "main" })).rejects.toMatchObject({ code: "no_commits" });
  },
);

test("a filter in the repository's settings is not run", async () => {
  const { memory, git, write, path } = await repository({ ...SHOP, ".gitattributes": "*.py filter=mark\n" });
  git("mv", "pay.py", "paying.py");
  git("config", "filter.mark.clean", "touch marked; cat");
  git("config", "filter.mark.required", "true");
  write({ "paying.py": `${SHOP["pay.py"]}def more(): ...\n` });

  expect(summary(await memory.changed())).toEqual(["added paying.py#more"]);
  expect(existsSync(path("marked"))).toBe(false);
});

test("a folder of several repositories is one project, each with its own ignore rules and history", async () => {
  const app = {
    "app/util.py": "def helper(): ...\n",
    "app/main.py": "from app.util import helper\ndef run(): helper()\n",
  };
  const inside = (folder: string, files) =>
    Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]);
  const { memory, git, write } = await project(
    Object.fromEntries([
      ...inside("api", { ...app, ".gitignore": "scratch.py", "scratch.py": "x = 1" }),
      ...inside("web", app),
    ]),
  );
  for (const folder of ["api", "web"]) {
    git("init", "--quiet", `--initial-branch=${folder}`, folder);
    git("-C", folder, "add", "--all");
    git("-C", folder, "commit", "--quiet", "--message", "start");
  }
  write({ "api/app/util.py": "def helper(): return 1\n", "web/new.py": "def fresh(): ...\n" });

  expect((await memory.map()).text).toMatch(/5 source files[^]*Repositories: api, web/);
  const found = await memory.changed();
  expect(summary(found)).toEqual(["modified api/app/util.py#helper", "added web/new.py#fresh"]);
  expect(found.impact.items).toMatchObject([{ path: "api/app/main.py", from: "run" }]);
  expect(await memory.changed({ base: "api" })).toMatchObject({
    total: 1,
    limits: [expect.stringMatching(/^web is left out/)],
  });
});

test("a submodule is compared with the commit that the outer repository recorded", async () => {
  const { memory, git, write, commit } = await repository({ "a.py": "def a(): ...\n" });
  const commitInside = (files) => {
    write(files);
    git("-C", "lib", "add", "--all");
    git("-C", "lib", "commit", "--quiet", "--message", "change");
  };
  git("init", "--quiet", "lib");
  commitInside({ "lib/b.py": "def b(): ...\n" });
  commit();
  commitInside({ "lib/b.py": "def b(): return 1\n" });
  expect(summary(await memory.changed())).toEqual(["modified lib/b.py#b"]);
});

test("changed is the same whether the index saw the old versions or not", { tags: "slow" }, async () => {
  const edit = { "money.py": SHOP["money.py"].replace("legacy", "older").replace("coin)", "coin, note)") };
  const answers = [];
  for (const isIndexedBefore of [true, false]) {
    const { write, memory } = await commandsOn(SHOP, repository);
    if (isIndexedBefore) {
      await memory.changed();
      write({ "money.py": "def between(): pass\n" });
      await memory.changed();
    }
    write(edit);
    const { items, files, impact } = await memory.changed();
    answers.push({ items, files, impact });
  }
  expect(summary(answers[0]).sort()).toEqual(["modified money.py#Purse.add", "renamed money.py#older"]);
  expect(answers[0]).toEqual(answers[1]);
});

test("what still reads a removed constant, or calls a removed method through a field, is affected", async () => {
  const { memory, write } = await repository({
    "roles.ts": "export const ROLES = { admin: 1 };\nexport const OTHER = 2;\n",
    "check.ts": 'import { ROLES } from "./roles";\nexport const check = (role) => role === ROLES.admin;\n',
    "apart.ts": "export const apart = (settings) => settings.ROLES;\n",
    "go.mod": "module shop\n",
    "store/store.go": "package store\n\ntype Store struct{}\n\nfunc (s Store) Load() {}\n",
    "ui/ui.go": 'package ui\n\nimport "shop/store"\n\ntype page struct{ db store.Store }\n',
    "ui/show.go": "package ui\n\nfunc (p page) show() { p.db.Load() }\n",
  });
  write({
    "roles.ts": "export const OTHER = 2;\n",
    "store/store.go": "package store\n\ntype Store struct{}\n",
  });
  const { items } = await memory.changed();
  expect(
    items.map(({ name, callers }) => [name, callers.items.map(({ path, line }) => `${path}:${line}`)]),
  ).toEqual([
    ["ROLES", ["check.ts:2"]],
    ["Load", ["ui/show.go:3"]],
  ]);
});
