import { execFile } from "node:child_process";
import { gitInvocation, stalledIn, TIME_LIMIT_MS } from "./invocation.js";

/**
 * Runs git in `folder`. Resolves to its output, or to `undefined` if git is missing or the command fails.
 * A git that stalls is ended and reported as `git_failed`, since callers would read its silence as a "no".
 */
export async function runGit(
  folder: string,
  args: readonly string[],
  input?: string,
): Promise<string | undefined> {
  return (await runGitForBytes(folder, args, input))?.toString();
}

/** `runGit`, for output that need not be UTF-8. */
export function runGitForBytes(
  folder: string,
  args: readonly string[],
  input?: string,
): Promise<Buffer | undefined> {
  const { command, options } = gitInvocation(folder, args);
  const stop = new AbortController();

  return new Promise((answer, reject) => {
    const git = execFile("git", command, { ...options, signal: stop.signal }, (error, stdout) => {
      clearTimeout(timer);
      if (stop.signal.aborted) reject(stalledIn(folder));
      else answer(error ? undefined : stdout);
    });
    const timer = setTimeout(() => stop.abort(), TIME_LIMIT_MS);
    // A git that stops reading has failed, and says so by its exit status.
    git.stdin?.on("error", () => {}).end(input);
  });
}
