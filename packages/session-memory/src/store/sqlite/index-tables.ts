import type { Database as Native } from "@amk/core/sqlite";

export function hasIndexTables(native: Native): boolean {
  const tables =
    "SELECT count(*) AS count FROM sqlite_schema WHERE name IN ('index_segments', 'index_postings')";
  return native.query<{ count: number }>(tables).get()?.count === 2;
}

/** Makes an empty search index, in place of any other. */
export function createIndexTables(native: Native): void {
  native.exec(`
    DROP TABLE IF EXISTS index_state;
    DROP TABLE IF EXISTS index_segments;
    DROP TABLE IF EXISTS index_postings;

    CREATE TABLE index_segments (
      segment INTEGER PRIMARY KEY,
      namespace TEXT NOT NULL,
      version TEXT NOT NULL,
      -- The last entry that it has taken in, and how many it has lost since.
      last_seq INTEGER NOT NULL,
      removed INTEGER NOT NULL,
      documents BLOB NOT NULL
    );
    CREATE INDEX index_segments_by_namespace ON index_segments (namespace, version, last_seq);

    -- With row ids: otherwise each look-up would read the long blobs that it passes.
    CREATE TABLE index_postings (
      segment INTEGER NOT NULL,
      term TEXT NOT NULL,
      postings BLOB NOT NULL,
      PRIMARY KEY (segment, term)
    );`);
}
