import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { runGit } from "../git/run-git.js";
import type { RepositoryView } from "./listing.js";

export interface GitAnswer {
  /** Absent where git has no say: it is missing, there is no repository, or it ignores the whole folder. */
  view?: RepositoryView;
  /** The files outside the listed folders that decide what git says. */
  ruleFiles: string[];
}

const SUBMODULE_MODE = "160000";

// On these systems git's spelling of a name may differ from the disk's in case or in composed accents.
const FOLDS_NAMES = process.platform === "darwin" || process.platform === "win32";
const keyOf = (path: string) => (FOLDS_NAMES ? path.normalize("NFC").toLowerCase() : path);

/** Asks git about `prefix` (empty, or ending in a slash) under `root`. */
export async function askGit(root: string, prefix: string): Promise<GitAnswer> {
  const folder = resolve(root, prefix);
  const list = async (...options: string[]) => {
    const output = await runGit(folder, ["ls-files", "-z", ...options]);
    return output?.split("\0").slice(0, -1);
  };
  const [staged, untracked, ignored, ruleFiles] = await Promise.all([
    list("--stage"),
    list("--others", "--exclude-standard"),
    list("--others", "--exclude-standard", "--ignored", "--directory"),
    findRuleFiles(folder),
  ]);
  if (!staged || !untracked) return { ruleFiles };
  // A root inside an ignored folder was chosen on purpose, and git would list nothing there.
  if (staged.length === 0 && untracked.length === 0 && (await isIgnoredFolder(folder))) return { ruleFiles };

  const key = (path: string) => keyOf(prefix + path);
  const tracked = new Set<string>();
  const submodules = new Set<string>();
  for (const entry of staged) {
    const path = key(entry.slice(entry.indexOf("\t") + 1));
    addWithFolders(tracked, path);
    if (entry.startsWith(SUBMODULE_MODE)) submodules.add(path);
  }

  // git lists another repository as a folder, and looks no further.
  const visible = new Set(untracked.map(key));
  const ignoredFolders = foldersIgnoredWhole((ignored ?? []).map(key));

  const view: RepositoryView = {
    tracks: (path) => tracked.has(keyOf(path)),
    isSubmodule: (path) => submodules.has(keyOf(path)),
    isOtherRepository: (path) => visible.has(`${keyOf(path)}/`),
    ignores(path, isFolder) {
      const name = keyOf(path);
      if (tracked.has(name)) return false;
      return isFolder ? ignoredFolders.has(`${name}/`) : !visible.has(name);
    },
  };
  return { view, ruleFiles };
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

async function isIgnoredFolder(folder: string): Promise<boolean> {
  // Asked from inside, git would also apply the folder's own `.gitignore` to it.
  if (existsSync(join(folder, ".git"))) return false;
  return (await gitIgnoreRule(dirname(folder), basename(folder))) !== undefined;
}

/**
 * git names the folders that a rule ignores, and also those whose files all happen to be ignored. A new file
 * would count in the second kind, which it tells apart by naming their contents as well.
 */
function foldersIgnoredWhole(ignored: readonly string[]): Set<string> {
  const folders = new Set(ignored.filter((path) => path.endsWith("/")));
  for (const path of ignored) folders.delete(path.slice(0, path.lastIndexOf("/", path.length - 2) + 1));
  return folders;
}

function addWithFolders(paths: Set<string>, path: string): void {
  let end = path.length;
  while (end > 0 && !paths.has(path.slice(0, end))) {
    paths.add(path.slice(0, end));
    end = path.lastIndexOf("/", end - 1);
  }
}

async function findRuleFiles(folder: string): Promise<string[]> {
  const gitPaths = ["index", "info/exclude", "config", "config.worktree"];
  const [places, personalRules, origins] = await Promise.all([
    runGit(folder, ["rev-parse", "--show-toplevel", ...gitPaths.flatMap((name) => ["--git-path", name])]),
    runGit(folder, ["config", "--path", "core.excludesFile"]),
    runGit(folder, ["config", "--list", "--name-only", "--show-origin", "-z"]),
  ]);
  const [top = folder, ...inGitFolder] = (places ?? "")
    .split("\n")
    .filter(Boolean)
    .map((path) => resolve(folder, path));
  const settingsInUse = [...new Set(origins?.split("\0"))]
    .filter((origin) => origin.startsWith("file:"))
    .map((origin) => resolve(top, origin.slice("file:".length)));

  const personal = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git");
  const files = [
    ...inGitFolder,
    ...settingsInUse,
    process.env.GIT_CONFIG_GLOBAL || join(homedir(), ".gitconfig"),
    join(personal, "config"),
    personalRules?.trimEnd() ? resolve(top, personalRules.trimEnd()) : join(personal, "ignore"),
  ];
  for (let above = folder; above.length > top.length;) {
    above = dirname(above);
    files.push(join(above, ".gitignore"));
  }
  // Personal settings are often links into a dotfiles folder, and a link does not change with its target.
  return files.flatMap((file) => (existsSync(file) ? [file, realpathSync.native(file)] : [file]));
}
