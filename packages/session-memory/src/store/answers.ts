import { exists, insertRows, UNLESS_PRESENT, type Database } from "./database.js";
import { amongFew, sql, unindexed, type Sql } from "./sql.js";

/** Holds of a row of `entries` named `asked` that is the user's prompt, with no reply after it, kept or not. */
const IS_UNANSWERED = sql`asked.kind = 'prompt' AND asked.speaker = 'user'
  AND (SELECT 1 FROM answered WHERE answered.seq = asked.seq) IS NULL
  AND (
    SELECT 1 FROM entries AS later
    WHERE later.session_key = asked.session_key AND later.at >= asked.at AND later.seq + 0 > asked.seq
      AND ${unindexed("later.kind")} = 'reply' LIMIT 1) IS NULL`;

/** An agent may work this long on one prompt. */
const UNDER_WAY_MS = 60 * 60_000;
const LATEST_ENTRIES = 40;

export function isUnanswered(database: Database, seq: number): Promise<boolean> {
  return exists(database, sql`SELECT 1 FROM entries AS asked WHERE seq = ${seq} AND ${IS_UNANSWERED}`);
}

/** Selects the recent prompts that await their replies. Whoever is searching is probably at work on one of them. */
export function promptsUnderWay(namespace: string): Sql {
  const latest = sql`SELECT seq FROM entries WHERE namespace = ${namespace} AND at > ${Date.now() - UNDER_WAY_MS}
    ORDER BY at DESC, seq DESC LIMIT ${LATEST_ENTRIES}`;
  return sql`SELECT seq FROM entries AS asked WHERE seq ${amongFew(latest)} AND ${IS_UNANSWERED}`;
}

/** For prompts whose reply, such as "Got it.", is not stored. */
export async function markAnswered(database: Database, seqs: readonly number[]): Promise<void> {
  const rows = seqs.map((seq) => ({ seq }));
  await insertRows(database, "answered", rows, UNLESS_PRESENT);
}
