import { systemErrorCode } from "../errors.js";
import { gitInvocation, stalledIn, TIME_LIMIT_MS } from "./invocation.js";

/** Whether git tracks any file at or below `path`, in any case. */
export function isTracked(folder: string, path: string): boolean {
  // Every hook loads this module and few call it, so the slow import waits until here.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { command, options } = gitInvocation(folder, ["ls-files", "--", `:(icase,literal)${path}`]);
  const { status, stdout, error } = spawnSync("git", command, { ...options, timeout: TIME_LIMIT_MS });
  if (systemErrorCode(error) === "ETIMEDOUT") throw stalledIn(folder);
  return status === 0 && stdout.length > 0;
}
