import { chmodSync, lstatSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { assertNoLinks } from "../paths.js";
import { replaceFile } from "./replace-file.js";

/** Where each kind of uncommitted state lives, relative to the root. */
export const PRIVATE_FOLDERS = {
  graph: ".agent/memory/graph",
  history: ".agent/memory/history",
  hooks: ".agent/memory/hooks",
  learning: ".agent/memory/learning",
  notes: ".agent/memory/notes",
  origin: ".agent/memory/origin",
  replaced: ".agent/memory/replaced",
  session: ".agent/memory/session",
  specs: ".agent/memory/specs",
  usage: ".agent/memory/usage",
  vectors: ".agent/memory/vectors",
  view: ".agent/memory/view",
} as const;

const IGNORE_EVERYTHING = "*\n";

/**
 * Makes a folder under `root` that only its owner can read and that git ignores. Returns its full path. Ask for `sync`
 * if the folder is for more than a cache.
 */
export function ensurePrivateFolder(root: string, path: string, { sync = false } = {}): string {
  assertNoLinks(root, `${path}/.gitignore`);
  const folder = join(root, path);
  const ignoreFile = join(folder, ".gitignore");

  // A crash can leave the file empty, and a clone can bring one that ignores nothing.
  if (!ignoresEverything(ignoreFile)) {
    mkdirSync(dirname(folder), { recursive: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    replaceFile(ignoreFile, IGNORE_EVERYTHING, { sync });
  }
  closeToOthers(folder);
  return folder;
}

function ignoresEverything(ignoreFile: string): boolean {
  const size = lstatSync(ignoreFile, { throwIfNoEntry: false })?.size;
  return size === IGNORE_EVERYTHING.length && readFileSync(ignoreFile, "utf8") === IGNORE_EVERYTHING;
}

function closeToOthers(folder: string): void {
  const { mode } = lstatSync(folder);
  try {
    if (mode & 0o077) chmodSync(folder, mode & 0o700);
  } catch {
    // A read-only disk, or one without modes: what is there can still be read.
  }
}

/** The folder for what belongs to the user rather than to one project. It may not exist yet. */
export function amkHome(env: NodeJS.ProcessEnv = process.env): string {
  if (env.AMK_HOME) return resolve(env.AMK_HOME);
  if (process.platform === "win32")
    return join(env.LOCALAPPDATA || join(homedir(), "AppData", "Local"), "amk");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support", "amk");
  return join(env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "amk");
}
