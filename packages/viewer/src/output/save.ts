import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { isIgnoredByGit } from "@amk/core/git";
import { findWorktree, realPath, replaceFile } from "@amk/core/project";
import { SIGNATURE } from "./html.js";

/** A slip in `--out` must not cost the user a file: only an earlier page, or an empty file, is replaced. */
export function assertReplaceable(path: string): void {
  const obstacle = attempt(path, () => obstacleAt(path));
  if (obstacle === undefined) return;
  throw new AmkError("file_exists", `${path} ${obstacle}.`, {
    hint: "Give --out the name of a new file, or of an earlier page.",
  });
}

function obstacleAt(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isSymbolicLink()) return "is a link, and amk view does not write through one";
  if (stats.isDirectory()) return "is a folder";
  const isPage = () => readFileSync(path).toString("utf8", 0, SIGNATURE.length) === SIGNATURE;
  if (stats.isFile() && (stats.size === 0 || isPage())) return undefined;
  return "exists, and is not a page that amk view wrote";
}

/** Asks the repository that the path really leads into, which need not be the project's. */
export async function assertHiddenFromGit(path: string): Promise<void> {
  const real = attempt(path, () => realPath(path));
  const top = findWorktree(dirname(real))?.folder;
  if (top === undefined) return;
  const names = relative(top, real).split(sep);
  if (names.includes(".git")) return;
  if (await isIgnoredByGit(top, names.join("/"))) return;
  throw new AmkError(
    "page_exposed",
    `The page is private, and git does not ignore ${real}. Nothing was written.`,
    {
      kind: "refusal",
      hint: "Leave out --out, or name a file that git ignores or that is outside any repository. --shared makes a page for others.",
    },
  );
}

/** A browser never loads half a page. */
export function savePage(path: string, html: string, { isPrivate }: { isPrivate: boolean }): void {
  attempt(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, html, { mode: isPrivate ? 0o600 : 0o666 });
  });
}

function attempt<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new AmkError("write_failed", `${path} cannot be written: ${messageOf(error)}`, {
      hint: "Give --out a file in a folder that you can write to.",
      cause: error,
    });
  }
}
