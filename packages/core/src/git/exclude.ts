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
  // This fails for a tracked file, whatever rule matches it.
  const isIgnored = () => runGit(folder, ["check-ignore", "--stdin", "-z"], `./${basename(file)}\0`);
  if (isInWorktree !== "true" || (await isIgnored())) return undefined;

  const excludeFile = resolve(folder, excludePath);
  const pattern = `/${prefix}${basename(file)}`.replace(/[\\*?[]| $/g, "\\$&").replace(/[\r\n]/g, "?");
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
