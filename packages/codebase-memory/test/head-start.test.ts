import {
  closeSync,
  cpSync,
  openSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "@amk/core/sqlite";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { TEXTS, anyChange, apply, copiesIn } from "./support/changes.js";
import { open } from "./support/project.js";

const GRAPH = ".agent/memory/graph";
const NUMBERS = [0, 1, 2, 3, 4, 5, 6];

/** Seven files that call one function, each from a function whose name starts with `prefix`. */
const callersNamed = (prefix: string) =>
  Object.fromEntries(NUMBERS.map((n) => [`m${n}.py`, `from lib import run\ndef ${prefix}${n}(): run()\n`]));
const NOTES = Object.fromEntries(NUMBERS.map((n) => [`docs/n${n}.md`, `# Note ${n}\nCall run.\n`]));
const FILES = { "lib.py": "def run(): ...\n", ...callersNamed("first"), ...NOTES };

/** A file that was written just before an update is read again by the next one, which would count as parsing it. */
const letFilesAge = () => sleep(40);

/** An engine, and how many files it has parsed since that was last asked. */
async function counting(root: string) {
  await letFilesAge();
  let parsed = 0;
  const memory = await open(root, { onProgress: ({ step }) => (parsed += Number(step === "Parsing")) });
  const takeParsed = () => [parsed, (parsed = 0)][0];
  return { memory, takeParsed };
}

function addWorktree(main, ...args: string[]) {
  const worktree = scratchFolder();
  main.git("worktree", "add", "--quiet", "--detach", worktree.root, ...args);
  return worktree;
}

/** An engine on a copy of the files whose index is built from nothing. */
async function builtAlone(root: string) {
  const copy = scratchFolder();
  cpSync(root, copy.root, { recursive: true, filter: (path) => !path.endsWith(".agent") });
  const memory = await open(copy.root);
  await memory.index({ full: true });
  return memory;
}

const callerNames = async (memory) => (await memory.callers("run")).items.map(({ from }) => from);
const copiesOf = (folder) => readdirSync(folder.path(GRAPH)).filter((name) => name.startsWith("earlier"));
const cachedBytes = (folder) =>
  readdirSync(folder.path(GRAPH))
    .map((name) => readFileSync(join(folder.path(GRAPH), name), "latin1"))
    .join();

test("a new worktree parses only what differs from a sibling, and gets nothing of its private files", async () => {
  const main = scratchRepository({ ...FILES, ".gitignore": "ignored_*\n" });
  main.write({
    ".agentignore": "!ignored_keys.py\n",
    "ignored_keys.py": "from lib import run\ndef private_one(): run()\n",
    "untracked_plan.py": "from lib import run\ndef private_two(): run()\n",
    "untracked_plan.md": "run",
    "m0.py": "def uncommitted(): ...\n",
    "docs/n0.md": "# First note, with another title\n",
  });
  const sibling = await open(main.root);
  expect(await callerNames(sibling)).toContain("private_one");
  await sibling.find("first note");

  const worktree = addWorktree(main);
  const { memory, takeParsed } = await counting(worktree.root);
  expect(await memory.index()).toMatchObject({
    added: { total: 8 },
    changed: { total: 0 },
    removed: { total: 0 },
  });
  expect(takeParsed()).toBe(1);
  expect(await callerNames(memory)).toEqual(NUMBERS.map((n) => `first${n}`));
  const alone = await builtAlone(worktree.root);
  expect(await memory.uses("run")).toEqual(await alone.uses("run"));
  expect(await memory.find("first note")).toEqual(await alone.find("first note"));

  await memory.index({ full: true });
  expect(takeParsed()).toBe(8);
  const another = addWorktree(main);
  await memory.close();
  worktree.remove(".agent");
  const last = await open(another.root);
  await last.uses("run");
  await last.close();
  expect(cachedBytes(another)).not.toMatch(/private_|ignored_keys|untracked_plan|uncommitted/);
});

test(
  "a sibling that is being written is used, and one that is damaged or built otherwise is not",
  { tags: "slow" },
  async () => {
    const main = scratchRepository(FILES);
    const worktree = addWorktree(main);
    const index = main.path(`${GRAPH}/index.db`);
    async function parsedAfter(harm: () => unknown, options = {}) {
      const sibling = await open(main.root);
      await sibling.index({ calls: true, ...options });
      await sibling.find("first");
      await sibling.close();
      await harm();
      const { memory, takeParsed } = await counting(worktree.root);
      expect(await callerNames(memory)).toHaveLength(7);
      expect((await memory.find("first3")).items[0]).toMatchObject({ path: "m3.py" });
      await memory.close();
      worktree.remove(".agent");
      return takeParsed();
    }
    const run = (sql: string) => () => {
      const database = openDatabase(index);
      database.exec(`${sql}; PRAGMA wal_checkpoint(TRUNCATE)`);
      database.close();
      main.write({ "lib.py": FILES["lib.py"] });
    };

    let writer;
    onTestFinished(() => writer?.close());
    expect(
      await parsedAfter(() => (writer = openDatabase(index)).exec("BEGIN; DELETE FROM occurrences")),
    ).toBe(0);
    writer.rollBack();
    writer.close();

    expect(await parsedAfter(() => {}, { calls: false })).toBe(8);
    expect(await parsedAfter(run("UPDATE meta SET value = '\"another build\"' WHERE key = 'identity'"))).toBe(
      8,
    );
    expect(await parsedAfter(run("DROP TABLE resolutions"))).toBe(8);
    main.remove(".agent");
    expect(await parsedAfter(run("UPDATE terms SET encoded = x'ff'"))).toBe(8);
    main.remove(".agent");
    const overwrite = () => {
      run("SELECT 1")();
      const [descriptor, { size }] = [openSync(index, "r+"), statSync(index)];
      writeSync(descriptor, Buffer.alloc(size - 20_000, 0x55), 0, size - 20_000, 20_000);
      closeSync(descriptor);
    };
    expect(await parsedAfter(overwrite)).toBe(8);
  },
);

test("imports follow the new worktree's own manifests, then and later", async () => {
  const pointingAt = (file: string) => JSON.stringify({ compilerOptions: { paths: { db: [`./${file}`] } } });
  const main = scratchRepository({
    "tsconfig.json": pointingAt("one.ts"),
    "one.ts": "export function query() {}",
    "two.ts": "export function query() {}",
    "app.ts": `import { query } from "db";\nquery();`,
  });
  await (await open(main.root)).index();
  const calledIn = async (memory) => (await memory.graph()).calls.map(({ to }) => to.path);

  const [same, different] = [addWorktree(main), addWorktree(main)];
  const first = await counting(same.root);
  expect(await calledIn(first.memory)).toEqual(["one.ts"]);
  different.write({ "tsconfig.json": pointingAt("two.ts") });
  const second = await counting(different.root);
  expect(await calledIn(second.memory)).toEqual(["two.ts"]);
  same.write({ "tsconfig.json": pointingAt("two.ts") });
  expect(await calledIn(first.memory)).toEqual(["two.ts"]);
  expect(first.takeParsed() + second.takeParsed()).toBe(0);
});

test("a .git file that points into another project leads to none of its indexes", async () => {
  const main = scratchRepository(FILES);
  await (await open(addWorktree(main).root)).index();
  const archive = scratchFolder(FILES);
  writeFileSync(archive.path(".git"), `gitdir: ${main.path(".git")}\n`);

  const { memory, takeParsed } = await counting(archive.root);
  await memory.index();
  expect(takeParsed()).toBe(8);
});

test("a return to a branch parses nothing, from a few copies that hold no ignored file", async () => {
  const repository = scratchRepository(FILES);
  const { memory, takeParsed } = await counting(repository.root);
  await memory.index();
  for (const branch of ["a", "b", "c", "d"]) {
    repository.git("switch", "--quiet", "--create", branch);
    repository.write({ ...callersNamed(branch), [`only_${branch}.py`]: "" });
    repository.commit();
    await letFilesAge();
    expect((await callerNames(memory))[0]).toBe(`${branch}0`);
  }
  expect(copiesOf(repository)).toHaveLength(3);

  takeParsed();
  repository.git("switch", "--quiet", "b");
  await letFilesAge();
  expect(await memory.index()).toMatchObject({
    changed: { total: 7 },
    removed: { items: ["only_c.py", "only_d.py"] },
    resolved: 0,
  });
  expect((await callerNames(memory))[0]).toBe("b0");
  repository.git("switch", "--quiet", "d");
  await letFilesAge();
  expect((await callerNames(memory))[0]).toBe("d0");
  expect(takeParsed()).toBe(0);

  repository.write({ ".agentignore": "m3.py\n" });
  expect(await callerNames(memory)).toHaveLength(6);
  expect(copiesOf(repository)).toEqual([]);
});

test("no copy keeps a file that only another branch has, once a rule hides it", async () => {
  const repository = scratchRepository(FILES);
  const { memory } = await counting(repository.root);
  repository.git("switch", "--quiet", "--create", "other");
  repository.write({ ...callersNamed("other"), "keys.py": "def private_one(): pass\n" });
  repository.commit();
  await memory.index();
  repository.git("switch", "--quiet", "-");
  await memory.index();
  expect(copiesOf(repository)).toHaveLength(1);

  repository.write({ ".agentignore": "keys.py\n" });
  await memory.index();
  expect(copiesOf(repository)).toEqual([]);

  // The rule may also come in the same update as the return.
  rmSync(repository.path(".agentignore"));
  repository.git("switch", "--quiet", "other");
  await memory.index();
  repository.git("switch", "--quiet", "-");
  repository.write({ ".agentignore": "keys.py\n" });
  await memory.index();
  expect(copiesOf(repository)).toEqual([]);
});

test(
  "an index that started from a sibling's or an earlier one equals a full build",
  { tags: "slow" },
  async () => {
    const [copies, rounds] = [2, 2];
    const sequences = fc.sample(fc.array(anyChange, { minLength: 3, maxLength: 5 }), {
      seed: 24,
      numRuns: copies * rounds * 4,
    });
    function change(folder) {
      for (const copy of copiesIn(folder, copies)) for (const each of sequences.pop()) apply(copy, each);
    }
    async function expectFullBuild({ memory, takeParsed }, root: string) {
      const answers = async (engine) => {
        const [graph, stats, found] = [
          await engine.graph(),
          await engine.stats(),
          await engine.find("run base"),
        ];
        return { graph, stats, found, uses: [await engine.uses("lib"), await engine.uses("run")] };
      };
      expect(await answers(memory)).toEqual(await answers(await builtAlone(root)));
      expect(takeParsed()).toBeLessThanOrEqual(copies * 10);
    }

    const main = scratchRepository();
    for (const copy of copiesIn(main, copies))
      for (const edit in TEXTS) apply(copy, { edit, text: 0, blankLines: 0 });
    main.commit();
    const live = await counting(main.root);

    for (let round = 0; round < rounds; round++) {
      // The sibling has uncommitted and untracked files, and so does the new worktree.
      const worktree = addWorktree(main);
      change(main);
      await live.memory.uses("run");
      await live.memory.find("run");
      change(worktree);
      await expectFullBuild(await counting(worktree.root), worktree.root);

      main.commit();
      main.git("switch", "--quiet", "--create", `other${round}`);
      for (const copy of copiesIn(main, copies))
        for (const edit in TEXTS) apply(copy, { edit, text: 1, blankLines: 2 });
      main.commit();
      await live.memory.index();
      main.git("switch", "--quiet", "main");
      change(main);
      live.takeParsed();
      await expectFullBuild(live, main.root);
      main.commit();
    }
  },
);
