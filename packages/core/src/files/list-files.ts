import { existsSync, readdirSync, type Dirent } from "node:fs";
import { join, posix } from "node:path";
import { systemErrorCode } from "../errors.js";
import { isPythonKitCode } from "../project/python-kit.js";
import { resolveRoot } from "../project/root.js";
import { AGENT_IGNORE, AgentIgnore } from "./agent-ignore.js";
import { fileRule, folderRule } from "./builtin-rules.js";
import { askGit } from "./git-view.js";
import { IgnoreFile } from "./ignore-file.js";
import { judgeFile, judgeFolder, NO_GIT, type Surroundings } from "./judge.js";
import type { FileListing, RepositoryView, Verdict } from "./listing.js";
import { repositoryMark, RulesAbove } from "./rules-above.js";
import { isSecretFile } from "./secret-files.js";

const GIT_IGNORE = ".gitignore";
const OTHER_REPOSITORY: Verdict = { reason: "nested-repository", detail: "another repository or worktree" };
const EMPTY_SUBMODULE: Verdict = {
  reason: "empty-submodule",
  detail: 'not checked out: run "git submodule update --init"',
};

/**
 * The files of a project that an agent should see, and why each of the others is left out. Three layers
 * decide: built-in rules, git's own list, and `.agentignore`, which overrules both. Nothing overrules the
 * exclusion of secret files and links.
 */
export async function listProjectFiles(root: string, { maxFiles = 200_000 } = {}): Promise<FileListing> {
  const folder = resolveRoot(root);
  const above = new RulesAbove(folder);
  const [git, agentRules] = await Promise.all([askGit(folder, ""), above.read(AGENT_IGNORE)]);
  const view = git.view ?? (await above.readGitRules()).reduce(withIgnoreFile, NO_GIT);

  const listing: FileListing = {
    source: git.view ? "git" : "walk",
    files: [],
    excluded: [],
    dependsOn: [...above.dependsOn, ...git.ruleFiles],
  };
  await new Walk(folder, listing, maxFiles).folder("", {
    view,
    inGit: git.view !== undefined,
    agentIgnore: AgentIgnore.NONE.with(agentRules),
    reincluded: false,
  });
  return { ...listing, dependsOn: [...new Set(listing.dependsOn)] };
}

class Walk {
  constructor(
    private readonly root: string,
    private readonly listing: FileListing,
    private readonly maxFiles: number,
  ) {}

  /** `prefix` is empty or ends in a slash. */
  async folder(prefix: string, outer: Surroundings): Promise<void> {
    this.listing.dependsOn.push(prefix);
    const entries = this.#read(prefix);
    const names = entries.map((entry) => entry.name);
    const inRepository = await this.#enterRepository(prefix, names, outer);
    if (!inRepository) return;
    const around = await this.#addIgnoreFiles(prefix, names, inRepository);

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

  /** Asks git afresh where a repository begins; `undefined` for a submodule that is not there. */
  async #enterRepository(prefix: string, names: string[], outer: Surroundings) {
    if (prefix === "" || outer.excludedBy) return outer;
    const isSubmodule = outer.view.isSubmodule(prefix.slice(0, -1));
    if (!names.includes(".git")) return isSubmodule ? this.#exclude(prefix, EMPTY_SUBMODULE) : outer;

    this.listing.dependsOn.push(repositoryMark(join(this.root, prefix)));
    // git lists this folder itself, so it takes this `.git` for no repository.
    if (outer.inGit && !isSubmodule && !outer.reincluded) return outer;

    const { view, ruleFiles } = await askGit(this.root, prefix);
    this.listing.dependsOn.push(...ruleFiles);
    if (!view) return { ...outer, view: NO_GIT, inGit: false };
    return { ...outer, view, inGit: true, reincluded: false };
  }

  async #addIgnoreFiles(prefix: string, names: string[], outer: Surroundings): Promise<Surroundings> {
    const read = (name: string) => IgnoreFile.read(this.root, prefix + name, { prefix, descent: "" });
    let { view, agentIgnore } = outer;

