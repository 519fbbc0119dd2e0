import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { runGit } from "@amk/core/git";
import { projectPath } from "@amk/core/project";
import { findWorktree } from "@amk/core/project";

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

  /** Whether a transcript's place, a folder or Gemini's hash of one, is in this project. */
  includes(place: string): boolean {
    if (this.#roots.some((root) => sha256(root) === place)) return true;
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
  candidateTranscripts(env: NodeJS.ProcessEnv = process.env): string[] {
    const claude = join(env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "projects");
    const codex = env.CODEX_HOME || join(homedir(), ".codex");
    const gemini = join(homedir(), ".gemini", "tmp");

    // Claude Code names a folder after the working directory, cut short beyond 200 characters.
    const slugs = this.#roots.map((root) =>
      root
        .replace(/[^A-Za-z\d]/g, "-")
        .slice(0, 200)
        .toLowerCase(),
    );
    const claudeFolders = namesIn(claude).filter((name) =>
      slugs.some((slug) => name.toLowerCase().startsWith(slug)),
    );
    const geminiFolders = namesIn(gemini).filter(
      (name) => !/^[a-f\d]{64}$/.test(name) || this.includes(name),
    );

    return [
      ...claudeFolders.flatMap((name) => transcriptsIn(join(claude, name), 0)),
      ...["sessions", "archived_sessions"].flatMap((name) => transcriptsIn(join(codex, name), 3)),
      ...geminiFolders.flatMap((name) => transcriptsIn(join(gemini, name, "chats"), 0)),
    ];
  }
}

/** The JSON and JSON Lines files in `folder`, and in folders up to `depth` below it. Links are not followed. */
export function transcriptsIn(folder: string, depth: number): string[] {
  return entriesIn(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 ? transcriptsIn(path, depth - 1) : [];
    return entry.isFile() && /\.jsonl(?:\.zst)?$|^session-.*\.json$/.test(entry.name) ? [path] : [];
  });
}

const namesIn = (folder: string) => entriesIn(folder).map(({ name }) => name);

function entriesIn(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return []; // Most users have only one of the hosts.
  }
}

const real = (path: string) => (existsSync(path) ? realpathSync.native(path) : path);
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
