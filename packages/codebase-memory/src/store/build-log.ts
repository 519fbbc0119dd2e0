// The totals of each build. They cannot be worked out again, so they are kept apart from the index.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensurePrivateFolder, PRIVATE_FOLDERS, replaceFile } from "@amk/core/project";
import type { Database } from "@amk/core/sqlite";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";

// The name carries the format's version, so that two versions of amk never share a file.
const LOG = `${PRIVATE_FOLDERS.history}/v1.json`;

/** The oldest builds go once there are more than this, or more rows of changes than this. */
const MAX_BUILDS = 200;
const MAX_ROWS = 2_000;

const count = v.pipe(v.number(), v.safeInteger());
/** A folder's own files, lines and symbols. */
const rowSchema = v.tuple([v.string(), count, count, count]);
const buildSchema = v.object({
  at: v.pipe(v.string(), v.isoTimestamp()),
  files: count,
  lines: count,
  symbols: count,
  /** By how much each folder differs from the build before. The first build has none. */
  changes: v.array(rowSchema),
});
const logSchema = v.object({ folders: v.array(rowSchema), builds: v.array(buildSchema) });

export type FolderRow = v.InferOutput<typeof rowSchema>;
type Log = v.InferOutput<typeof logSchema>;

/** A log that is missing or damaged is an empty one. */
export function readLog(root: string): Log {
  try {
    if (existsSync(join(root, LOG))) return v.parse(logSchema, JSON.parse(readProjectText(root, LOG)));
  } catch {
    // The next build starts a new log.
  }
  return { folders: [], builds: [] };
}

/** Adds an entry, unless no total has changed. Call it holding the index's write lock, which guards this file too. */
export function recordBuild(database: Database, root: string): void {
  const folders = folderTotals(database);
  const log = readLog(root);
  const changes = sumByFolder([...folders, ...log.folders.map(negated)]);
  if (changes.length === 0) return;

  const total = (column: 1 | 2 | 3) => folders.reduce((sum, row) => sum + row[column], 0);
  const totals = { files: total(1), lines: total(2), symbols: total(3) };
  const build = { at: new Date().toISOString(), ...totals, changes: log.builds.length > 0 ? changes : [] };
  const builds = [...log.builds, build].slice(-MAX_BUILDS);
  while (builds.length > 2 && builds.reduce((rows, each) => rows + each.changes.length, 0) > MAX_ROWS)
    builds.shift();
  write(root, { folders, builds });
}

/** Adds up the rows of each folder, and leaves out the folders whose sums are zero. */
export function sumByFolder(rows: readonly FolderRow[]): FolderRow[] {
  const sums = new Map<string, FolderRow>();
  for (const [folder, files, lines, symbols] of rows) {
    const sum = sums.get(folder) ?? [folder, 0, 0, 0];
    sums.set(folder, [folder, sum[1] + files, sum[2] + lines, sum[3] + symbols]);
  }
  return [...sums.values()].filter(
    ([, files, lines, symbols]) => files !== 0 || lines !== 0 || symbols !== 0,
  );
}

function negated([folder, files, lines, symbols]: FolderRow): FolderRow {
  return [folder, -files, -lines, -symbols];
}

function folderTotals(database: Database): FolderRow[] {
  // Trimming every character but the slash from the end leaves the folder.
  const sql = `
    SELECT rtrim(rtrim(path, replace(path, '/', '')), '/') AS folder,
      count(*) AS files, sum(lines) AS lines, sum(symbols) AS symbols
    FROM files WHERE digest IS NOT NULL GROUP BY folder`;
  return database
    .query<{ folder: string; files: number; lines: number; symbols: number }>(sql)
    .all()
    .map(({ folder, files, lines, symbols }) => [folder, files, lines, symbols]);
}

function write(root: string, log: Log): void {
  try {
    ensurePrivateFolder(root, PRIVATE_FOLDERS.history);
    replaceFile(join(root, LOG), JSON.stringify(log), { sync: false });
  } catch {
    // In a read-only checkout or on a full disk, the query must still succeed without its history.
  }
}
