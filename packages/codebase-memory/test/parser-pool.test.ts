import { execFileSync } from "node:child_process";
import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project } from "./support/project.js";

test("one worker serves every edit and every engine, and is replaced once it has been idle", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  const workers: Worker[] = [];
  const note = (worker: Worker) => void workers.push(worker);
  process.on("worker", note);
  onTestFinished(() => {
    process.off("worker", note);
    vi.useRealTimers();
  });

  const first = await project({ "a.py": "def a(): pass\n" });
  await first.memory.index();
  first.write({ "b.py": "from a import a\na()\n" });
  expect((await first.memory.callers("a")).total).toBe(1);
  const second = await project({ "c.ts": "function c() {}\nc();\n" });
  expect((await second.memory.callers("c")).total).toBe(1);
  expect(workers).toHaveLength(1);

  const ended = new Promise((resolve) => workers[0]?.once("exit", resolve));
  vi.advanceTimersByTime(120_000);
  await ended;
  second.write({ "d.ts": "function d() {}\nd();\n" });
  expect((await second.memory.callers("d")).total).toBe(1);
  expect(workers).toHaveLength(2);
});

test("a program that never closes its engine still exits, with a thread and a process kept", () => {
  const { root } = scratchFolder({ "a.py": "def a(): pass\n", "b.sh": "b() { :; }\n" });
  const program = `
    import { openCodebaseMemory } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url).href)};
    const memory = await openCodebaseMemory({ root: process.argv[1] });
    await memory.index();
    console.log((await memory.index({ full: true })).symbols);`;
  // The limit is below the time for which an idle worker is kept.
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program, root], {
    encoding: "utf8",
    timeout: 100_000,
  });
  expect(output).toBe("2\n");
});

test("a worker that ends while it parses is replaced, and its file is not blamed", async () => {
  const { memory, write } = await project({ "a.py": "def a(): pass\n" });
  await memory.index();
  const post = vi.spyOn(Worker.prototype, "postMessage").mockImplementationOnce(function (this: Worker) {
    void this.terminate();
  });
  onTestFinished(() => post.mockRestore());

  write({ "b.py": "from a import a\na()\n" });
  expect(await memory.callers("a")).toMatchObject({ total: 1, limits: [] });
  // A file that was written just before the first index may be read again too.
  expect(post.mock.calls.length).toBeGreaterThanOrEqual(2);
});

test(
  "a file that ends every worker is skipped, and the other files are indexed",
  { tags: "slow" },
  async () => {
    // oxlint-disable-next-line typescript/unbound-method -- it is called with its worker below
    const { postMessage } = Worker.prototype;
    const ending = new WeakSet<Worker>();
    const post = vi.spyOn(Worker.prototype, "postMessage").mockImplementation(function (this: Worker, job) {
      if (job.request.path === "a.py") ending.add(this);
      if (ending.has(this)) void this.terminate();
      else postMessage.call(this, job);
    });
    onTestFinished(() => post.mockRestore());

    const { memory, write } = await project({ "z.py": "def z(): pass\n" });
    await memory.index();
    write({ "a.py": "def a(): pass\n", "b.py": "from z import z\nz()\n" });
    expect((await memory.callers("z")).total).toBe(1);
    expect((await memory.coverage()).items).toMatchObject([{ path: "a.py", status: "skipped" }]);
  },
);
