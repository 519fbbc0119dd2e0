import type { Database } from "@amk/core/sqlite";
import { BITS_PER_BYTE, FilterList } from "../facts/word-filter.js";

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

/** Reading all the filters into memory costs about as much as SQLite's search of them for this many lists. */
const LISTS_BEFORE_LOADING = 6;

interface FilterRow {
  path: string;
  filter: Uint8Array | null;
}

/** Searches the filters. It caches, so make a new one after a write. */
export class WordFilterTable {
  #loaded: { unread: string[]; paths: string[]; filters: FilterList } | undefined;
  #listsSought = 0;

  constructor(private readonly database: Database) {}

  /** The paths of the files that could not be read, and of those whose filters have all the bits of some list. */
  pathsMatching(alternatives: readonly (readonly number[])[]): string[] {
    this.#listsSought += Math.max(1, alternatives.length);
    if (this.#listsSought <= LISTS_BEFORE_LOADING) return this.#select(alternatives);
    const { unread, paths, filters } = (this.#loaded ??= this.#load());
    return [...unread, ...filters.matching(alternatives).map((position) => paths[position] ?? "")];
  }

  #load() {
    const rows = this.database.query<FilterRow>("SELECT path, filter FROM word_filters").all();
    const read = rows.flatMap(({ path, filter }) => (filter ? { path, filter } : []));
    return {
      unread: rows.filter(({ filter }) => !filter).map(({ path }) => path),
      paths: read.map(({ path }) => path),
      filters: new FilterList(read.map(({ filter }) => filter)),
    };
  }

  #select(alternatives: readonly (readonly number[])[]): string[] {
    let position = 0;
    const hasBit = () => {
      const bit = `(CAST(?${++position} AS INTEGER) % (length(filter) * ${BITS_PER_BYTE}))`;
      return `unicode(substr(filter, ${bit} / ${BITS_PER_BYTE} + 1, 1)) & (1 << (${bit} % ${BITS_PER_BYTE}))`;
    };
    // Each shape of statement stays prepared, and sorting keeps the shapes few.
    const lists = alternatives.toSorted((a, b) => a.length - b.length);
    const conditions = lists.map((probes) => `(${[...probes.map(hasBit), "TRUE"].join(" AND ")})`);
    const sql = `SELECT path FROM word_filters WHERE ${["filter IS NULL", ...conditions].join(" OR ")}`;
    return this.database
      .query<{ path: string }>(sql)
      .all(...lists.flat())
      .map(({ path }) => path);
  }
}

export function hasWordFilter(database: Database, path: string): boolean {
  return database.query("SELECT 1 FROM word_filters WHERE path = ?").get(path) !== undefined;
}
