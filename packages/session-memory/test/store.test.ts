import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { openDatabase } from "@amk/core/sqlite";
import { skill } from "@amk/session-memory/skill";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { kitEntry } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import {
  chat,
  commands,
  filler,
  FOLDER,
  onDisk,
  onPostgres,
  open,
  SCRUBBED,
  STORE,
  texts,
  TOKEN,
} from "./support.js";

afterEach(() => vi.unstubAllEnvs());

/** A copy, which no connection has open: on Node 20 a closed one keeps its files until it is collected. */
async function storeWith(text: string) {
  const original = scratchRepository();
  const memory = await open({ root: original.root });
  await memory.remember(text);
  await memory.recordMany(filler());
  tamper(original.path(STORE), "PRAGMA wal_checkpoint(TRUNCATE)");
  const project = scratchRepository();
  project.write({ [STORE]: readFileSync(original.path(STORE)) });
  return project;
}

function tamper(path: string, sql: string) {
  const database = openDatabase(path);
  database.exec(sql);
  database.close();
}

const storeCheck = async (root: string) =>
  (await skill.diagnose({ root })).find(({ name }) => name === "store");

describe("where it lives", () => {
  test.skipIf(onPostgres)(
    "reading makes no file, and writing leaves git clean and the store private",
    async () => {
      const project = scratchRepository();
      const memory = await open({ root: project.root });
      await Promise.all([
        memory.recall("words"),
        memory.stats(),
        memory.prune(),
        memory.forget({ text: "words" }),
      ]);
      expect(await storeCheck(project.root)).toMatchObject({ status: "PASS" });
      expect([".agent", ".git/amk"].filter((path) => existsSync(project.path(path)))).toEqual([]);

      await memory.remember("some words");
      expect(project.git("status", "--porcelain")).toBe("");
      expect(process.platform === "win32" ? 0 : statSync(project.path(STORE)).mode & 0o077).toBe(0);
      expect(await storeCheck(project.root)).toMatchObject({
        status: "PASS",
        detail: "1 entry in 0 conversations.",
      });
    },
  );

  test("an explicit path needs no project", async () => {
    const path = scratchFolder().path("it's né w/memory.db");
    await (await open({ path })).remember("kept");
    expect(texts(await (await open({ path })).recall("kept"))).toEqual(["kept"]);
  });

  test("worktrees share one memory that outlives them, and a namesake repository shares nothing", async () => {
    const [project, elsewhere] = [scratchRepository(), scratchFolder()];
    project.git("worktree", "add", "--quiet", "-b", "feature", elsewhere.path("a/app"));
    elsewhere.git("init", "--quiet", "b/app");
    const inWorktree = await open({ root: elsewhere.path("a/app") });
    await inWorktree.remember("made in the worktree");
    await inWorktree.close();
    project.git("worktree", "remove", elsewhere.path("a/app"));

    expect((await (await open({ root: project.root })).recall("worktree")).items).toMatchObject([
      { branch: "feature" },
    ]);
    expect((await (await open({ root: elsewhere.path("b/app") })).stats()).entries).toBe(0);
  });

  test.skipIf(onPostgres)("a link cannot move the store out of the project", async () => {
    const [project, outside] = [scratchRepository(), scratchFolder()];
    project.write({ ".git/amk/keep": "" });
    symlinkSync(outside.root, project.path(FOLDER), "junction");
    await expect((await open({ root: project.root })).remember("words")).rejects.toThrow(/link/);
  });
});

describe.skipIf(onPostgres)("a store that cannot be used is left as it is", () => {
  test.each([
    ["overwritten", "store_damaged", (path) => writeFileSync(path, "not a database ".repeat(500))],
    ["cut short", "store_damaged", (path) => writeFileSync(path, readFileSync(path).subarray(0, 10_000))],
    [
      "emptied beside its log",
      "store_damaged",
      (path) => [writeFileSync(path, ""), writeFileSync(`${path}-wal`, "log")],
    ],
    ["from a newer version", "newer_format", (path) => tamper(path, "PRAGMA user_version = 99")],
    ["another program's", "not_a_session_store", (path) => tamper(path, "PRAGMA application_id = 1")],
  ])("%s", async (_, code, spoil) => {
    const project = await storeWith("precious");
    spoil(project.path(STORE));
    const before = readFileSync(project.path(STORE));

    await expect(open({ root: project.root })).rejects.toMatchObject({
      code,
      hint: expect.stringMatching(/\w/),
    });
    expect(await storeCheck(project.root)).toMatchObject({
      status: "FAIL",
      fix: expect.stringMatching(/\w/),
    });
    expect(readFileSync(project.path(STORE)).equals(before)).toBe(true);
  });
});

