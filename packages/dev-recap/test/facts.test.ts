import { symlinkSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { hunksBetween } from "../src/work/hunks.js";
import { project, TOKEN } from "./project.js";

const states = ({ items }) => items.map(({ path, status }) => `${status} ${path}`);

test("a long signature that changed is shown as far as its change", async () => {
  const source = (last) =>
    `def load(${"abcdef".replace(/./g, "option_$&: str = None, ")}${last}):\n    pass\n`;
  const { write, text } = await project({ "a.py": source("strict") }, { graph: true });
  write({ "a.py": source("lenient") });
  expect(await text("recap")).toMatch(/lenient\)\n {4}was: .*strict\)/);
});

test(
  "names symbols in reading order, with their callers, tests and similar code",
  { tags: "slow" },
  async () => {
    const money =
      "export function round(n) {\n  return n;\n}\nexport function formatPrice(n) {\n  return `${round(n)}`;\n}\n";
    const { write, text, data } = await project(
      {
        "src/money.ts": `${money}export function legacy() {\n  return 0;\n}\n`,
        "src/cart.ts": "export function total(items) {\n  return items.length;\n}\n",
        "test/cart.test.ts": 'import { total } from "../src/cart";\ntotal([]);\n',
        "README.md": "# Shop\n\n## Use\n\nRun it.\n",
      },
      { graph: true },
    );
    write({
      "src/money.ts": `${money}export function formatTotal(n) {\n  return \`= \${round(n)}\`;\n}\n`,
      "src/cart.ts":
        'import { formatTotal } from "./money";\nexport function total(items, tax) {\n  return formatTotal(tax);\n}\n',
      "README.md": "# Shop\n\n## Use\n\nRun it twice.\n",
    });

    expect((await text("recap")).replace(/\(\w{7}\)/, "(ID)"))
      .toBe(`3 files changed since HEAD (ID), +6 -5. Symbols: 1 added, 1 modified, 1 removed.

src/money.ts  modified +2 -2
  src/money.ts:7  added function formatTotal(n)
    used by: src/cart.ts:3 total
    tests: test/cart.test.ts:2 (2 steps away)
    like: src/money.ts:4 formatPrice (also uses round; a like name)
  src/money.ts:7  removed function legacy
src/cart.ts  modified +3 -2
  src/cart.ts:2  modified function total(items, tax)
    was: function total(items)
    tests: test/cart.test.ts:2
README.md  modified +1 -1
  README.md:5  in "## Use"

The files are in reading order. Say what changed and why, and explain only what is unusual here. Next: amk recap gaps
Ask the user once how well they know this repository, and record the answer with \`amk recap familiarity new|some|veteran\`. It sets the depth of recaps and stays on this machine. If they decline, or nobody is there to ask, go on without it.`);
    expect(states(await data("recap", { path: "src", offset: 1 }))).toEqual(["modified src/cart.ts"]);

    const before = JSON.stringify(await data("recap"));
    await text("recap familiarity", { level: "veteran" });
    expect(await text("recap")).toMatch(/^(?![^]*like:)[^]*The reader knows this code/);
    expect(JSON.stringify(await data("recap"))).toBe(before);
  },
);

test("works from the diff alone, and says so", async () => {
  const { write, text } = await project({ "a.py": "class A:\n    def f(self):\n        return 1\n" });
  write({ "a.py": "class A:\n    def f(self):\n        x = 2\n        return x\n" });
  const answer = await text("recap");
  expect(answer).toContain('a.py  modified +2 -1\n  a.py:3-4  in "def f(self):"');
  expect(answer).toContain("@amk/codebase-memory is not installed");
});

