import type { SpawnSyncReturns } from "node:child_process";
import { gitInvocation, TIME_LIMIT_MS } from "./invocation.js";

/** Runs git for a caller that cannot wait for a promise. */
export function runGitSync(folder: string, args: readonly string[]): SpawnSyncReturns<Buffer> {
  // Every hook loads this module and few call it, so the slow import waits until here.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { command, options } = gitInvocation(folder, args);
  return spawnSync("git", command, { ...options, timeout: TIME_LIMIT_MS });
}
