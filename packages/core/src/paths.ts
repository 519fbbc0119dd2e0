import { existsSync, lstatSync, mkdtempSync, realpathSync, rmdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { AmkError, systemErrorCode } from "./errors.js";

/** `path` as amk reports it: relative to the root, with forward slashes. `undefined` if it lies outside. */
export function projectPath(root: string, path: string, from: string = root): string | undefined {
  const absolute = resolve(from, path);
  // A root is a real path, but callers may reach it through a link, as every path in /tmp does on macOS.
  return pathUnder(root, absolute) ?? pathUnder(root, realPath(absolute));
}

function pathUnder(root: string, absolute: string): string | undefined {
  const inner = relative(root, absolute);
  const parts = inner.split(sep);
  return parts[0] === ".." || isAbsolute(inner) ? undefined : parts.join("/");
}

/** Resolves the links in as much of a path as exists. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

/** Refuses a project path that climbs out of the root or passes through a link, which can point anywhere. */
export function assertNoLinks(root: string, path: string): void {
  const inner = pathUnder(root, join(root, path));
  if (inner === undefined) {
    throw new AmkError("outside_root", `${path} lies outside ${root}.`, {
      kind: "usage",
      hint: "Name a path inside the project.",
    });
  }

  let current = root;
  for (const part of inner.split("/").filter(Boolean)) {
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

/** Whether files can be made in a folder, or the folder itself if it is missing. */
export function canWrite(folder: string): boolean {
  try {
    // Some sandboxes refuse a write that `access` allows, so the only reliable test is a real write.
    rmdirSync(mkdtempSync(join(folder, ".amk-probe-")));
    return true;
  } catch (error) {
    const code = systemErrorCode(error);
    if (code === "ENOENT") return folder !== dirname(folder) && canWrite(dirname(folder));
    // On a full disk, the write that follows gives the better error.
    return code === "ENOSPC" || code === "EDQUOT";
  }
}