describe("the base", () => {
  test("is where a branch left the default one, and the work is committed, staged, unstaged and untracked", async () => {
    const { git, write, commit, recap } = await project({ "staged.md": "a\n", "unstaged.md": "b\n" });
    git("switch", "-qc", "feature");
    write({ "committed.md": "c\n" });
    commit();
    git("switch", "-q", "main");
    write({ "later.md": "d\n" });
    commit();
    git("switch", "-q", "feature");
    write({ "staged.md": "A\n" });
    git("add", ".");
    write({ "unstaged.md": "B\n", "un träcked.md": "e\n" });

    const facts = await recap.facts();
    expect(states(facts)).toEqual([
      "added committed.md",
      "modified staged.md",
      "added un träcked.md",
      "modified unstaged.md",
    ]);
    expect(facts).toMatchObject({
      base: { name: "main" },
      commits: { items: [{ subject: "change" }], total: 1 },
    });
    expect((await recap.facts({ base: "HEAD" })).total).toBe(3);
  });

  test("on the default branch is what was last pushed, whatever the branch is called", async () => {
    const origin = await project({ "a.md": "a\n" });
    origin.git("branch", "-m", "develop");
    const { git, write, commit, recap } = await project({}, { git: false });
    git("clone", "-q", origin.root, ".");
    expect(await recap.facts()).toMatchObject({ base: { name: "HEAD" }, total: 0 });
    write({ "b.md": "b\n" });
    commit();
    expect(await recap.facts()).toMatchObject({ base: { name: "origin/develop" }, total: 1 });
  });

  test("is refused if git does not know it", async () => {
    const { recap, text } = await project({ "a.md": "a\n" });
    for (const base of ["nope", "--output=x", "a..b"])
      await expect(recap.facts({ base })).rejects.toMatchObject({ code: "unknown_revision" });
    expect(await text("recap")).toMatch(/^Nothing has changed since HEAD .*--base HEAD~1/);
  });
});

