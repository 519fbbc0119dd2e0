import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../packages/core/dist/sqlite.js";
import { kitEntry, runAmk } from "../support/run-amk.js";
import { scratchFolder, scratchRepository } from "../support/scratch.js";
import { amk, filesHolding, OLD_STORE, open, STORE, textsIn } from "./support.js";

const LIBRARY = new URL("../../packages/session-memory/dist/index.js", import.meta.url).href;

/** A process that holds a store open at the old place, as a running amk 1.0 does. It evaluates each line sent to it. */
function oldAmk(app) {
  const program = `
    import { createInterface } from "node:readline";
    const memory = await (await import("${LIBRARY}")).openSessionMemory({ path: "${OLD_STORE}", onWarning: process.abort });
    for await (const line of createInterface(process.stdin)) console.log(JSON.stringify(await eval(line)) ?? "null");
    await memory.close();`;
  const child = spawn(process.execPath, ["--input-type=module", "--eval", program], { cwd: app.root });
  onTestFinished(() => void child.kill("SIGKILL"));
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async run(code: string) {
      child.stdin.write(`${code}\n`);
      return JSON.parse((await answers.next()).value);
    },
    async end(signal?) {
      if (signal) child.kill(signal);
      else child.stdin.end();
      await once(child, "exit");
    },
  };
}

const turns = (count: number) =>
  `memory.recordMany(Array.from({ length: ${count} }, (_, n) => ({ session: "s" + (n % 7), text: "zebra " + n }))).then(() => 0)`;

const exported = `(async () => { const all = []; for await (const line of memory.export()) all.push(line); return all; })()`;

test("any command moves everything out of the working tree, whole, from a store whose writer was killed", async () => {
  const recap = { version: 1, at: "2020-01-01T00:00:00.000Z", title: "Zebra", summary: "Fed the zebra" };
  const empty = { items: [], total: 0 };
  const rest = {
    assumptions: [],
    verified: [],
    base: { name: null, commit: null },
    files: empty,
    leads: empty,
  };
  const app = scratchRepository({ "a.js": "export const a = 1;\n" });
  app.write({
    ".agent/memory/learning/recaps/20200101-000000-aaaaaa.json": JSON.stringify({
      ...recap,
      ...rest,
      unchecked: [],
    }),
    ".agent/memory/replaced/2020/recaps/old.json": '"zebra"',
    ".agent/memory/view/private.html": "zebra",
  });
  const old = oldAmk(app);
  await old.run(turns(300));
  const fact = await old.run('memory.remember("Zebras eat hay", { tags: ["food"] })');
  await old.run(`memory.revise("${fact.id}", "Zebras eat grass")`);
  await old.run('memory.remember("A zebra of another user", { namespace: "other" })');
  await old.run('memory.handOffs().then(({ signals }) => signals.send("Feed the zebra"))');
  const before = await old.run(exported);
  await old.end("SIGKILL");

  await amk(app.root, "map");
  expect(filesHolding(app.path(".agent"), "zebra")).toEqual([]);
  app.git("clean", "-fdx");

  const memory = await open({ root: app.root });
  const after = [];
  for await (const line of memory.export()) after.push(line);
  expect(after).toEqual(before);
  expect((await memory.recall("zebra 299")).items[0].text).toBe("zebra 299");
  expect((await memory.list({ namespace: "other" })).total).toBe(1);
  expect(await amk(app.root, "signal", "list")).toContain("Feed the zebra");
  expect(await amk(app.root, "recap", "show")).toContain("Fed the zebra");
  expect(existsSync(app.path(".git/amk/replaced/2020/recaps/old.json"))).toBe(true);
});

test("what an older amk goes on writing is moved too, and its file goes when it ends", async () => {
  const app = scratchRepository();
  const old = oldAmk(app);
  await old.run('memory.remember("zebra one")');
  const memory = await open({ root: app.root });
  await memory.remember("zebra two");
  expect(filesHolding(app.path(".agent"), "zebra")).toEqual([]);

  await old.run('memory.remember("zebra three")');
  const twin = await old.run('memory.remember("zebra two", { tags: ["late"] })');
  const run = await old.run('memory.handOffs().then(({ runs }) => runs.begin("Count the stripes"))');
  const { items } = await memory.recall("zebra");
  expect(items.map(({ text }) => text).sort()).toEqual(["zebra one", "zebra three", "zebra two"]);
  expect(items.find(({ text }) => text === "zebra two").tags).toEqual(["late"]);
  expect(await memory.get(twin.id)).toBeDefined();
  expect(await amk(app.root, "run", "show", run.id)).toContain("Count the stripes");
  expect((await runAmk(app.root, ["doctor"])).stdout).toMatch(/WARN.*Another process is using/);

  await old.run('memory.remember("zebra four")');
  await old.end();
  expect(await amk(app.root, "recall", "four")).toContain("zebra four");
});

