import { execFile } from "node:child_process";
import { dirname, resolve } from "node:path";
import { AmkError } from "../errors.js";

const TIME_LIMIT_MINUTES = 2;

// Set while a git hook runs, these would aim every command at that hook's repository.
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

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
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const stop = new AbortController();
  const options = {
    // A partial clone would otherwise fetch what it lacks, from wherever its settings say.
    env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" },
    // Windows looks for a program in the working folder first, so that must not be the repository.
    cwd: dirname(process.execPath),
    maxBuffer: 2 ** 29,
    signal: stop.signal,
    windowsHide: true,
    encoding: "buffer" as const,
  };
  // An unpacked archive brings its own git settings, and a file monitor there is a command to run.
  const command = ["-C", resolve(folder), "-c", "core.fsmonitor=false", ...args];

  return new Promise((answer, reject) => {
    const git = execFile("git", command, options, (error, stdout) => {
      clearTimeout(timer);
      if (stop.signal.aborted) reject(stalledIn(folder));
      else answer(error ? undefined : stdout);
    });
    const timer = setTimeout(() => stop.abort(), TIME_LIMIT_MINUTES * 60_000);
    // A git that stops reading has failed, and says so by its exit status.
    git.stdin?.on("error", () => {}).end(input);
  });
}

function stalledIn(folder: string): AmkError {
  return new AmkError(
    "git_failed",
    `git gave no answer in ${TIME_LIMIT_MINUTES} minutes in ${resolve(folder)}.`,
    {
      hint: 'See whether "git status" ends there. A network drive, or a .gitignore pattern with many *, can stall it.',
    },
  );
}
