import { oneLine } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { wordsOf } from "../metadata.js";
import { withOwnWordings } from "./amend.js";
import { DETAIL_TABLES } from "./details.js";
import { whereClause, type Conditions } from "./filters.js";
import { markForgotten, SESSION_NAME, type Identity } from "./identity.js";
import { hasRetentionTables } from "./retention.js";
import { laterColumns, selectNumbers } from "./rows.js";
import { unindexEntries } from "./search-index/indexer.js";

const LISTED = "(SELECT value FROM json_each(?1))";

interface Wording {
  seq: number;
  text: string;
  tags: string;
  sources: string;
  entryKey: string | null;
  metadata: string | null;
}

/** What forgetting would erase. Earlier wordings go too, or they would come back as current. */
export function selectForgettable(database: Database, conditions: Conditions, phrase?: string): number[] {
  const { sql, parameters } = whereClause(conditions);
  if (phrase === undefined) {
    return withOwnWordings(
      database,
      selectNumbers(database, `SELECT seq FROM entries WHERE ${sql}`, ...parameters),
    );
  }

  // Only what a preview shows. A branch, a speaker or a host would select entries that never said the phrase.
  const rows = database.query<Wording>(
    `SELECT seq, text, tags, sources, ${laterColumns(database)} FROM entries WHERE ${sql}`,
  );
  const wanted = comparable(phrase);
  const seqs: number[] = [];
  for (const { seq, text, tags, sources, entryKey, metadata } of rows.iterate(...parameters)) {
    const parts: string[] = [
      text,
      ...JSON.parse(tags),
      ...JSON.parse(sources),
      entryKey ?? "",
      ...wordsOf(JSON.parse(metadata ?? "null")),
    ];
    if (parts.some((part) => comparable(part).includes(wanted))) seqs.push(seq);
  }
  return withOwnWordings(database, seqs);
}

export const comparable = (text: string) => oneLine(text).normalize().toLowerCase();

/** Deletes entries for good. Follow it with `scrub`, outside the transaction. */
export function forgetEntries(database: Database, seqs: readonly number[]): void {
  if (seqs.length === 0) return;
  const list = JSON.stringify(seqs);
  const identities = database.query<Identity & { id: string }>(
    `SELECT id, namespace, kind, digest, ${SESSION_NAME} AS session FROM entries WHERE seq IN ${LISTED}`,
  );
  for (const identity of identities.all(list)) markForgotten(database, identity);
  // A snapshot names files, and the words may be among them.
  database
    .query(
      `UPDATE sessions SET snapshot = NULL WHERE key IN (SELECT session_key FROM entries WHERE seq IN ${LISTED})`,
    )
    .run(list);
  database.exec("INSERT INTO pending_scrubs DEFAULT VALUES");

  // A wording from the middle of a history leaves no gap: what it replaced now leads to what replaced it.
  const bridge = database.query(
    "UPDATE entries SET successor = (SELECT successor FROM entries WHERE seq = ?1) WHERE successor = ?1",
  );
  for (const seq of seqs) bridge.run(seq);
  deleteEntries(database, seqs);
}

/**
 * Rewrites the file and empties the log, where deleted words linger. Returns false while another process's
 * reading prevents that; the next call then tries again.
 */
export function scrub(database: Database): boolean {
  const [pending] = selectNumbers(database, "SELECT max(key) FROM pending_scrubs");
  if (!pending) return true;

  database.exec("VACUUM");
  const checkpoint = database.query<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)").get();
  if (checkpoint?.busy) return false;
  database.query("DELETE FROM pending_scrubs WHERE key <= ?").run(pending);
  return true;
}

export function deleteEntries(database: Database, seqs: readonly number[]): void {
  if (seqs.length === 0) return;
  const list = JSON.stringify(seqs);
  const sessions = JSON.stringify(
    selectNumbers(database, `SELECT DISTINCT session_key FROM entries WHERE seq IN ${LISTED}`, list),
  );

  unindexEntries(database, seqs);
  if (hasRetentionTables(database)) {
    const ids = `SELECT namespace, id FROM entries WHERE seq IN ${LISTED}`;
    database.query(`DELETE FROM arrivals WHERE (namespace, id) IN (${ids})`).run(list);
  }
  database.query(`DELETE FROM entries WHERE seq IN ${LISTED}`).run(list);
  database.query(`DELETE FROM offers WHERE seq IN ${LISTED}`).run(list);
  for (const table of database.version >= 3 ? ["answered", "expiries", ...DETAIL_TABLES] : [])
    database.query(`DELETE FROM ${table} WHERE seq IN ${LISTED}`).run(list);

  const emptied = `key IN ${LISTED} AND NOT EXISTS (SELECT 1 FROM entries WHERE session_key = key)`;
  database
    .query(
      `DELETE FROM offers WHERE (namespace, session) IN (SELECT namespace, name FROM sessions WHERE ${emptied})`,
    )
    .run(sessions);
  database.query(`DELETE FROM sessions WHERE ${emptied}`).run(sessions);
  database
    .query(
      `UPDATE sessions SET last_at = (SELECT max(at) FROM entries WHERE session_key = key) WHERE key IN ${LISTED}`,
    )
    .run(sessions);
}
