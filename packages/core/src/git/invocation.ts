import { dirname, resolve } from "node:path";
import { AmkError } from "../errors.js";

const TIME_LIMIT_MINUTES = 2;
export const TIME_LIMIT_MS = TIME_LIMIT_MINUTES * 60_000;

// Set while a git hook runs, these would aim every command at that hook's repository.
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

/** The arguments and process options with which git is safe to run in a repository that amk does not trust. */
export function gitInvocation(folder: string, args: readonly string[]) {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name));
  const options = {
    // A partial clone would otherwise fetch what it lacks, from wherever its settings say.
    env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" },
    // Windows looks for a program in the working folder first, so that must not be the repository.
    cwd: dirname(process.execPath),
    maxBuffer: 2 ** 29,
    windowsHide: true,
    encoding: "buffer" as const,
  };
  // An unpacked archive brings its own git settings, and a file monitor there is a command to run.
  return { command: ["-C", resolve(folder), "-c", "core.fsmonitor=false", ...args], options };
}

export function stalledIn(folder: string): AmkError {
  return new AmkError(
    "git_failed",
    `git gave no answer in ${TIME_LIMIT_MINUTES} minutes in ${resolve(folder)}.`,
    {
      hint: 'See whether "git status" ends there. A network drive, or a .gitignore pattern with many *, can stall it.',
    },
  );
}
