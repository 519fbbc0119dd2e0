import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { SIGNATURE } from "./html.js";

/** A slip in `--out` must not cost the user a file: only an earlier page, or an empty file, is replaced. */
export function assertReplaceable(path: string): void {
  if (attempt(path, () => isReplaceable(path))) return;
  throw new AmkError("file_exists", `${path} exists, and is not a page that amk view wrote.`, {
    kind: "usage",
    hint: "Give --out the name of another file, or remove this one.",
  });
}

function isReplaceable(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) return false;
  return stats.size === 0 || readFileSync(path).toString("utf8", 0, SIGNATURE.length) === SIGNATURE;
}

/** Writes beside `path` and renames, so that a browser never loads half a page. */
export function savePage(path: string, html: string, { isPrivate }: { isPrivate: boolean }): void {
  const draft = `${path}.${process.pid}.draft`;
  attempt(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    try {
      writeFileSync(draft, html, { flag: "wx", mode: isPrivate ? 0o600 : 0o666 });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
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