test.skipIf(onPostgres).each([
  ["cut short", (bytes: Buffer) => bytes.subarray(0, bytes.lastIndexOf("turn 190 "))],
  ["with a page overwritten", (bytes: Buffer) => bytes.fill(0xff, ...pageOf(bytes.lastIndexOf("turn 100 ")))],
])("importing a store %s recovers the rest, and leaves it as it is", async (_, spoil) => {
  const folder = scratchFolder();
  const original = await open({ path: folder.path("a.db") });
  const [first] = await original.recordMany(
    filler(200).map(({ session }, n) => ({ session, text: `turn ${n} ${"-".repeat(500)}` })),
  );
  await original.forget({ ids: [(await original.remember("regretted")).id] });
  tamper(folder.path("a.db"), "PRAGMA wal_checkpoint(TRUNCATE)");
  const bytes = spoil(readFileSync(folder.path("a.db")));
  folder.write({ "damaged.db": bytes });

  const memory = await open({ path: folder.path("new.db") });
  const { added, brokenLines } = await memory.import({ paths: [folder.path("damaged.db")] });
  expect(added).toBeGreaterThan(150);
  expect(brokenLines).toBeGreaterThanOrEqual(200 - added);
  expect(brokenLines).toBeGreaterThan(0);
  expect(await memory.get(first.id)).toEqual(first);
  expect(readFileSync(folder.path("damaged.db")).equals(bytes)).toBe(true);
  await expect(memory.import({ paths: [folder.path("new.db")] })).rejects.toThrow(/the store itself/);
});

const pageOf = (offset: number) => [offset - (offset % 4096), offset - (offset % 4096) + 4096];

test.skipIf(onPostgres).each(["DROP TABLE index_postings", "UPDATE index_segments SET version = 'old'"])(
  "the index is only derived: %s",
  async (sql) => {
    const project = await storeWith("precious");
    tamper(project.path(STORE), sql);
    const memory = await open({ root: project.root });
    expect(texts(await memory.recall("precious"))).toEqual(["precious"]);
    await memory.recordMany(filler(300));
    expect(texts(await memory.recall("precious"))).toEqual(["precious"]);
  },
);

test("an open memory sees what another connection writes", async () => {
  const project = scratchRepository();
  const [reader, writer] = [await open({ root: project.root }), await open({ root: project.root })];
  for (const total of [0, 1, 2]) {
    expect((await reader.recall("news")).total).toBe(total);
    await writer.remember(`news ${total}`);
  }
});

describe("secrets", () => {
  test("none reaches the disk, wherever it stands", async () => {
    const project = scratchRepository();
    const memory = await open({ root: project.root, settings: { maxEntryLength: 200 } });
    const commit = "9fceb02d0ae598e95dc970b74767f19372d61af8";
    const key = [
      "-----BEGIN",
      "PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END",
      "PRIVATE KEY-----",
    ];
    const stored = await memory.recordMany(
      chat(
        `session ${TOKEN}`,
        `export DB_PASSWORD=swordfish at ${commit}`,
        "postgres://app:hunter2@db/shop",
        key.join(" "),
        `${"word ".repeat(37)}${TOKEN} ${"word ".repeat(20)}`,
        `\u001b[31m${TOKEN}\u001b[0m`,
        "My diagnosis is <private>lumbago <private>and</private> gout</private>, so <PRIVATE>sciatica",
      ),
    );
    await memory.remember("labels", {
      tags: [TOKEN],
      sources: [`https://x.test/?token=${TOKEN}`],
      speaker: TOKEN,
    });
    await memory.reindex();

    expect(await onDisk(project.root)).not.toMatch(/swordfish|hunter2|miievq|a1b2c3|lumbago|gout|sciatica/);
    expect(stored[0].text).toBe(`export DB_PASSWORD=[REDACTED] at ${commit}`);
    expect(stored[3].truncated).toBe(true);
    expect(stored[5].text).toBe("My diagnosis is [private], so [private]");
  });

  test.skipIf(onPostgres)("one that an older version stored is redacted on recall", async () => {
    const project = await storeWith("deploy with it");
    tamper(project.path(STORE), `UPDATE entries SET text = 'deploy with ${TOKEN}' WHERE kind = 'fact'`);
    expect(texts(await (await open({ root: project.root })).recall("deploy"))).toEqual([
      "deploy with [REDACTED]",
    ]);
  });
});