    // What an excluded folder holds is often someone else's, and has no say.
    if (names.includes(AGENT_IGNORE) && !outer.excludedBy) {
      this.listing.dependsOn.push(prefix + AGENT_IGNORE);
      // Fails rather than show an agent what the file was meant to hide.
      agentIgnore = agentIgnore.with([await read(AGENT_IGNORE)]);
    }
    if (names.includes(GIT_IGNORE)) {
      this.listing.dependsOn.push(prefix + GIT_IGNORE);
      // git, too, passes over a `.gitignore` that is a link or cannot be read.
      const rules = outer.inGit ? undefined : await read(GIT_IGNORE).catch(() => undefined);
      if (rules) view = withIgnoreFile(view, rules);
    }
    return { ...outer, view, agentIgnore };
  }

  async #subfolder(path: string, name: string, siblings: string[], around: Surroundings): Promise<void> {
    const inside = judgeFolder(path, () => this.#builtInRule(path, name, siblings, around), around);
    const { excludedBy } = inside;

    if (excludedBy && !inside.agentIgnore.reincludesBelow(path)) return this.#exclude(`${path}/`, excludedBy);
    if (this.#isFull()) return this.#exclude(`${path}/`, this.#overLimit());

    const { files, excluded } = this.listing;
    const before = { files: files.length, excluded: excluded.length };
    await this.folder(`${path}/`, inside);
    if (excludedBy && files.length === before.files) {
      // The search found nothing, so the folder can stand for its contents after all.
      excluded.length = before.excluded;
      this.#exclude(`${path}/`, excludedBy);
    }
  }

  #builtInRule(path: string, name: string, siblings: string[], around: Surroundings): Verdict | undefined {
    const { view, inGit, reincluded, excludedBy } = around;
    const holds = (inner: string) => this.#exists(`${path}/${inner}`);
    const holdsTrackedFiles = view.tracks(path);

    if (inGit && !reincluded && !holdsTrackedFiles) {
      // git says nothing of what lies in the folders that it ignores.
      const unseen = excludedBy !== undefined || view.ignores(path, true);
      if ((unseen || view.isOtherRepository(path)) && holds(".git")) return OTHER_REPOSITORY;
    }
    return this.#pythonKitRule(path) ?? folderRule({ name, siblings, holdsTrackedFiles, holds });
  }

  #pythonKitRule(path: string): Verdict | undefined {
    if (!path.startsWith(".agent/") || !isPythonKitCode(path, (each) => this.#exists(each))) return undefined;
    return { reason: "dependency", detail: "built-in rule: the Python agent-memory-kit" };
  }

  #file(path: string, entry: Dirent, around: Surroundings): void {
    const { verdict, reincluded } = judgeFile(
      path,
      fileRule(entry.name) ?? this.#pythonKitRule(path),
      around,
    );
    const exclusion = neverOpened(path, entry) ?? verdict ?? (this.#isFull() ? this.#overLimit() : undefined);
    if (exclusion) this.#exclude(path, exclusion);
    else this.listing.files.push({ path, tracked: around.view.tracks(path), reincluded });
  }

  /** A look into a folder that may never be listed, so the listing must depend on it too. */
  #exists(path: string): boolean {
    this.listing.dependsOn.push(`${posix.dirname(path)}/`);
    return existsSync(join(this.root, path));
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

/** Stands in for git where there is none: adds a `.gitignore` to the rules from above it. */
function withIgnoreFile(outer: RepositoryView, rules: IgnoreFile): RepositoryView {
  return {
    ...outer,
    ignores: (path, isFolder) => rules.match(path, isFolder)?.ignored ?? outer.ignores(path, isFolder),
  };
}

function neverOpened(path: string, entry: Dirent): Verdict | undefined {
  if (entry.isSymbolicLink()) return { reason: "link", detail: "links are not followed" };
  if (!entry.isFile()) return { reason: "unreadable", detail: "not a regular file" };
  if (isSecretFile(path)) return { reason: "secret", detail: "named like a secret, so never opened" };
  return undefined;
}
