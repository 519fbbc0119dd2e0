import { lstatSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { AmkError } from "../errors.js";

/** `path` as amk reports it: relative to the root, with forward slashes. `undefined` if it lies outside. */
export function projectPath(root: string, path: string, from: string = root): string | undefined {
  const inner = relative(root, resolve(from, path));
  const parts = inner.split(sep);
  return parts[0] === ".." || isAbsolute(inner) ? undefined : parts.join("/");
}

/** Refuses a project path that passes through a link: a cloned repository can point one anywhere. */
export function assertNoLinks(root: string, path: string): void {
  let current = root;
  for (const part of path.split("/")) {
    current = join(current, part);
    const stats = lstatSync(current, { throwIfNoEntry: false });
    if (stats?.isSymbolicLink()) {
      throw new AmkError("link_refused", `${current} is a link, and amk does not follow links.`, {
        hint: "Remove the link, or put a real file or folder in its place.",
      });
    }
    if (!stats?.isDirectory()) return;
  }
}
