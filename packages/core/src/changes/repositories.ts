// Which repositories a root holds, and the commit that each is compared with.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "../errors.js";
import { runGit } from "../git/run-git.js";

export interface Comparison {
  /** The repository's folder; empty for the root's own. */
  path: string;
  /** `null` before the first commit, when every file counts as added. */
  commit: string | null;
}

/** The folders below the root that are repositories of their own: clones side by side, or submodules. */
export function nestedRepositories(root: string, paths: readonly string[]): string[] {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let folder = folderOf(path); folder !== "" && !folders.has(folder); folder = folderOf(folder))
      folders.add(folder);
  }
  return [...folders].filter((folder) => existsSync(join(root, folder, ".git"))).sort();
}

/** Among several repositories, one that lacks `base` is left out, and named in `limits`. */
export async function comparisons(root: string, paths: readonly string[], base: string | undefined) {
  const found: Comparison[] = [];
  const failures: { path: string; error: AmkError }[] = [];

  for (const path of ["", ...nestedRepositories(root, paths)]) {
    const folder = join(root, path);
    if (!(await isWorkTree(folder))) continue;
    const outer = found.findLast((each) => isWithin(path, each.path));
    const commit = outer ? await submoduleBase(root, outer, path) : await baseOf(folder, base);
    if (commit instanceof AmkError) failures.push({ path, error: commit });
    // The outer repository's failure is its submodules' too.
    else if (!failures.some((failure) => isWithin(path, failure.path))) found.push({ path, commit });
  }

  if (found.length === 0) throw failures[0]?.error ?? notARepository(root);
  const limits = failures.map(({ path, error }) => `${path || "."} is left out (${error.message})`);
  return { found, limits };
}

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const isWithin = (path: string, folder: string) => folder === "" || path.startsWith(`${folder}/`);

async function isWorkTree(folder: string): Promise<boolean> {
  return (await ask(folder, "rev-parse", "--is-inside-work-tree")) === "true";
}

/** HEAD; or where HEAD's history left `base`, so that later work on `base` does not show as undone. */
async function baseOf(folder: string, base: string | undefined): Promise<string | null | AmkError> {
  const head = await commitNamed(folder, "HEAD");
  if (base === undefined || base === "HEAD") return head ?? null;
  if (head === undefined) {
    return new AmkError("no_commits", `There are no commits yet, so "${base}" cannot be compared with.`, {
      hint: "Leave --base out, and every file counts as added.",
    });
  }

  const commit = await commitNamed(folder, base);
  const fork = commit && (await ask(folder, "merge-base", commit, head));
  if (fork) return fork;

  if ((await ask(folder, "rev-parse", "--is-shallow-repository")) === "true") {
    const problem = commit ? `the commit where HEAD left "${base}"` : `a revision "${base}"`;
    return new AmkError("shallow_clone", `This is a shallow clone, and it does not have ${problem}.`, {
      hint: 'Fetch the history with "git fetch --unshallow" (in GitHub Actions, fetch-depth: 0), and the branch if it is missing.',
    });
  }
  // With no history in common, the two are compared as they are.
  return commit ?? unknownRevision(base);
}

/** The commit that the outer repository recorded. A revision of the outer one means nothing inside. */
async function submoduleBase(root: string, outer: Comparison, path: string): Promise<string | null> {
  const inner = path.slice(outer.path.length).replace(/^\//, "");
  const link = outer.commit && (await ask(join(root, outer.path), "rev-parse", `${outer.commit}:./${inner}`));
  const recorded = link ? await commitNamed(join(root, path), link) : undefined;
  return recorded ?? (await commitNamed(join(root, path), "HEAD")) ?? null;
}

async function commitNamed(folder: string, revision: string): Promise<string | undefined> {
  // No revision starts with a dash, and git would take one that did for an option.
  if (revision.startsWith("-")) return undefined;
  const answer = await ask(folder, "rev-parse", "--verify", "--quiet", `${revision}^{commit}`);
  return answer !== undefined && /^[0-9a-f]+$/.test(answer) ? answer : undefined;
}

async function ask(folder: string, ...args: string[]): Promise<string | undefined> {
  return (await runGit(folder, args))?.trim();
}

function unknownRevision(base: string): AmkError {
  return new AmkError("unknown_revision", `git knows no revision "${base}".`, {
    kind: "usage",
    hint: base.includes("..")
      ? "Name one revision, not a range: it is compared with the files as they are now."
      : 'Name a branch, a tag or a commit, such as origin/main or HEAD~1. "git fetch" brings those of a remote.',
  });
}

function notARepository(root: string): AmkError {
  return new AmkError("not_a_repository", `${root} is not in a git repository, and holds none.`, {
    hint: 'Check that git is installed and that "git status" works there. "amk impact PATH" needs no git.',
  });
}