describe("odd work", () => {
  test("renames, staged or not, and binary files", async () => {
    const [one, two] = ["one\n".repeat(9), "two\n".repeat(9)];
    const { git, write, remove, text } = await project({
      "a.md": one,
      "b.md": two,
      "logo.png": "\0a",
      blob: "\0b",
    });
    git("mv", "a.md", "staged.md");
    remove("b.md");
    remove("blob");
    write({
      "staged.md": `${one}more\n`,
      "moved.md": two,
      "logo.png": "\0A",
      data: "\0c",
      "yarn.lock": "x\n",
    });
    expect((await text("recap")).split("\n\n")[1]).toBe(`moved.md  renamed from b.md +0 -0
staged.md  renamed from a.md +1 -0
  staged.md:10
blob  removed (not read: binary)
data  added (not read: binary)
logo.png  modified (not read: binary)
yarn.lock  added (not read: lockfile)`);
  });

  test("no commits, and no git: every file counts as added", async () => {
    const { git, recap } = await project({ "a.py": "x = 1  # TODO: name it\n" }, { git: false });
    const added = { items: [{ path: "a.py", status: "added", added: 1 }], base: { commit: null } };
    expect(await recap.facts()).toMatchObject({
      ...added,
      limits: [expect.stringContaining("no git repository"), expect.anything()],
    });
    expect((await recap.gaps()).items).toMatchObject([{ kind: "todo" }]);
    await expect(recap.facts({ base: "main" })).rejects.toMatchObject({ code: "not_a_repository" });
    git("init", "-q");
    expect(await recap.facts()).toMatchObject({
      ...added,
      limits: [expect.stringContaining("no commits"), expect.anything()],
    });
  });

  test("without git, a file of secrets is counted, and is no lead", async () => {
    const { recap } = await project({ ".env": "A=1\n", ".gitignore": ".env\n" }, { git: false });
    const { items, limits } = await recap.gaps();
    expect([items, limits[1]]).toEqual([[], "ignore rules leave out 1 changed file, such as .env (secret)"]);
  });

  test("without git, the same files are named and left out as before the first commit", async () => {
    const { git, recap } = await project(
      {
        ".agentignore": "*.plan\n",
        ".gitignore": "*.log\n*.jpg\n",
        "a.log": "",
        "a.plan": "",
        "logo.png": "\0",
        "photo.jpg": "\0",
        "yarn.lock": "",
      },
      { git: false },
    );
    const seen = async () => {
      const { items, limits } = await recap.facts();
      const unread = items.flatMap(({ path, unread: why }) => (why ? `${path} ${why}` : []));
      return [...unread.sort(), ...limits.filter((limit) => limit.startsWith("ignore rules"))];
    };
    const expected = [
      "logo.png binary",
      "yarn.lock lockfile",
      "ignore rules leave out 1 changed file, such as a.plan (agentignore)",
    ];
    expect(await seen()).toEqual(expected);
    git("init", "-q");
    expect(await seen()).toEqual(expected);
  });

  test("line endings and times are no change", async () => {
    const { write, path, recap } = await project({ "a.md": "a\nb\n", ".env": "A=1\n", "logo.png": "\0" });
    write({ "a.md": "a\r\nb\r\n" });
    for (const file of [".env", "logo.png"]) utimesSync(path(file), 1, 1);
    expect(states(await recap.facts())).toEqual([]);
  });

  test("an ignored file stays hidden once it is deleted or moved", async () => {
    const code = "def hush():\n    pass\n";
    const { remove, data, git } = await project(
      {
        ".agentignore": "private/\n",
        "private/hush.py": "def moved():\n    return 1\n",
        "lib/.agentignore": "plan.py\n",
        "lib/plan.py": code,
        "private/deep/plan.py": code,
        "lib/open.py": "def seen():\n    pass\n",
      },
      { graph: true },
    );
    for (const file of ["lib/plan.py", "private/deep/plan.py", "lib/open.py"]) remove(file);
    git("mv", "private/hush.py", "lib/moved.py");
    for (const command of ["recap", "changed"]) {
      const answer = JSON.stringify(await data(command));
      expect(answer).toContain("seen");
      expect(answer).not.toContain("hush");
    }
  });

  test("nothing is quoted from secrets, ignored files or links", async () => {
    const { write, path, commit, git, text } = await project({
      ".agentignore": "private/\n",
      "a.py": `key = "${TOKEN}"\n  x\n`,
    });
    const outside = scratchFolder({ "b.py": "# TODO: outside\n" });
    git("switch", "-qc", "work");
    git("commit", "-q", "--allow-empty", "-m", `Use ${TOKEN}`);
    write({
      "private/plan.py": "# TODO: hidden\n",
      ".env": "# TODO: sealed\n",
      "a.py": `key = "${TOKEN}"\n  y\n`,
    });
    symlinkSync(outside.path("b.py"), path("link.py"));
    commit();
    const answers = `${await text("recap")}\n${await text("recap gaps")}`;
    expect(answers).not.toMatch(/TODO|ghp_/);
    expect(answers).toContain("ignore rules leave out 1 changed file, such as private/plan.py");
  });
});

test("hunks turn the old lines into the new", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", "", "d", "e"), { maxLength: 12 });
  const property = fc.property(lines, lines, (before, after) => {
    const patched = [...before];
    for (const { line, added, removed } of hunksBetween(before, after))
      expect(patched.splice(line - 1, removed.length, ...added)).toEqual(removed);
    expect(patched).toEqual(after);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test.each([{ graph: false }, { graph: true }])(
  "tests are told from source alike, with %o",
  async (options) => {
    const { write, data } = await project({ "README.md": "" }, options);
    write({
      "Tests/checks.py": "def check(): pass\n",
      "checks/cart.js": 'import test from "node:test";\ntest("adds", () => {});\n',
      "api/ab_test.py": "from fastapi import FastAPI\n",
      "app/api/test/route.ts": "export function GET() {}\n",
    });
    const { items } = await data("recap");
    expect(Object.fromEntries(items.map(({ path, role }) => [path, role]))).toEqual({
      "Tests/checks.py": "test",
      "checks/cart.js": "test",
      "api/ab_test.py": "source",
      "app/api/test/route.ts": "source",
    });
  },
);
