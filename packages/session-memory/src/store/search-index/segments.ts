import { TOKENIZER_VERSION } from "@amk/core/search";
import { selectOne, type Database } from "../database.js";
import { byDialect, indexedBy, raw, sql, type Sql } from "../sql.js";
import { selectSources, type Source } from "./documents.js";

/*
 * The search index is derived from `entries`, and can be dropped at any time.
 *
 * It is not the database's own full-text search, because ranking needs every match together with its neighbours and
 * its conversation, and reading those as rows is too slow. Instead a segment holds up to 4,096 entries of one namespace
 * as packed numbers, so that a query reads one small blob for each term and segment.
 *
 * Entries join it in batches. Those after a namespace's last segment are its tail, which a query reads from their text.
 */

/** Raise the first number when segments or documents change shape. Segments of any other version are not read. */
export const INDEX_VERSION = `3.${TOKENIZER_VERSION}`;

/** What follows `FROM`. */
export function segmentsOf(namespace: string): Sql {
  return sql`index_segments WHERE namespace = ${namespace} AND version = ${INDEX_VERSION}`;
}

/** PostgreSQL's index is on this expression, or it might read through every namespace's entries by `seq` instead. */
const ORDER = byDialect({ sqlite: raw("seq"), postgres: raw("seq + 0") });

/** What follows `FROM`: the first `limit` entries after `seq`, or after the last segment. */
function tailOf(namespace: string, limit: number, seq?: number): Sql {
  const after = seq ?? sql`(SELECT coalesce(max(last_seq), 0) FROM ${segmentsOf(namespace)})`;
  return sql`entries ${indexedBy("entries_in_order")}
    WHERE namespace = ${namespace} AND ${ORDER} > ${after} ORDER BY ${ORDER} LIMIT ${limit}`;
}

export function selectTail(
  database: Database,
  namespace: string,
  limit: number,
  after?: number,
): Promise<Source[]> {
  return selectSources(database, tailOf(namespace, limit, after));
}

export interface TailSize {
  entries: number;
  length: number;
}

/** How much is not yet indexed, counted up to `limit` entries. */
export async function tailSize(database: Database, namespace: string, limit: number): Promise<TailSize> {
  const size = sql`SELECT count(*) AS entries, coalesce(sum(length), 0) AS length
    FROM (SELECT length(text) AS length FROM ${tailOf(namespace, limit)}) AS tail`;
  return (await selectOne<TailSize>(database, size)) ?? { entries: 0, length: 0 };
}

/** Like `tailSize`, but it reads no text. */
export async function countTail(database: Database, namespace: string, limit: number): Promise<number> {
  // With a column that no index has, PostgreSQL does not take the whole namespace from another index and sort it.
  const column = byDialect({ sqlite: raw("1"), postgres: raw("kind") });
  const size = sql`SELECT count(one) AS entries FROM (SELECT ${column} AS one FROM ${tailOf(namespace, limit)}) AS tail`;
  return (await selectOne<{ entries: number }>(database, size))?.entries ?? 0;
}
