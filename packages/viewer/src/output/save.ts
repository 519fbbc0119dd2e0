import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { replaceFile } from "@amk/core/project";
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
