import { appendFileSync, mkdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { AmkError, messageOf } from "../errors.js";
import { runGit } from "./run-git.js";

/**
 * Call it before writing a private file that the user named. If git would add the file, this lists it in the
 * repository's `info/exclude`, and returns a sentence that says so. It refuses a file that cannot be hidden that way.
 */
export async function hideFromGit(file: string): Promise<string | undefined> {
  const folder = dirname(file);
  const layout = await runGit(folder, [
    "rev-parse",
    "--is-inside-work-tree",
    "--git-path",
    "info/exclude",
    "--show-prefix",
  ]);
  const [isInWorktree, excludePath = "", prefix = ""] = layout?.split("\n") ?? [];
  const isIgnored = () => isIgnoredByGit(folder, basename(file));
  if (isInWorktree !== "true" || (await isIgnored())) return undefined;

  const excludeFile = resolve(folder, excludePath);
  const pattern = ignorePatternFor(prefix + basename(file));
  let cause = "git tracks it, or a .gitignore brings it back";
  try {
    mkdirSync(dirname(excludeFile), { recursive: true });
    appendFileSync(excludeFile, `\n${pattern}\n`);
    if (await isIgnored()) return `${file} holds private data, so it is now listed in ${excludeFile}.`;
  } catch (error) {
    cause = messageOf(error);
  }
  throw new AmkError(
    "file_exposed",
    `${file} would hold private data, and cannot be hidden from git (${cause}).`,
    {
      kind: "refusal",
      hint: "Name a file outside the repository.",
    },
  );
}

/** `path` starts at `folder`. A tracked file is not ignored, whatever rule matches it, nor is any if git cannot answer. */
export async function isIgnoredByGit(folder: string, path: string): Promise<boolean> {
  return Boolean(await runGit(folder, ["check-ignore", "--stdin", "-z"], `./${path}\0`));
}

/** The line of an ignore file that matches this path from the top of the repository. */
export function ignorePatternFor(path: string): string {
  return `/${path}`.replace(/[\\*?[]| $/g, "\\$&").replace(/[\r\n]/g, "?");
}