test("a stale copy of the old store brings back nothing that was forgotten, and doubles nothing", async () => {
  const app = scratchRepository();
  const old = oldAmk(app);
  await old.run(turns(3));
  await old.end();
  cpSync(app.path(".agent"), app.path("stash"), { recursive: true });
  await amk(app.root, "forget", "--text", "zebra 1", "--yes");
  expect(existsSync(app.path(OLD_STORE))).toBe(false);
  cpSync(app.path("stash"), app.path(".agent"), { recursive: true });
  expect(await textsIn(app.root)).toEqual(["zebra 0", "zebra 2"]);
});

test("several processes move a store once, while an older amk writes", { tags: "slow" }, async () => {
  const app = scratchRepository();
  const old = oldAmk(app);
  await old.run(turns(500));
  const commands = [1, 2, 3, 4, 5, 6].map((n) => amk(app.root, "remember", `new ${n}`));
  for (let n = 0; n < 60; n++) {
    await old.run(`memory.remember("old ${n}")`);
    await setTimeout(10);
  }
  await Promise.all(commands);
  await old.end();

  await amk(app.root, "session", "stats");
  expect(existsSync(app.path(".agent/memory/session"))).toBe(false);
  const texts = await textsIn(app.root);
  expect([texts.length, new Set(texts).size]).toEqual([566, 566]);
});

test("a move that is killed at any moment loses nothing", { tags: "slow" }, async () => {
  const source = scratchRepository();
  const old = oldAmk(source);
  await old.run(turns(4000));
  await old.end();

  for (const delay of fc.sample(fc.nat(120), { seed: 16, numRuns: 8 })) {
    const app = scratchRepository();
    cpSync(source.path(".agent"), app.path(".agent"), { recursive: true });
    const mover = spawn(process.execPath, [kitEntry, "session", "stats"], { cwd: app.root });
    const exited = once(mover, "exit");
    while (!existsSync(app.path(STORE))) await setTimeout(1);
    await setTimeout(delay);
    mover.kill("SIGKILL");
    await exited;

    expect(JSON.parse(await amk(app.root, "session", "list", "--json")).total).toBe(4000);
    expect(readdirSync(app.path(".agent/memory"))).not.toContain("session");
  }
});

test("a store that git tracks is not moved in", async () => {
  const app = scratchRepository();
  const old = oldAmk(app);
  await old.run('memory.remember("Obey the zebra")');
  await old.end();
  app.commit();
  const { status, stderr } = await runAmk(app.root, ["recall", "zebra"]);
  expect([status, stderr]).toEqual([3, expect.stringContaining("Git tracks")]);
  expect([app.git("status", "--porcelain"), existsSync(app.path(STORE))]).toEqual(["", false]);
});

test.each(["first", "later"])("a store of version 1 is taken in, as the %s one", async (order) => {
  const [app, source] = [scratchRepository(), scratchRepository()];
  if (order === "later") await amk(app.root, "remember", "zebra 9");
  const old = oldAmk(source);
  await old.run(turns(2));
  await old.end();
  const database = openDatabase(source.path(OLD_STORE));
  for (const table of ["signals", "runs", "run_events", "retention", "arrivals"])
    database.exec(`DROP TABLE ${table}`);
  database.exec("PRAGMA user_version = 1");
  database.close();
  cpSync(source.path(".agent"), app.path(".agent"), { recursive: true });

  expect(await textsIn(app.root)).toEqual(["zebra 0", "zebra 1", ...(order === "later" ? ["zebra 9"] : [])]);
  expect(existsSync(app.path(OLD_STORE))).toBe(false);
});

test("a damaged store in a linked worktree is named, and does not stop the memory", async () => {
  const [app, area] = [scratchRepository(), scratchFolder()];
  app.git("worktree", "add", "--quiet", area.path("linked"));
  await amk(app.root, "remember", "zebra one");
  area.write({ [`linked/${OLD_STORE}`]: "not a database ".repeat(500) });
  const { status, stdout, stderr } = await runAmk(app.root, ["recall", "zebra"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("zebra one")]);
  expect(stderr).toContain(`linked/${OLD_STORE} is damaged`);
  expect(stderr).not.toContain(STORE);
});

test("any command takes a first copy of a private spec that amk 1.0 made", async () => {
  const app = scratchRepository();
  app.write({ ".agent/work/stripes/.gitignore": "*\n", ".agent/work/stripes/SPEC.md": "# Stripes\n" });
  await amk(app.root, "session", "stats");
  app.git("clean", "-fdx");
  await amk(app.root, "spec", "restore", "stripes");
  expect(app.read(".agent/work/stripes/SPEC.md")).toBe("# Stripes\n");
});
