import type { Database } from "@amk/core/sqlite";
import { BITS_PER_BYTE } from "../facts/word-filter.js";

/** `filter` is `"unread"` for a file that is too large or cannot be opened, and so cannot be searched. */
export function writeWordFilter(
  database: Database,
  path: string,
  filter: Uint8Array | "unread",
  digest?: string,
): void {
  database
    .query("INSERT OR REPLACE INTO word_filters VALUES (?, ?, ?)")
    .run(path, filter === "unread" ? null : filter, digest ?? null);
}

export function eraseWordFilter(database: Database, path: string): void {
  database.query("DELETE FROM word_filters WHERE path = ?").run(path);
}

/** The files that have filters from the parser, which always match the index. */
export function parsedPaths(database: Database): Set<string> {
  const rows = database.query<{ path: string }>("SELECT path FROM files WHERE digest IS NOT NULL").all();
  return new Set(rows.map(({ path }) => path));
}

/** SQLite limits the depth of an expression, and each `OR` adds a level. */
const LISTS_PER_STATEMENT = 100;

/** The paths of the files that could not be read, and of those whose filters have all the bits of some list. */
export function pathsMatching(database: Database, alternatives: readonly (readonly number[])[]): string[] {
  const paths = new Set<string>();
  for (let at = 0; at === 0 || at < alternatives.length; at += LISTS_PER_STATEMENT)
    for (const path of pathsMatchingFew(database, alternatives.slice(at, at + LISTS_PER_STATEMENT)))
      paths.add(path);
  return [...paths];
}

function pathsMatchingFew(database: Database, alternatives: readonly (readonly number[])[]): string[] {
  let position = 0;
  const hasBit = () => {
    const bit = `(CAST(?${++position} AS INTEGER) % (length(filter) * ${BITS_PER_BYTE}))`;
    return `unicode(substr(filter, ${bit} / ${BITS_PER_BYTE} + 1, 1)) & (1 << (${bit} % ${BITS_PER_BYTE}))`;
  };
  const conditions = alternatives.map((probes) => `(${[...probes.map(hasBit), "TRUE"].join(" AND ")})`);
  const sql = `SELECT path FROM word_filters WHERE ${["filter IS NULL", ...conditions].join(" OR ")}`;
  return database
    .query<{ path: string }>(sql)
    .all(...alternatives.flat())
    .map(({ path }) => path);
}

export function hasWordFilter(database: Database, path: string): boolean {
  return database.query("SELECT 1 FROM word_filters WHERE path = ?").get(path) !== undefined;
}
