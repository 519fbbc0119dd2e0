import { cpSync, existsSync, statSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { TEXTS, anyChange, apply, copiesIn, everything } from "./support/changes.js";
import { open, project, repository } from "./support/project.js";
import { canWatch, untilWatched } from "./support/watching.js";

const names = async (memory) => (await memory.graph()).symbols.map(({ name }) => name);
const callerPaths = async (memory, symbol: string) =>
  (await memory.callers(symbol)).items.map(({ path }) => path);

test("a query follows a switch of branch, and leaves git's status clean", async () => {
  const { memory, git, write, remove, commit } = await repository({
    "a.py": "def a(): ...",
    "b.py": "b = 1",
  });
  git("switch", "--quiet", "--create", "next");
  write({ "a.py": "def a(): ...\ndef added(): ..." });
  remove("b.py");
  commit();
  git("switch", "--quiet", "main");

  expect(await names(memory)).toEqual(["a", "b"]);
  git("switch", "--quiet", "next");
  expect(await names(memory)).toEqual(["a", "added"]);
  expect(git("status", "--porcelain")).toBe("");
});

test("an edit is seen even if it keeps the file's size and time", async () => {
  const { memory, write, path } = await project({ "a.py": "def one(): ..." });
  const { atime, mtime } = statSync(path("a.py"));
  expect(await names(memory)).toEqual(["one"]);

  write({ "a.py": "def two(): ..." });
  utimesSync(path("a.py"), atime, mtime);
  expect(await names(memory)).toEqual(["two"]);
});

test("a call links once its target exists, and a comment there resolves no other file again", async () => {
  const { memory, write } = await project({
    "app.ts": `import { later } from "./lib";\nlater();`,
    "lib.ts": `export function other() {}`,
  });
  await memory.index();

  write({ "lib.ts": `export function other() {}\nexport function later() {}` });
  expect(await callerPaths(memory, "later")).toEqual(["app.ts"]);

  write({ "lib.ts": `// why\nexport function other() {}\nexport function later() {}` });
  expect(await memory.index()).toMatchObject({ changed: { items: ["lib.ts"] }, resolved: 1 });
  expect((await memory.callers("later")).items).toMatchObject([{ path: "app.ts", to: { line: 3 } }]);
});

test("a large first build finds what is declared in the files that it parses last", async () => {
  const users = Array.from({ length: 70 }, (_, n) => [
    `a/${n}.ts`,
    `import { far } from "../x/near";\nfar();\nlate();`,
  ]);
  const { memory } = await project({
    ...Object.fromEntries(users),
    "x/near.ts": `export * from "./middle";`,
    "x/middle.ts": `export * from "../y/far";`,
    "y/far.ts": `export function far() {}`,
    "z/globals.ts": `export {};\ndeclare global { function late(): void; }`,
  });

  expect(await memory.index()).toMatchObject({ resolved: 74 });
  expect([(await memory.callers("far")).total, (await memory.callers("late")).total]).toEqual([70, 70]);
});

test("an edit to tsconfig.json or .agentignore alone moves the graph", async () => {
  const pointingAt = (file: string) => JSON.stringify({ compilerOptions: { paths: { db: [`./${file}`] } } });
  const { memory, write } = await project({
    "tsconfig.json": pointingAt("one.ts"),
    "one.ts": "export function query() {}",
    "two.ts": "export function query() {}",
    "app.ts": `import { query } from "db";\nquery();`,
  });
  expect(await callerPaths(memory, "one.ts#query")).toEqual(["app.ts"]);

  write({ "tsconfig.json": pointingAt("two.ts") });
  expect(await callerPaths(memory, "two.ts#query")).toEqual(["app.ts"]);

  write({ ".agentignore": "two.ts" });
  expect((await memory.graph()).calls).toEqual([]);
});

test("after any edits, renames and deletions, the index equals a full build", { tags: "slow" }, async () => {
  const [copies, rounds] = [8, 4];
  const sequences = fc.sample(fc.array(anyChange, { minLength: 2, maxLength: 4 }), {
    seed: 7,
    numRuns: copies * rounds,
  });
  // This index is never a first build of them, which resolves files while others are still being parsed.
  const live = await project({ "first.py": "" });
  await live.memory.index();
  const folders = copiesIn(live, copies);
  for (const folder of folders) for (const edit in TEXTS) apply(folder, { edit, text: 0, blankLines: 0 });
  expect((await live.memory.stats()).calls).toBeGreaterThan(5 * copies);
  const filesOf = ({ symbols }) => symbols.map(({ path }) => live.path(path));

  for (let round = 0; round < rounds; round++) {
    // The engine then learns of the changes from its watcher alone.
    if (canWatch) await untilWatched(() => live.memory.uses("run"), filesOf(await live.memory.graph()));
    for (const [copy, folder] of folders.entries()) {
      // A round of edits alone takes the path on which most imports are not linked again.
      const changes = sequences[round * copies + copy].filter(
        ({ edit }) =>
          round % 2 === 1 || (edit && !/\.(json|mod|toml)$/.test(edit) && existsSync(folder.path(edit))),
      );
      for (const change of changes) apply(folder, change);
    }
    const fresh = scratchFolder();
    cpSync(live.root, fresh.root, { recursive: true, filter: (path) => !path.endsWith(".agent") });
    expect(await everything(live.memory)).toEqual(await everything(await open(fresh.root)));
  }
});
