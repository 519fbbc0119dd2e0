// Reads a repository's past with git alone, and none of amk's code.
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function git(root: string, ...args: string[]): string {
  const options = { cwd: root, maxBuffer: Infinity, stdio: "pipe" } as const;
  return execFileSync("git", ["-c", "core.quotePath=false", ...args], options)
    .toString()
    .trimEnd();
}

export const linesOf = (output: string) => output.split("\n").filter(Boolean);

/** The text of each `commit:path`, or `undefined` where there is no such file. */
export function textsAt(root: string, places: readonly string[]): (string | undefined)[] {
  const input = places.map((place) => `${place}\n`).join("");
  const output = execFileSync("git", ["cat-file", "--batch"], { cwd: root, input, maxBuffer: Infinity });
  let at = 0;
  return places.map(() => {
    const start = output.indexOf("\n", at) + 1;
    const size = / blob (\d+)\n$/.exec(output.toString("utf8", at, start))?.[1];
    at = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.toString("utf8", start, at - 1);
  });
}

/** Works on a clone, so that the user's folder stays as it is. */
export async function withClone<Result>(
  folder: string,
  work: (root: string) => Promise<Result>,
): Promise<Result> {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "amk-history-")));
  try {
    git(parent, "clone", "--quiet", "--shared", realpathSync(folder), "clone");
    return await work(join(parent, "clone"));
  } finally {
    rmSync(parent, { recursive: true, force: true });
  }
}
