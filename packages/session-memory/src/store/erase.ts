import { oneLine } from "@amk/core/output";
import { wordsOf } from "../metadata.js";
import { withOwnWordings } from "./amend.js";
import { inBatches, selectNumbers, updateRows, type Database } from "./database.js";
import { DETAIL_TABLES } from "./details.js";
import { seqsWhere, type Conditions } from "./filters.js";
import { markForgotten, SESSION_NAME, type Identity } from "./identity.js";
import { laterColumns } from "./rows.js";
import { unindexEntries } from "./search-index/indexer.js";
import { among, raw, sql } from "./sql.js";

interface Wording {
  seq: number;
  text: string;
  tags: string;
  sources: string;
  entryKey: string | null;
  metadata: string | null;
}

/** What forgetting would erase. Earlier wordings go too, or they would come back as current. */
export async function selectForgettable(
  database: Database,
  conditions: Conditions,
  phrase?: string,
  knownToLackPhrase?: ReadonlySet<number>,
): Promise<number[]> {
  const seqs = (await seqsWhere(database, conditions)).filter((seq) => !knownToLackPhrase?.has(seq));
  return withOwnWordings(database, phrase === undefined ? seqs : await holding(database, seqs, phrase));
}

/** The entries that meet `conditions` and do not hold `phrase`. Finding them takes long, and needs no write lock. */
export async function selectLacking(
  database: Database,
  conditions: Conditions,
  phrase: string,
): Promise<Set<number>> {
  const seqs = await seqsWhere(database, conditions);
  const lacking = new Set(seqs);
  for (const seq of await holding(database, seqs, phrase)) lacking.delete(seq);
  return lacking;
}

async function holding(database: Database, seqs: readonly number[], phrase: string): Promise<number[]> {
  const wanted = comparable(phrase);
  const found: number[] = [];
  for (const batch of inBatches(seqs)) {
    // Only what a preview shows. A branch, a speaker or a host would select entries that never said the phrase.
    const rows = await database.all<Wording>(
      sql`SELECT seq, text, tags, sources, ${laterColumns(database)} FROM entries WHERE seq ${among(batch)}`,
    );
    for (const { seq, text, tags, sources, entryKey, metadata } of rows) {
      const parts: string[] = [
        text,
        ...JSON.parse(tags),
        ...JSON.parse(sources),
        entryKey ?? "",
        ...wordsOf(JSON.parse(metadata ?? "null")),
      ];
      if (parts.some((part) => comparable(part).includes(wanted))) found.push(seq);
    }
  }
  return found;
}

export const comparable = (text: string) => oneLine(text).normalize().toLowerCase();

/** Records that the files still hold traces of what this transaction deletes. Only SQLite's can be scrubbed. */
export async function markErased(database: Database): Promise<void> {
  if (database.dialect === "sqlite") await database.run(sql`INSERT INTO pending_scrubs DEFAULT VALUES`);
}

/** Deletes entries for good. Follow it with a scrub, outside the transaction. */
export async function forgetEntries(
  database: Database,
  namespace: string,
  seqs: readonly number[],
): Promise<void> {
  if (seqs.length === 0) return;
  await markErased(database);
  const successors = new Map<number, number | null>();
  for (const batch of inBatches(seqs)) {
    const listed = sql`entries WHERE seq ${among(batch)}`;
    const entries = await database.all<Identity & { seq: number; id: string; successor: number | null }>(
      sql`SELECT seq, successor, id, namespace, kind, digest, ${SESSION_NAME} AS session FROM ${listed}`,
    );
    for (const { seq, successor } of entries) successors.set(seq, successor);
    await markForgotten(database, entries);
    // A snapshot names files, and the words may be among them.
    await updateRows(
      database,
      "sessions",
      { snapshot: null },
      sql`key IN (SELECT session_key FROM ${listed})`,
    );
  }
  await deleteEntries(database, namespace, seqs);
  await bridge(database, successors);
}

/** A wording from the middle of a history leaves no gap: what it replaced now leads to what replaced it. */
async function bridge(database: Database, deleted: ReadonlyMap<number, number | null>): Promise<void> {
  for (const batch of inBatches([...deleted.keys()])) {
    for (const gone of await selectNumbers(
      database,
      sql`SELECT successor FROM entries WHERE successor ${among(batch)}`,
    )) {
      let successor: number | null = gone;
      for (let step = 0; step < deleted.size && successor !== null && deleted.has(successor); step++)
        successor = deleted.get(successor) ?? null;
      await updateRows(database, "entries", { successor }, sql`successor = ${gone}`);
    }
  }
}

export async function deleteEntries(
  database: Database,
  namespace: string,
  seqs: readonly number[],
): Promise<void> {
  if (seqs.length === 0) return;
  await unindexEntries(database, namespace, seqs);
  const own = sql`namespace = ${namespace}`;

  for (const batch of inBatches(seqs)) {
    const listed = sql`seq ${among(batch)}`;
    const keys = sql`SELECT DISTINCT session_key FROM entries WHERE ${listed} AND session_key IS NOT NULL`;
    const touched = sql`key ${among(await selectNumbers(database, keys))}`;

    await database.run(
      sql`DELETE FROM arrivals WHERE ${own} AND id IN (SELECT id FROM entries WHERE ${listed})`,
    );
    await database.run(sql`DELETE FROM offers WHERE ${own} AND ${listed}`);
    for (const table of ["entries", "answered", "expiries", ...DETAIL_TABLES])
      await database.run(sql`DELETE FROM ${raw(table)} WHERE ${listed}`);

    const emptied = sql`sessions WHERE ${touched} AND NOT EXISTS (SELECT 1 FROM entries WHERE session_key = key)`;
    await database.run(sql`DELETE FROM offers WHERE ${own} AND session IN (SELECT name FROM ${emptied})`);
    await database.run(sql`DELETE FROM ${emptied}`);
    await database.run(
      sql`UPDATE sessions SET last_at = (SELECT max(at) FROM entries WHERE session_key = key) WHERE ${touched}`,
    );
  }
}
