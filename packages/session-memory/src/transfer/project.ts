import { existsSync, realpathSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { runGit } from "@amk/core/git";
import { projectPath, findWorktree } from "@amk/core/project";
import { HOSTS } from "../hosts/all.js";
import type { HostConversation } from "../hosts/transcript.js";

/** A project as the hosts know it: by the folder of any of its worktrees. */
export class Project {
  readonly #roots: readonly string[];

  private constructor(roots: readonly string[]) {
    // The innermost first, since one worktree may lie within another.
    this.#roots = [...new Set(roots)].sort((a, b) => b.length - a.length);
  }

  static async at(root: string): Promise<Project> {
    const within = relative(findWorktree(root)?.folder ?? root, root);
    const listing = (await runGit(root, ["worktree", "list", "--porcelain"])) ?? "";
    const worktrees = Array.from(listing.matchAll(/^worktree (.+)$/gm), ([, folder = ""]) =>
      join(folder, within),
    );
    return new Project([root, ...worktrees]);
  }

  /** Whether a conversation that took place at `place` belongs to this project. */
  includes(place: string, { placeOf }: HostConversation): boolean {
    if (placeOf && this.#roots.some((root) => placeOf(root) === place)) return true;
    const folder = real(place);
    const root = this.#roots.find(
      (candidate) => /[/\\]/.test(place) && projectPath(candidate, folder) !== undefined,
    );
    if (root === undefined) return false;

    // A repository within this one has a memory of its own.
    for (let inner = folder; inner.length > root.length; inner = dirname(inner)) {
      if (existsSync(join(inner, ".git"))) return false;
    }
    return true;
  }

  /** `path` relative to the worktree that holds it. */
  relativePath(path: string): string | undefined {
    return this.#roots.map((root) => projectPath(root, path)).find(Boolean);
  }

  /** The transcripts that may be this project's. Only their content can settle it. */
  candidateTranscripts(): string[] {
    return HOSTS.flatMap((host) => host.transcripts(this.#roots));
  }
}

const real = (path: string) => (existsSync(path) ? realpathSync.native(path) : path);
