import { TOKENIZER_VERSION } from "@amk/core/search";
import type { Database } from "@amk/core/sqlite";

/*
 * The search index is derived from `entries`, and can be dropped at any time.
 *
 * It is not FTS5, because ranking needs every match together with its neighbours and its conversation, and
 * reading those as rows is too slow. Instead a segment holds up to 4,096 entries of one namespace as packed
 * numbers, so that a query reads one small blob for each term and segment.
 *
 * Entries join it in batches. Those after `indexed_through` are the tail, which a query reads from their text.
 */

/** Raise the first number when segments or documents change shape. */
const INDEX_VERSION = `2.${TOKENIZER_VERSION}`;

/** Makes an empty index, in place of any other. */
export function createIndex(database: Database): void {
  database.exec(`
    DROP TABLE IF EXISTS index_state;
    DROP TABLE IF EXISTS index_segments;
    DROP TABLE IF EXISTS index_postings;

    CREATE TABLE index_state (version TEXT NOT NULL, indexed_through INTEGER NOT NULL);
    INSERT INTO index_state VALUES ('${INDEX_VERSION}', 0);

    CREATE TABLE index_segments (
      segment INTEGER PRIMARY KEY,
      namespace TEXT NOT NULL,
      documents BLOB NOT NULL
    );
    CREATE INDEX index_segments_by_namespace ON index_segments (namespace);

    -- With row ids: otherwise each look-up would read the long blobs that it passes.
    CREATE TABLE index_postings (
      segment INTEGER NOT NULL,
      term TEXT NOT NULL,
      postings BLOB NOT NULL,
      PRIMARY KEY (segment, term)
    );`);
}

/** The last entry in the index, or `undefined` if the index is missing or of another version. */
export function indexedThrough(database: Database): number | undefined {
  const tables = database.query<{ count: number }>(
    "SELECT count(*) AS count FROM sqlite_schema WHERE name IN ('index_state', 'index_segments', 'index_postings')",
  );
  if (tables.get()?.count !== 3) return undefined;
  return database
    .query<{ indexed_through: number }>("SELECT indexed_through FROM index_state WHERE version = ?")
    .get(INDEX_VERSION)?.indexed_through;
}