test("an oversized entry is cut between characters, and says so", async () => {
  const memory = await open({ path: ":memory:", settings: { maxEntryLength: 100 } });
  const long = fc.string({ unit: fc.constantFrom("a", "é", "😀", "𠮷"), minLength: 101, maxLength: 200 });
  const property = fc.asyncProperty(long, async (text) => {
    const entry = await memory.get((await memory.record({ session: "s", text })).id);
    expect(entry.truncated).toBe(true);
    expect(entry.text.length).toBeLessThanOrEqual(100);
    expect(entry.text.isWellFormed() && text.startsWith(entry.text.slice(0, -1))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

describe("forget", () => {
  test.each([
    ["id", (id) => ({ ids: [id] })],
    ["session", () => ({ session: "quokka-chat" })],
    ["text", () => ({ text: "ZANZIBAR  project" })],
    ["date", () => ({ until: "2025-01-01" })],
  ])("by %s takes the words out of every file, while another connection is open", async (_, selectionOf) => {
    const project = scratchRepository();
    const [memory, other] = [await open({ root: project.root }), await open({ root: project.root })];
    const text = `The Zanzibar project ${"is long ".repeat(1_000)}zanzibar`;
    const { id } = await memory.record({ session: "quokka-chat", text, at: "2025-01-01", tags: ["wombat"] });
    await memory.recordMany(filler());
    expect((await other.recall("zanzibar")).total).toBe(1);
    expect(await onDisk(project.root)).toContain("zanzibar");

    expect(await memory.previewForget(selectionOf(id))).toMatchObject({ total: 1, items: [{ id }] });
    expect(await memory.forget(selectionOf(id))).toEqual({ total: 1, ...SCRUBBED });
    expect(await onDisk(project.root)).not.toMatch(/zanzibar|quokka|wombat/);
    expect((await other.recall("zanzibar")).total).toBe(0);
    expect((await other.recall("padding")).total).toBe(80);
  });

  test.skipIf(onPostgres)(
    "says so when a reader keeps the words in the log, and pruning finishes the job",
    { tags: "slow" },
    async () => {
      const project = await storeWith("zanzibar");
      const onWarning = vi.fn();
      const memory = await open({ root: project.root, onWarning });
      const reader = openDatabase(project.path(STORE));
      reader.exec("BEGIN; SELECT count(*) FROM entries");
      expect(await memory.forget({ text: "zanzibar" })).toEqual({ total: 1, scrubbed: false });
      expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("may linger"));
      reader.close();
      expect(await storeCheck(project.root)).toMatchObject({ status: "WARN" });

      await memory.prune();
      expect(await onDisk(project.root)).not.toContain("zanzibar");
    },
  );

  test("takes earlier wordings with it, so that none becomes current again", async () => {
    const memory = await open();
    const first = await memory.remember("port 1000");
    const second = await memory.revise(first.id, "port 2000");
    await memory.revise(second.id, "port 3000");
    expect((await memory.forget({ ids: [second.id] })).total).toBe(2);
    expect(texts(await memory.list())).toEqual(["port 3000"]);
  });
});

test("pruning removes old and surplus turns, and never a fact", async () => {
  const memory = await open();
  await memory.remember("an old fact", { at: "2001-01-01" });
  await memory.recordMany([
    { session: "old", text: "an old turn", at: "2001-01-01" },
    ...chat("s", "1st", "2nd", "3rd"),
  ]);
  expect(await memory.prune({ dryRun: true })).toEqual({ total: 1 });
  expect(await memory.prune({ maxTurns: 2 })).toEqual({ total: 2 });
  expect(texts(await memory.list())).toEqual(["an old fact", "2nd", "3rd"]);
  expect((await memory.sessions()).items).toMatchObject([{ session: "s", entries: 2, opening: "2nd" }]);
});

test.skipIf(onPostgres)("the environment can stop all reading and writing", async () => {
  const project = await storeWith("the zanzibar quokka");
  const before = await onDisk(project.root);
  vi.stubEnv("AGENT_MEMORY_KIT_DISABLE_SESSION_MEMORY", "1");
  const kit = commands(project.root);

  expect(await kit.hook({ type: "prompt", session: "s", text: "the zanzibar quokka" })).toEqual([]);
  for (const [name, input] of [
    ["recall", { words: "zanzibar" }],
    ["remember", { text: "more" }],
    ["session import", {}],
  ]) {
    await expect(kit.run(name, input)).rejects.toMatchObject({ code: "session_memory_disabled" });
  }
  expect(await storeCheck(project.root)).toMatchObject({ status: "SKIP" });
  expect(await onDisk(project.root)).toBe(before);
});

test("a misspelt setting is an error, rather than capture that goes on", async () => {
  const project = scratchFolder({ ".agent/amk.json": '{ "session": { "captur": false } }' });
  await expect(open({ root: project.root })).rejects.toThrow(/captur/);
});

test.skipIf(onPostgres).each(["its own write", "a hook's write"])(
  "a store that is overwritten in place right after %s is noticed",
  async (writer) => {
    const folder = scratchRepository({ "a.txt": "" });
    const [path, backup] = [folder.path(STORE), folder.path("b.db")];
    const other = await open({ path: backup });
    await other.recordMany(filler(600));
    await other.remember("precious backup");
    await other.close();

    const warnings: string[] = [];
    const memory = await open({ root: folder.root, onWarning: (text) => warnings.push(text) });
    await memory.remember("precious original");
    const event = {
      hook_event_name: "UserPromptSubmit",
      session_id: "s",
      prompt: "Look at the failing upload test",
    };
    if (writer === "a hook's write")
      execFileSync(process.execPath, [kitEntry, "hook", "claude-code"], {
        cwd: folder.root,
        input: JSON.stringify(event),
      });
    writeFileSync(path, readFileSync(backup));
    await memory.remember("precious later");
    expect(warnings).toEqual([expect.stringContaining("was replaced")]);
    await memory.close();
    expect(texts(await (await open({ path })).recall("precious")).sort()).toEqual([
      "precious backup",
      "precious later",
    ]);
  },
);
