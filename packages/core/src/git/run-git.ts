import { execFile } from "node:child_process";
import { dirname, resolve } from "node:path";

// Set while a git hook runs, these would aim every command at that hook's repository.
const REPOSITORY_VARIABLES = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;

/** Runs git in `folder`. Resolves to its output, or to `undefined` if git is missing or the command fails. */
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
  const options = {
    // A partial clone would otherwise fetch what it lacks, from wherever its settings say.
    env: { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1" },
    // Windows looks for a program in the working folder first, so that must not be the repository.
    cwd: dirname(process.execPath),
    maxBuffer: 2 ** 29,
    timeout: 120_000,
    windowsHide: true,
    encoding: "buffer" as const,
  };
  // An unpacked archive brings its own git settings, and a file monitor there is a command to run.
  const command = ["-C", resolve(folder), "-c", "core.fsmonitor=false", ...args];

  return new Promise((answer) => {
    const git = execFile("git", command, options, (error, stdout) => answer(error ? undefined : stdout));
    // A git that stops reading has failed, and says so by its exit status.
    git.stdin?.on("error", () => {}).end(input);
  });
}
