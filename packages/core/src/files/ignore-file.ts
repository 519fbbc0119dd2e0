import type { Ignore } from "ignore";
import type { RepositoryView } from "./listing.js";

/** The rules of one file in `.gitignore` syntax. Paths start at that file's folder. */
export class IgnoreFile {
  readonly #lines: string[];
  readonly #matcher: Ignore;

  static async read(root: string, path: string): Promise<IgnoreFile> {
    // A git repository without `.agentignore` needs neither of these.
    const [{ default: ignore }, { readProjectText }] = await Promise.all([
      import("ignore"),
      import("../text/read-text.js"),
    ]);
    const lines = readProjectText(root, path).split("\n");
    return new IgnoreFile(lines, ignore({ ignorecase: false, allowRelativePaths: true }));
  }

  private constructor(lines: string[], matcher: Ignore) {
    this.#lines = lines;
    this.#matcher = matcher;
    for (const [index, pattern] of lines.entries()) matcher.add({ pattern, mark: String(index + 1) });
  }

  /** What the last matching rule says, if one matches. */
  match(path: string, isFolder: boolean): { ignored: true; rule: string } | { ignored: false } | undefined {
    const { ignored, unignored, rule } = this.#matcher.test(isFolder ? `${path}/` : path);
    if (ignored) return { ignored, rule: `${rule?.mark}:${rule?.pattern}` };
    return unignored ? { ignored } : undefined;
  }

  /** Whether a `!` rule spells out a path below this folder, so that the folder must be searched. */
  reincludesBelow(folder: string): boolean {
    return this.#lines.some((line) => line.startsWith(`!${folder}/`) || line.startsWith(`!/${folder}/`));
  }
}

/** Stands in for git where there is none: adds a folder's `.gitignore` to the rules from above it. */
export function withIgnoreFile(outer: RepositoryView, prefix: string, rules: IgnoreFile): RepositoryView {
  return {
    ...outer,
    ignores: (path, isFolder) =>
      rules.match(path.slice(prefix.length), isFolder)?.ignored ?? outer.ignores(path, isFolder),
  };
}
