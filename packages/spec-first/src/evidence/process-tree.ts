// The command stays in amk's own process group, so that Ctrl-C, or a host that ends amk's group, ends it too.
// A timeout therefore has to find what the command has started.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 100;

/** Asks a process and all that is below it to end, and after `graceMs` kills what has not. */
export async function endTree(pid: number, graceMs: number): Promise<void> {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    return;
  }

  const deadline = performance.now() + graceMs;
  let left = treesOf([pid]);
  signalAll(left, "SIGTERM");
  while (left.length > 0 && performance.now() < deadline) {
    await sleep(POLL_MS);
    left = treesOf(left);
  }
  signalAll(left, "SIGKILL");
}

/** Those of `roots` that still run, and their descendants. */
function treesOf(roots: readonly number[]): number[] {
  const parents = runningProcesses();
  if (parents.size === 0) return [...roots];
  const found = new Set(roots.filter((pid) => parents.has(pid)));
  for (const above of found) {
    for (const [pid, parent] of parents) if (parent === above) found.add(pid);
  }
  return [...found];
}

/** Each one's parent, by its id. Empty if the system will not say. */
function runningProcesses(): Map<number, number> {
  // Small Linux images have no ps.
  const rows = process.platform === "linux" ? rowsOfProc() : rowsOfPs();
  const running = rows.flatMap((row) => {
    const [pid, state = "Z", parent] = row.trim().split(/\s+/);
    return state.startsWith("Z") ? [] : [[Number(pid), Number(parent)] as const];
  });
  return new Map(running);
}

function rowsOfProc(): string[] {
  const pids = orElse([], () => readdirSync("/proc")).filter((name) => /^\d+$/.test(name));
  // The second field is the program's name in brackets, which may hold anything.
  return pids.map((pid) =>
    orElse("", () => readFileSync(`/proc/${pid}/stat`, "utf8").replace(/\(.*\)/s, "")),
  );
}

function rowsOfPs(): string[] {
  const columns = ["pid=", "state=", "ppid="].flatMap((column) => ["-o", column]);
  const { stdout, error } = spawnSync("ps", ["-A", ...columns], { encoding: "utf8" });
  return error ? [] : stdout.split("\n");
}

function signalAll(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) orElse(false, () => process.kill(pid, signal));
}

/** Any process may end between two looks at it. */
function orElse<Result>(fallback: Result, attempt: () => Result): Result {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}
