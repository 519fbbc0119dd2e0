import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname } from "node:path";
import { openDatabase } from "@amk/core/sqlite";
import { expect, test } from "vitest";
import { runCapped } from "../../../test/limits/capped.js";
import { fuzz, IS_THOROUGH, SCALE, SEED } from "../../../test/support/fuzz.js";
import { pick, seeded, type Random } from "../../../test/support/mutate.js";
import { kitEntry } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { SHOP } from "../../../test/support/shop.js";
import { project } from "./project.js";

const FAULT = /This is a fault in amk|^\s+at .*:\d+:\d+/m;
const RECEIPT = ".agent/amk-receipt.json";
const USERS_FILES = {
  "AGENTS.md": "# Mine\n",
  ".claude/settings.json": '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"Mine"}]}]}}\n',
  ".codex/config.toml": 'model = "Mine"\n',
  "a.ts": "// Mine\n",
};

test.runIf(IS_THOROUGH)("a damaged receipt is followed or refused, and the user's text stays", async () => {
  const app = project(USERS_FILES);
  expect(await app.amk("init --skills session --hooks --mcp --host claude-code,codex")).toMatchObject({
    status: 0,
  });
  app.commit();
  let runs = 0;
  await fuzz([JSON.stringify(app.json(RECEIPT))], 5, async (text) => {
    app.git("reset", "--quiet", "--hard");
    app.write({ [RECEIPT]: text });
    const { stdout, stderr } = await app.amk(runs++ % 2 === 0 ? "uninstall" : "init");
    expect(stdout + stderr).not.toMatch(FAULT);
    for (const path of Object.keys(USERS_FILES)) expect(app.read(path)).toContain("Mine");
  });
});

const PAGE = 4_096;

/** As a failing disk or a broken copy leaves a file. */
function damaged(random: Random, whole: Buffer): Buffer {
  const bytes = Buffer.from(whole);
  const page = random(bytes.length / PAGE) * PAGE;
  const scatter = (count: number, place: () => number) => {
    for (let left = count; left > 0; left--) bytes[place()] = random(256);
    return bytes;
  };
  return pick(random, [
    () => scatter(2, () => random(100)),
    () => scatter(3, () => page + random(16)),
    // A page fills from its end.
    () => scatter(8, () => page + PAGE - 1 - random(300)),
    () => scatter(100, () => random(bytes.length)),
    () => bytes.fill(pick(random, [0, 255]), page, page + PAGE),
    () => bytes.subarray(0, 1 + random(bytes.length)),
  ])();
}

/** Whether the command answered. If it did not, it must have refused. */
async function answers(cwd: string, line: string) {
  const { status, output } = await runCapped([kitEntry, ...line.split(" ")], { cwd });
  expect(output).not.toMatch(FAULT);
  expect(status).toBeTypeOf("number");
  return status === 0;
}

/** Gives `check` a project whose database `path` is damaged anew each time. */
async function fuzzDatabase(app, path: string, runs: number, check: (bytes: Buffer, run: number) => unknown) {
  // The log is folded in on a copy, so that this process holds no lock on the project's.
  const copy = scratchFolder();
  cpSync(app.path(dirname(path)), copy.root, { recursive: true });
  const database = openDatabase(copy.path(basename(path)));
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
  const whole = readFileSync(copy.path(basename(path)));

  const random = seeded(SEED);
  const failures: string[] = [];
  for (let run = 0; run < runs * SCALE; run++) {
    const bytes = damaged(random, whole);
    for (const log of ["-wal", "-shm"]) rmSync(app.path(path + log), { force: true });
    app.write({ [path]: bytes });
    try {
      await check(bytes, run);
    } catch (error) {
      failures.push(`Run ${run}: ${error.message} ${error.actual}`.slice(0, 600));
    }
  }
  expect(failures, `Seed ${SEED}`).toEqual([]);
}

test.runIf(IS_THOROUGH)(
  "a session store with damaged bytes is read or refused, and loses no more",
  async () => {
    const STORE = ".git/amk/session/sessions.db";
    const turn = (n: number) =>
      JSON.stringify({
        type: "user",
        sessionId: "s",
        timestamp: new Date(),
        message: { content: `Precious total ${n}.` },
      });
    const app = scratchRepository({ "t.jsonl": Array.from({ length: 150 }, (_, n) => turn(n)).join("\n") });
    const lines = ["recall total", "session list", "remember Another"];
    for (const line of ["session import t.jsonl", ...lines]) expect(await answers(app.root, line)).toBe(true);

    const turnsIn = (text: string) => text.match(/Precious total \d+\./g) ?? [];
    await fuzzDatabase(app, STORE, 3, async (bytes, run) => {
      await answers(app.root, lines[run % lines.length]);
      const files = [STORE, `${STORE}-wal`].map(app.path).filter(existsSync);
      const left = files.map((file) => readFileSync(file, "latin1")).join("");
      expect(turnsIn(bytes.toString("latin1")).filter((each) => !left.includes(each))).toEqual([]);
    });
  },
);

test.runIf(IS_THOROUGH)("an index with damaged bytes answers, is rebuilt, or is refused", async () => {
  const app = scratchRepository(SHOP);
  const lines = ["callers Cart.total", "find total", "map", "routes"];
  for (const line of lines) expect(await answers(app.root, line)).toBe(true);
  await fuzzDatabase(app, ".agent/memory/graph/index.db", 2, async (_, run) => {
    await answers(app.root, lines[run % lines.length]);
    expect(app.git("status", "--porcelain")).toBe("");
  });
});
