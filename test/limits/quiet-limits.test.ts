// Limits that no single command's output shows.
import { execFileSync } from "node:child_process";
import { EventEmitter } from "node:events";
import { writeFile } from "node:fs/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Queue } from "../../packages/codebase-memory/src/indexer/parse/queues.js";
import { ParseThread } from "../../packages/codebase-memory/src/indexer/parse/thread.js";
import { runGit } from "../../packages/core/src/git/index.js";
import { AMK_MCP, connect } from "../../packages/mcp-bridge/test/connect.js";
import { Atlas } from "../../packages/viewer/page/model/atlas.js";
import { moduleGraph } from "../../packages/viewer/page/model/modules.js";
import { snapshotIn } from "../../packages/viewer/test/project.js";
import { IS_THOROUGH } from "../support/fuzz.js";
import { kitEntry } from "../support/run-amk.js";
import { scratchFolder, scratchRepository } from "../support/scratch.js";
import { runCapped } from "./capped.js";
import { manyFiles, times } from "./limit.js";

const amk = (cwd: string, line: string) => runCapped([kitEntry, ...line.split(" ")], { cwd });

test.runIf(IS_THOROUGH)("MCP serves a team skill's file of 200 KB, and refuses a larger one", async () => {
  const { root } = scratchRepository({
    ".agent/skills/ship/SKILL.md": "---\nname: ship\ndescription: Ships it.\n---\n\nShip.\n",
    ".agent/skills/ship/at.md": "a".repeat(200_000),
    ".agent/skills/ship/past.md": "a".repeat(200_001),
  });
  const { client } = await connect(root, AMK_MCP);
  const read = (file: string) => client.readResource({ uri: `amk://skills/ship/${file}` });
  await expect(read("past.md")).rejects.toThrow("the limit is 200000");
  expect((await read("at.md")).contents[0].text).toHaveLength(200_000);
});

test.runIf(IS_THOROUGH).each([
  [300, false],
  [301, true],
])("reformatting one of a glob's %i files makes its note stale: %s", async (count, isStale) => {
  const { root, write } = scratchRepository(manyFiles(count, (n) => `src/f${n}.ts`, "function a() {}\n"));
  expect(await amk(root, "notes add --kind decision --title Sums --anchor src/*.ts")).toMatchObject({
    status: 0,
  });
  write({ "src/f0.ts": "function a() {\n}\n" });
  const { output } = await amk(root, "notes list");
  expect(output).toContain("Sums");
  expect(/stale/i.test(output)).toBe(isStale);
});

test.runIf(IS_THOROUGH).each([
  { name: "the 200th build", builds: 199, rows: 1, kept: 200 },
  { name: "the 201st build", builds: 200, rows: 1, kept: 200 },
  { name: "the 2,000th folder", builds: 3, rows: 1_997, kept: 4 },
  { name: "the 2,001st folder", builds: 3, rows: 1_998, kept: 3 },
])("drift's log keeps $kept builds after $name", async ({ builds, rows, kept }) => {
  const LOG = ".agent/memory/history/v1.json";
  const earlier = times(builds, (n) => ({
    at: new Date(Date.UTC(2020, 0, 1, n)).toISOString(),
    files: 1,
    lines: n,
    symbols: 0,
    changes: times(n === 0 ? rows : 1, (row) => [`f${row}`, 0, 1, 0]),
  }));
  const folder = scratchFolder({
    "a.ts": "function a() {}\n",
    [LOG]: JSON.stringify({ folders: [], builds: earlier }),
  });
  expect(await amk(folder.root, "drift")).toMatchObject({ status: 0 });
  const after = JSON.parse(folder.read(LOG)).builds;
  expect(after.slice(0, -1)).toEqual(earlier.slice(1 - kept));
  expect(after.at(-1)).toMatchObject({ symbols: 1 });
});

test.runIf(IS_THOROUGH).each([0, 1])(
  "a diagram has 48 modules, and a text 4,000 characters, when given %i more",
  async (over) => {
    const folder = scratchFolder(manyFiles(48 + over, (n) => `m${n}/a.ts`, "function a() {}\n"));
    const text = "z".repeat(4_000 + over);
    for (const line of [
      `remember ${text}`,
      `notes add --kind decision --title Sums --body ${text}`,
      "view --no-open --out page.html",
    ])
      expect(await amk(folder.root, line)).toMatchObject({ status: 0 });

    const { project, code, notes, conversations } = snapshotIn(folder.read("page.html"));
    const atlas = new Atlas(project, code);
    expect(moduleGraph(atlas, atlas.root)).toMatchObject({ modules: { length: 48 }, leftOut: over });
    expect([notes.items[0].body.length, conversations.items[0].text.length]).toEqual([4_000, 4_000]);
    expect([notes.items[0].isCut, conversations.items[0].isCut]).toEqual([over > 0, over > 0]);
  },
);

// No known file stalls a grammar, so the worker is a silent one, and the clock is simulated.
test.runIf(IS_THOROUGH)(
  "a file that stalls the parser for 20 seconds is skipped, and the rest are queued again",
  async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const worker = Object.assign(new EventEmitter(), { postMessage() {}, terminate: async () => {} });
    const thread = new ParseThread(worker);
    worker.emit("message");
    const queue = new Queue(false);
    for (const path of ["next.ts", "stalls.ts"]) queue.putFirst({ path, language: { extensions: ["ts"] } });
    const receive = vi.fn();
    const drained = thread.drain(queue, receive);

    await vi.advanceTimersByTimeAsync(19_999);
    expect(receive).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    await drained;
    expect(receive.mock.calls).toMatchObject([[{ path: "stalls.ts" }, { reason: "too-slow" }]]);
    expect([queue.take(), queue.take()]).toMatchObject([{ path: "next.ts" }, undefined]);
  },
);

// git waits for a named pipe as it would for a dead network drive. The clock is simulated.
test.skipIf(process.platform === "win32")("git has two minutes, and its silence is no answer", async () => {
  const { root, path } = scratchFolder();
  execFileSync("mkfifo", [path("late"), path("never")]);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());

  const late = runGit(root, ["hash-object", "late"]);
  vi.advanceTimersByTime(119_999);
  await writeFile(path("late"), "");
  expect(await late).toMatch(/^\w{40}\n$/);

  const never = runGit(root, ["hash-object", "never"]);
  vi.advanceTimersByTime(120_000);
  await expect(never).rejects.toMatchObject({
    code: "git_failed",
    message: expect.stringContaining("no answer in 2 minutes"),
  });
});
