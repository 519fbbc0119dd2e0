// The latest commits before HEAD, cached by commit. The cache holds paths and search terms, and no message.
import type { Reporter } from "@amk/core";
import * as v from "valibot";
import { readCache, writeCache } from "../../model/caches.js";
import { openRepository, type Repository } from "./repository.js";

const CACHE = "commits.json";

/** Each row is a commit's id, its subject's terms, its body's terms and its files, with NUL between them. */
const storedSchema = v.object({
  head: v.string(),
  boundary: v.string(),
  isComplete: v.boolean(),
  rows: v.array(v.string()),
});
export type StoredLog = v.InferOutput<typeof storedSchema>;

export interface LoggedCommit {
  id: string;
  /** Distinct search terms, with spaces between them. */
  subjectTerms: string;
  bodyTerms: string;
  /** Its files in the project, under the paths that they have at HEAD. A sweeping commit has none. */
  files: LoggedFile[];
}

export interface LoggedFile {
  path: string;
  /** The path that it had in that commit. */
  pathThen: string;
  status: "added" | "modified" | "removed";
}

export interface CommitLog {
  /** `undefined` without git or commits. */
  repository: Repository | undefined;
  /** Newest first, without merges. */
  commits: LoggedCommit[];
}

/** Costs one short run of git while HEAD stays the same. Where there is no history, the log is empty. */
export async function commitLog(root: string, reporter: Reporter = {}): Promise<CommitLog> {
  const opening = openRepository(root);
  const cached = readCache(root, CACHE, storedSchema);
  const repository = await opening;
  if (typeof repository === "string") return { repository: undefined, commits: [] };

  // Deepening a shallow clone changes what its oldest commits did.
  const boundary = [...repository.boundary].join();
  let stored = cached?.boundary === boundary ? cached : undefined;
  if (stored?.head !== repository.head || !stored.isComplete) {
    const { readRows } = await import("./read-log.js");
    stored = { head: repository.head, boundary, ...(await readRows(repository, stored?.rows, reporter)) };
    writeCache(root, CACHE, stored);
  }
  return { repository, commits: decode(stored.rows) };
}

/** In how many of the log's commits each file changed, by its path at HEAD. Renames are followed. */
export function changeCounts({ commits }: CommitLog): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { files } of commits)
    for (const { path } of files) counts.set(path, (counts.get(path) ?? 0) + 1);
  return counts;
}

const STATUSES: Record<string, LoggedFile["status"]> = { A: "added", M: "modified", D: "removed" };

/** A file is a letter and a path. `<` and the former path follow a renamed one, and `=` marks one that is not counted. */
function decode(rows: readonly string[]): LoggedCommit[] {
  const pathsAtHead = new Map<string, string>();
  return rows.map((row) => {
    const fields = row.split("\0");
    const files: LoggedFile[] = [];
    const renames: [string, string][] = [];
    let path = "";
    for (const field of fields.slice(3)) {
      const [letter, written] = [field.charAt(0), field.slice(1)];
      if (letter === "<") renames.push([written, path]);
      else path = pathsAtHead.get(written) ?? written;
      const status = STATUSES[letter];
      if (status) files.push({ path, pathThen: written, status });
    }
    for (const [was, now] of renames) pathsAtHead.set(was, now);
    return { id: fields[0] ?? "", subjectTerms: fields[1] ?? "", bodyTerms: fields[2] ?? "", files };
  });
}
