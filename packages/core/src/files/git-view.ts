import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { runGit } from "../git/run-git.js";
import type { RepositoryView } from "./listing.js";

export interface GitView extends RepositoryView {
  /** The files outside the listed folders that decide what git lists. */
  ruleFiles: string[];
}

const SUBMODULE_MODE = "160000";

// On these systems git's spelling of a name may differ from the disk's in case or in composed accents.
const FOLDS_NAMES = process.platform === "darwin" || process.platform === "win32";
const keyOf = (path: string) => (FOLDS_NAMES ? path.normalize("NFC").toLowerCase() : path);

/** Asks git about `prefix` (empty, or ending in a slash) under `root`; `undefined` where git has no say. */
export async function readGitView(root: string, prefix: string): Promise<GitView | undefined> {
  const folder = join(root, prefix);
  const [staged, untracked, untrackedFolders, ruleFiles] = await Promise.all([
    listPaths(folder, "--stage"),
    listPaths(folder, "--others", "--exclude-standard"),
    // Also names folders with nothing to list yet, where a new file would count.
    listPaths(folder, "--others", "--exclude-standard", "--directory"),
    findRuleFiles(folder),
  ]);
  if (!staged || !untracked || !untrackedFolders) return undefined;
  // A root inside an ignored folder was chosen on purpose, and git would list nothing there.
  if (staged.length === 0 && (await gitIgnoreRule(folder, ".")) !== undefined) return undefined;

  const tracked = new Set<string>();
  const submodules = new Set<string>();
  for (const entry of staged) {
    const key = keyOf(prefix + entry.slice(entry.indexOf("\t") + 1));
    addWithFolders(tracked, key);
    if (entry.startsWith(SUBMODULE_MODE)) submodules.add(key);
  }

  const visible = new Set<string>();
  for (const path of untracked) addWithFolders(visible, keyOf(prefix + path));
  const open = untrackedFolders
    .filter((path) => path.endsWith("/"))
    .map((path) => keyOf(path === "./" ? prefix : prefix + path));

  return {
    ruleFiles,
    tracks: (path) => tracked.has(keyOf(path)),
    isSubmodule: (path) => submodules.has(keyOf(path)),
    ignores(path, isFolder) {
      const key = keyOf(path);
      if (tracked.has(key) || visible.has(key)) return false;
      return !(isFolder && open.some((top) => `${key}/`.startsWith(top)));
    },
  };
}

/** The rule by which git ignores a path, as `file:line:pattern`. */
export async function gitIgnoreRule(root: string, path: string): Promise<string | undefined> {
  const answer = await runGit(root, [
    "-c",
    "core.quotePath=false",
    "check-ignore",
    "--verbose",
    "--",
    `./${path}`,
  ]);
  const rule = answer?.split("\t")[0];
  return rule === undefined || /:\d+:!/.test(rule) ? undefined : rule;
}

async function listPaths(folder: string, ...options: string[]): Promise<string[] | undefined> {
  const output = await runGit(folder, ["ls-files", "-z", ...options]);
  return output?.split("\0").slice(0, -1);
}

function addWithFolders(paths: Set<string>, path: string): void {
  for (
    let end = path.length;
    end > 0 && !paths.has(path.slice(0, end));
    end = path.lastIndexOf("/", end - 1)
  ) {
    paths.add(path.slice(0, end));
  }
}

async function findRuleFiles(folder: string): Promise<string[]> {
  const gitPaths = ["index", "info/exclude", "config"].flatMap((name) => ["--git-path", name]);
  const [places, personal] = await Promise.all([
    runGit(folder, ["rev-parse", "--show-toplevel", ...gitPaths]),
    runGit(folder, ["config", "--path", "core.excludesFile"]),
  ]);
  const [top = folder, ...inGitFolder] = (places ?? "")
    .split("\n")
    .filter(Boolean)
    .map((path) => resolve(folder, path));

  const settings = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const files = [
    ...inGitFolder,
    join(homedir(), ".gitconfig"),
    join(settings, "config"),
    personal ? resolve(top, personal.trimEnd()) : join(settings, "ignore"),
  ];
  for (let above = resolve(folder); above.length > top.length;) {
    above = dirname(above);
    files.push(join(above, ".gitignore"));
  }
  return files;
}
