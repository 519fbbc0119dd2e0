import { systemErrorCode } from "../errors.js";
import { stalledIn } from "./invocation.js";
import { runGitSync } from "./run-git-sync.js";

/** Whether git tracks any file at or below `path`, in any case. */
export function isTracked(folder: string, path: string): boolean {
  const { status, stdout, error } = runGitSync(folder, ["ls-files", "--", `:(icase,literal)${path}`]);
  if (systemErrorCode(error) === "ETIMEDOUT") throw stalledIn(folder);
  return status === 0 && stdout.length > 0;
}
