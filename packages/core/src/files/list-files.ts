import { existsSync, readdirSync, type Dirent } from "node:fs";
import { join } from "node:path";
import { messageOf, systemErrorCode } from "../errors.js";
import { fileRule, folderRule } from "./builtin-rules.js";
import { readGitView } from "./git-view.js";
import { IgnoreFile, withIgnoreFile } from "./ignore-file.js";
import type { FileListing, RepositoryView, Verdict } from "./listing.js";
import { isSecretFile } from "./secret-files.js";

const AGENT_IGNORE = ".agentignore";
const NO_GIT: RepositoryView = { tracks: () => false, ignores: () => false, isSubmodule: () => false };

/**
 * The files of a project that an agent should see, and why each of the others is left out. Three layers
 * decide: built-in rules, git's own list, and `.agentignore`, which overrules both. Nothing overrules the
 * exclusion of secret files and links.
 */
export async function listProjectFiles(root: string, { maxFiles = 200_000 } = {}): Promise<FileListing> {
  const [git, agentIgnore] = await Promise.all([
    readGitView(root, ""),
    existsSync(join(root, AGENT_IGNORE)) ? IgnoreFile.read(root, AGENT_IGNORE) : undefined,
  ]);
  const listing: FileListing = {
    source: git ? "git" : "walk",
    files: [],
    excluded: [],
    dependsOn: [AGENT_IGNORE, ...(git?.ruleFiles ?? [])],
  };
  const walk = new Walk(root, listing, agentIgnore, maxFiles);
  await walk.folder("", { view: git ?? NO_GIT, inGit: git !== undefined, reincluded: false });
  return listing;
}

/** What a folder passes down to its contents. */
interface Surroundings {
  view: RepositoryView;
  inGit: boolean;
  reincluded: boolean;
  /** Set in an excluded folder that is searched only for what `.agentignore` re-includes. */
  excludedBy?: Verdict;
}

class Walk {
  constructor(
    private readonly root: string,
    private readonly listing: FileListing,
    private readonly agentIgnore: IgnoreFile | undefined,
    private readonly maxFiles: number,
  ) {}

  /** `prefix` is empty or ends in a slash. */
  async folder(prefix: string, outer: Surroundings): Promise<void> {
    this.listing.dependsOn.push(prefix);
    const entries = this.#read(prefix);
    const names = entries.map((entry) => entry.name);
    const around = await this.#enter(prefix, names, outer);
    if (!around) return;

    for (const entry of entries) {
      // git's data, and amk's own.
      if (entry.name === ".git" || entry.name === ".agent") continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) await this.#subfolder(path, entry.name, names, around);
      else this.#file(path, entry, around);
    }
  }

  #read(prefix: string): Dirent[] {
    try {
      const entries = readdirSync(join(this.root, prefix), { withFileTypes: true });
      return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      this.#exclude(prefix, { reason: "unreadable", detail: `cannot be listed (${systemErrorCode(error)})` });
      return [];
    }
  }

  /** Picks up the rules that a folder brings; `undefined` if it belongs to another repository. */
  async #enter(prefix: string, names: string[], outer: Surroundings): Promise<Surroundings | undefined> {
    const hasIgnoreFile = names.includes(".gitignore");
    if (hasIgnoreFile) this.listing.dependsOn.push(`${prefix}.gitignore`);

    const isSubmodule = outer.view.isSubmodule(prefix.slice(0, -1));
    if (prefix !== "" && names.includes(".git")) {
      if (outer.inGit && !isSubmodule && !outer.reincluded && !outer.view.tracks(prefix.slice(0, -1))) {
        return this.#exclude(prefix, {
          reason: "nested-repository",
          detail: "another repository or worktree",
        });
      }
      const view = await readGitView(this.root, prefix);
      this.listing.dependsOn.push(...(view?.ruleFiles ?? []));
      return { ...outer, view: view ?? NO_GIT, inGit: view !== undefined };
    }
    if (isSubmodule) {
      const detail = 'not checked out: run "git submodule update --init"';
      return this.#exclude(prefix, { reason: "empty-submodule", detail });
    }
    if (outer.inGit || !hasIgnoreFile) return outer;

    try {
      const rules = await IgnoreFile.read(this.root, `${prefix}.gitignore`);
      return { ...outer, view: withIgnoreFile(outer.view, prefix, rules) };
    } catch (error) {
      this.#exclude(`${prefix}.gitignore`, { reason: "unreadable", detail: messageOf(error) });
      return outer;
    }
  }

  async #subfolder(path: string, name: string, siblings: string[], around: Surroundings): Promise<void> {
    const absolutePath = join(this.root, path);
    const byRule = () =>
      folderRule({ name, absolutePath, siblings, holdsTrackedFiles: around.view.tracks(path) });
    const { verdict, reincluded } = this.#judge(path, true, around, byRule);

    if (verdict && !this.agentIgnore?.reincludesBelow(path)) this.#exclude(`${path}/`, verdict);
    else if (this.#isFull()) this.#exclude(`${path}/`, this.#overLimit());
    else await this.folder(`${path}/`, { ...around, reincluded, excludedBy: verdict });
  }

  #file(path: string, entry: Dirent, around: Surroundings): void {
    const { verdict, reincluded } = this.#judge(path, false, around, () => fileRule(entry.name));
    const exclusion = neverOpened(entry) ?? verdict ?? (this.#isFull() ? this.#overLimit() : undefined);
    if (exclusion) this.#exclude(path, exclusion);
    else this.listing.files.push({ path, tracked: around.view.tracks(path), reincluded });
  }

  #judge(
    path: string,
    isFolder: boolean,
    around: Surroundings,
    builtInRule: () => Verdict | undefined,
  ): { verdict?: Verdict; reincluded: boolean } {
    const wish = this.agentIgnore?.match(path, isFolder);
    if (wish?.ignored) {
      return {
        verdict: { reason: "agentignore", detail: `${AGENT_IGNORE}:${wish.rule}` },
        reincluded: false,
      };
    }
    if (wish) return { reincluded: true };
    // Re-including a folder brings its source back, not the images and caches that lie in it.
    if (around.reincluded) return { verdict: builtInRule(), reincluded: true };

    const verdict =
      around.excludedBy ?? (around.view.ignores(path, isFolder) ? GIT_IGNORED : undefined) ?? builtInRule();
    return { verdict, reincluded: false };
  }

  #isFull(): boolean {
    return this.listing.files.length >= this.maxFiles;
  }

  #overLimit(): Verdict {
    return { reason: "too-many-files", detail: `past the limit of ${this.maxFiles} files` };
  }

  #exclude(path: string, verdict: Verdict): undefined {
    this.listing.excluded.push({ path, ...verdict });
  }
}

const GIT_IGNORED: Verdict = { reason: "git-ignored", detail: "matches a git ignore rule" };

function neverOpened(entry: Dirent): Verdict | undefined {
  if (entry.isSymbolicLink()) return { reason: "link", detail: "links are not followed" };
  if (!entry.isFile()) return { reason: "unreadable", detail: "not a regular file" };
  if (isSecretFile(entry.name)) return { reason: "secret", detail: "named like a secret, so never opened" };
  return undefined;
}
