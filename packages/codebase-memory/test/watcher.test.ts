import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, closeSync, cpSync, linkSync, openSync, readdirSync, readFileSync } from "node:fs";
import { renameSync, symlinkSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { open, project } from "./support/project.js";
import { canWatch, FILLER, isWatched, untilWatched } from "./support/watching.js";

const calling = (name: string) => `from lib import target\ndef ${name}(): target()\n`;
const FILES = { ...FILLER, "lib.py": "def target(): ...\n", "app/main.py": calling("main") };

/** An engine on `root`. `expectCallers` also waits until the watcher can be trusted with the next change. */
async function watching(root: string, options = {}) {
  const memory = await open(root, options);
  const ask = () => memory.callers("target");
  async function expectCallers(...names: string[]) {
    const { items } = await ask();
    expect(items.map(({ from }) => String(from)).sort()).toEqual(names.sort());
    // A stamp is not trusted until the clock has moved on.
    await sleep(25);
    await untilWatched(ask, [
      root,
      ...[...items.map(({ path }) => path), "lib.py"].map((path) => `${root}/${path}`),
    ]);
  }
  return { memory, ask, expectCallers };
}

function engineProcess(root: string, env = {}) {
  const child = fork(new URL("support/engine-process.mjs", import.meta.url), [root], {
    execArgv: [],
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ask = async () => {
    child.send("target");
    return (await once(child, "message"))[0];
  };
  return { child, ask };
}

test("a caller may change an answer without changing the next", async () => {
  const { memory } = await project({
    "lib.py": "def target(): ...\nrun('target')\nthing.target()\n",
    "main.py": calling("main"),
    "migrations/1_make.sql": "CREATE TABLE target (id int);",
    "migrations/2_drop.sql": "DROP TABLE target;",
  });
  const scramble = (value) => {
    for (const key in value) {
      if (typeof value[key] === "object") scramble(value[key]);
      value[key] = 0;
    }
  };
  await sleep(25);
  for (const question of ["def", "callers", "uses"]) {
    const first = await memory[question]("target");
    const expected = structuredClone(first);
    scramble(first);
    expect(await memory[question]("target")).toEqual(expected);
  }
});

describe.runIf(canWatch)("an engine that watches its files", () => {
  test("follows edits, folders, ignore rules, settings and other engines", async () => {
    const { root, path, write, remove } = scratchFolder(FILES);
    const warnings: string[] = [];
    const { memory, ask, expectCallers } = await watching(root, { onWarning: (text) => warnings.push(text) });
    await expectCallers("main");

    appendFileSync(path("app/main.py"), calling("added"));
    await expectCallers("main", "added");
    write({ "app/draft.tmp": calling("saved") });
    renameSync(path("app/draft.tmp"), path("app/main.py"));
    await expectCallers("saved");
    write({ "new/deep/er.py": calling("deep") });
    await expectCallers("saved", "deep");

    // The same paths now lead to other files, and nothing happened to the watched ones.
    renameSync(path("new"), path("old"));
    write({ "new/deep/er.py": calling("second") });
    await expectCallers("saved", "deep", "second");
    write({ "new/deep/er.py": calling("third") });
    await expectCallers("saved", "deep", "third");

    write({ ".agentignore": "old/" });
    await expectCallers("saved", "third");
    write({ ".agentignore": "new/" });
    await expectCallers("saved", "deep");
    remove("old");
    await expectCallers("saved");

    write({ "filler/7.txt": "{{ target }}" });
    expect((await ask()).mentions.items).toMatchObject([{ path: "filler/7.txt" }]);

    write({ "app/main.py": calling("elsewhere") });
    await sleep(25);
    await (await open(root)).index();
    await expectCallers("elsewhere");
    await (await open(root)).index({ calls: false });
    await expectCallers();
    remove(".agent");
    await expectCallers("elsewhere");

    write({ ".agent/amk.json": `{ "codebase": { "calls": false } }` });
    await expectCallers();
    write({ ".agent/amk.json": `{ "codebases": {} }` });
    await expectCallers("elsewhere");
    warnings.length = 0;
    await ask();
    expect(warnings).toEqual([expect.stringContaining('Did you mean "codebase"')]);

    await memory.close();
    await vi.waitFor(() => expect(isWatched([root])).toBe(false), { timeout: 30_000 });
  });

  test("follows hard links, links and a replaced folder above the root", async () => {
    const { path, write, remove } = scratchFolder();
    cpSync(scratchFolder(FILES).root, path("above/root"), { recursive: true });
    const { expectCallers } = await watching(path("above/root"));
    await expectCallers("main");

    linkSync(path("above/root/app/main.py"), path("outside.py"));
    write({ "outside.py": calling("linked") });
    await expectCallers("linked");

    write({ "target.py": calling("followed") });
    remove("above/root/app/main.py");
    symlinkSync(path("target.py"), path("above/root/app/main.py"));
    await expectCallers();

    renameSync(path("above"), path("moved"));
    cpSync(scratchFolder({ ...FILES, "app/main.py": calling("twin") }).root, path("above/root"), {
      recursive: true,
    });
    await expectCallers("twin");
    write({ "above/root/app/main.py": calling("last") });
    await expectCallers("last");
  });

  test("follows both names of a file that the project has twice", async () => {
    const { root, path, write } = scratchFolder(FILES);
    linkSync(path("app/main.py"), path("app/twin.py"));
    const { expectCallers } = await watching(root);
    await expectCallers("main", "main");

    write({ "app/twin.py": calling("both") });
    await expectCallers("both", "both");
  });

  test("follows git's branches, its index, and rules behind a link", { tags: "slow" }, async () => {
    const { root, git, write, commit } = scratchRepository(FILES);
    const home = scratchFolder({ "dotfiles/ignore": "" });
    symlinkSync(home.path("dotfiles"), home.path("link"));
    git("config", "core.excludesFile", home.path("link/ignore"));
    git("switch", "--quiet", "--create", "next");
    write({ "app/main.py": calling("next"), "more/more.py": calling("more") });
    commit();
    const { expectCallers } = await watching(root);
    await expectCallers("next", "more");

    git("switch", "--quiet", "main");
    await expectCallers("main");
    write({ "loose.py": calling("loose") });
    await expectCallers("main", "loose");
    write({ ".git/info/exclude": "loose.py" });
    await expectCallers("main");
    git("add", "--force", "loose.py");
    await expectCallers("main", "loose");

    write({ "own.py": calling("own") });
    await expectCallers("main", "loose", "own");
    home.write({ "other/ignore": "own.py" });
    home.remove("link");
    symlinkSync(home.path("other"), home.path("link"));
    await expectCallers("main", "loose");
    git("reset", "--quiet", "--hard", "next");
    await expectCallers("next", "more");
  });

  test("never lags an edit during a storm of writes", { tags: "slow" }, async () => {
    const { root, path, write } = scratchRepository({
      ...FILES,
      ".gitignore": "*.log",
      "a.log": "",
      "b.log": "",
    });
    const { ask, expectCallers } = await watching(root);
    await expectCallers("main");

    const storm = `const fs = require("fs"), files = process.argv.slice(1).map((path) => fs.openSync(path, "w"));
      setInterval(() => { for (let at = 0; at < 500; at++) fs.writeSync(files[at % 2], ".", 0); });`;
    const child = spawn(process.execPath, ["-e", storm, path("a.log"), path("b.log")]);
    onTestFinished(() => void child.kill());
    await vi.waitFor(() => expect(readFileSync(path("b.log"), "utf8")).toBe("."), { timeout: 30_000 });
    for (let edit = 10; edit < 30; edit++) {
      write({ "app/main.py": calling(`edit${edit}`) });
      expect((await ask()).items).toMatchObject([{ from: `edit${edit}` }]);
      await sleep(25);
      for (let times = 0; times < 5; times++) await ask();
    }
  });

  test("notices an edit whose event a full queue dropped, and neither outlives its work nor leaves a file", async () => {
    const { root, path, write } = scratchFolder({
      ...FILES,
      ".agentignore": "*.log",
      "a.log": "",
      "b.log": "",
    });
    const temporary = scratchFolder().root;
    const { child, ask } = engineProcess(root, { TMPDIR: temporary });
    const settle = () => untilWatched(ask, [path("app/main.py")], child.pid);
    await settle();
    expect(readdirSync(temporary)).toEqual([]);

    // A stopped process reads no events. The kernel merges an event with an equal one before it, so two files take turns.
    child.kill("SIGSTOP");
    const isStopped = (task: string) =>
      /\) T /.test(readFileSync(`/proc/${child.pid}/task/${task}/stat`, "utf8"));
    await vi.waitFor(
      () => expect(readdirSync(`/proc/${child.pid}/task`).every(isStopped)).toBe(true),
      30_000,
    );
    const logs = [openSync(path("a.log"), "r+"), openSync(path("b.log"), "r+")];
    const capacity = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
    for (let at = 0; at <= capacity; at++) writeSync(logs[at % 2], ".", 0);
    logs.forEach((descriptor) => closeSync(descriptor));
    write({ "app/main.py": calling("dropped") });
    child.kill("SIGCONT");
    // Once the queue has room again, the marker passes as if nothing had been lost.
    await sleep(300);
    expect(await ask()).toEqual(["dropped"]);

    await settle();
    write({ "app/main.py": calling("again") });
    expect(await ask()).toEqual(["again"]);
    child.disconnect();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  const forFiles = (instead: string) =>
    `const { watch } = fs; fs.watch = (path, listener) => path.endsWith(".py") ? ${instead} : watch(path, listener);`;
  test.for([
    ["watches run out", forFiles(`(seen(), assert.fail(Object.assign(new Error(), { code: "ENOSPC" })))`)],
    ["the files are on a network", `${forFiles("{}")} fs.statfsSync = () => (seen(), { type: 0x6969 });`],
    ["no event arrives", `const { watch } = fs; fs.watch = (path) => (seen(), watch(path, () => {}));`],
  ])("checks the files itself when %s", { tags: "slow" }, async ([, fault]) => {
    const { root, write } = scratchFolder(FILES);
    const tools = scratchFolder({
      "fault.cjs": `const fs = require("fs"), assert = require("assert");
        const seen = () => fs.existsSync(__dirname + "/seen") || fs.writeFileSync(__dirname + "/seen", "");
        ${fault} require("module").syncBuiltinESMExports();`,
    });
    const { ask } = engineProcess(root, { NODE_OPTIONS: `--require ${tools.path("fault.cjs")}` });
    const meetFault = async () => {
      await ask();
      expect(readdirSync(tools.root)).toContain("seen");
    };
    await vi.waitFor(meetFault, { timeout: 60_000, interval: 10 });
    for (const name of ["one", "two", "six"]) {
      await sleep(50);
      for (let times = 0; times < 4; times++) await ask();
      write({ "app/main.py": calling(name) });
      expect(await ask()).toEqual([name]);
    }
  });
});
