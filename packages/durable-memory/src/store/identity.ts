// Unrelated projects can have the same folder name, and clones of one project can have different names. A personal
// note therefore records ids of its repository. Two repositories are the same project if they have one id in common.
import { statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { digest } from "@amk/core/anchors";
import { runGit } from "@amk/core/git";
import { findWorktree } from "@amk/core/project";
import * as v from "valibot";
import type { PrivateFolder } from "./private-folder.js";

const cacheSchema = v.object({ clone: v.string(), configuredAt: v.number(), facts: v.array(v.string()) });

export class RepositoryIdentity {
  #ids: readonly string[] = [];

  constructor(
    private readonly root: string,
    private readonly cache: PrivateFolder,
  ) {}

  /** False until `load` has run. */
  matches(ids: readonly string[]): boolean {
    return ids.some((id) => this.#ids.includes(id));
  }

  /** The ids are digests, so a note shows neither a path nor an address. */
  async load({ fresh = false } = {}): Promise<string[]> {
    const worktree = findWorktree(this.root);
    const facts = worktree ? await this.#gitFacts(worktree.commonFolder, fresh) : [`folder ${this.root}`];
    // Anchors start at the root, so two roots in one repository are two projects.
    const inner = worktree ? relative(worktree.folder, this.root).replaceAll("\\", "/") : "";
    const ids = facts.map((fact) => digest(`${fact}\n${inner}`, 12));
    // A note that was written before `git init` knows only the folder.
    this.#ids = [...ids, digest(`folder ${this.root}\n`, 12)];
    return ids;
  }

  /** Hooks come this way, and finding the first commit walks the whole history, so the answer is kept. */
  async #gitFacts(gitFolder: string, fresh: boolean): Promise<string[]> {
    const name = `repositories/${digest(gitFolder)}.json`;
    const clone = cloneFact(gitFolder);
    const configuredAt = statSync(join(gitFolder, "config"), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const known = this.cache.readJson(name, cacheSchema);
    if (!fresh && known?.clone === clone && known.configuredAt === configuredAt) return known.facts;

    // The first parent leaves out the history of any project that was merged in as a subtree.
    const [commit, origin] = await Promise.all([
      runGit(this.root, ["rev-list", "--first-parent", "--max-parents=0", "HEAD", "--"]),
      runGit(this.root, ["config", "--get", "remote.origin.url"]),
    ]);
    const facts = [
      clone,
      commit && `commit ${commit.trim()}`,
      origin && originFact(this.root, origin.trim()),
    ];
    const found = facts.filter((fact): fact is string => Boolean(fact));
    if (commit) this.cache.tryWrite(name, JSON.stringify({ clone, configuredAt, facts: found }));
    return found;
  }
}

/** Holds before the first commit, and after the history is rewritten. The time tells it from a later one in its place. */
function cloneFact(gitFolder: string): string {
  return `clone ${gitFolder} ${statSync(gitFolder, { throwIfNoEntry: false })?.birthtimeMs}`;
}

/** Joins a shallow clone, which lacks the first commit, to the others. SSH and HTTPS addresses give the same. */
function originFact(root: string, url: string): string {
  const remote =
    /^(?:(?!file:)[a-z+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^/@]*@)?([^/:]{2,}):(?!\/\/))(.*)$/i.exec(
      url,
    );
  if (remote) {
    const path = (remote[3] ?? "")
      .split("/")
      .filter(Boolean)
      .join("/")
      .replace(/\.git$/, "");
    return `remote ${remote[1] ?? remote[2]}/${path}`.toLowerCase();
  }
  const folder = resolve(root, url.replace(/^file:\/\//, ""));
  const source = findWorktree(folder);
  return cloneFact(source?.folder === folder ? source.commonFolder : folder);
}
