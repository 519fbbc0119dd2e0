// Reads commits with git's plumbing, whose output no setting of the user's changes.
import { runGit } from "@amk/core/git";
import type { Repository } from "./repository.js";

export interface FileEdit {
  /** From the top of the repository. */
  path: string;
  /** Its path before, if the commit renamed it. */
  was?: string;
  /** The ids of its contents. One is absent where there was no regular file. */
  before?: string;
  after?: string;
}

export interface Commit {
  id: string;
  /** When it was committed, in ISO 8601. */
  date: string;
  author: string;
  /** As it was written, secrets included. */
  message: string;
  /** Empty for a merge. */
  files: FileEdit[];
}

const FORMAT = ["--always", "--encoding=UTF-8", "--format=%H%x00%cI%x00%an%x00%B"];
const RAW = ["--root", "-r", "-z", "--raw", "--no-abbrev", "--ignore-submodules"];
/** Comparing contents takes the square of this many files at most. */
const SIMILAR_RENAMES = ["-M", "-l400"];
const EXACT_RENAMES = ["-M100%"];
/** A rename's status ends in how similar the two files are. */
const RENAMED = /^R\d/;

/** The commits with these ids, in that order. `undefined` if a partial clone lacks their trees. */
export async function readCommits(
  { folder }: Repository,
  ids: readonly string[],
  { files = true } = {},
): Promise<Commit[] | undefined> {
  if (ids.length === 0) return [];
  const ask = (options: string[]) =>
    runGit(folder, ["diff-tree", "--stdin", ...FORMAT, ...RAW, ...options], `${ids.join("\n")}\n`);
  // A partial clone may lack the contents by which a changed file's rename is found.
  const output = files ? ((await ask(SIMILAR_RENAMES)) ?? (await ask(EXACT_RENAMES))) : await ask(["-s"]);
  return output === undefined ? undefined : parseCommits(output.split("\0"));
}

/** How a commit differs from one of its parents. */
export async function readEdits(repository: Repository, id: string, parent: string): Promise<FileEdit[]> {
  return (await readCommits(repository, [`${id} ${parent}`]))?.[0]?.files ?? [];
}

function parseCommits(fields: readonly string[]): Commit[] {
  const commits: Commit[] = [];
  let at = 0;
  const next = () => fields[at++] ?? "";
  while (at < fields.length - 1) {
    const field = next().trimStart();
    if (!field.startsWith(":")) {
      commits.push({ id: field, date: next(), author: next(), message: next(), files: [] });
      continue;
    }
    const [oldMode, newMode, before, after, status = ""] = field.slice(1).split(" ");
    const was = RENAMED.test(status) ? next() : undefined;
    const edit = { path: next(), was, before: ifRegular(oldMode, before), after: ifRegular(newMode, after) };
    if (edit.before ?? edit.after) commits.at(-1)?.files.push(edit);
  }
  return commits;
}

export function ifRegular(mode: string | undefined, blob: string | undefined): string | undefined {
  return mode?.startsWith("100") ? blob : undefined;
}
