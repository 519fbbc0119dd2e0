import type { Database } from "@amk/core/sqlite";
import { selectNumbers } from "./rows.js";

/** Holds of a row of `entries` named `asked` that is the user's prompt, with no reply after it, kept or not. */
const IS_UNANSWERED = `asked.kind = 'prompt' AND asked.speaker = 'user'
  AND NOT EXISTS (SELECT 1 FROM answered WHERE answered.seq = asked.seq)
  AND NOT EXISTS (
    SELECT 1 FROM entries AS later
    WHERE later.session_key = asked.session_key AND later.at >= asked.at AND later.seq > asked.seq AND +later.kind = 'reply')`;

/** An agent may work this long on one prompt. */
const UNDER_WAY_MS = 60 * 60_000;
const LATEST_ENTRIES = 40;

export function isUnanswered(database: Database, seq: number): boolean {
  return (
    database.query(`SELECT 1 FROM entries AS asked WHERE seq = ? AND ${IS_UNANSWERED}`).get(seq) !== undefined
  );
}

/** The recent prompts that await their replies. Whoever is searching is probably at work on one of them. */
export function promptsUnderWay(database: Database, namespace: string): number[] {
  const latest = `SELECT seq FROM entries WHERE namespace = ? AND at > ? ORDER BY at DESC LIMIT ${LATEST_ENTRIES}`;
  const select = `SELECT seq FROM entries AS asked WHERE seq IN (${latest}) AND ${IS_UNANSWERED}`;
  return selectNumbers(database, select, namespace, Date.now() - UNDER_WAY_MS);
}

/** For prompts whose reply, such as "Got it.", is not stored. */
export function markAnswered(database: Database, seqs: readonly number[]): void {
  const insert = database.query("INSERT INTO answered VALUES (?) ON CONFLICT DO NOTHING");
  for (const seq of seqs) insert.run(seq);
}

/** A conversation's last turn, if that is a prompt. */
export function lastPromptOf(database: Database, namespace: string, session: string): number[] {
  const last = `SELECT max(seq) FROM entries WHERE +kind IN ('prompt', 'reply')
    AND session_key = (SELECT key FROM sessions WHERE namespace = ? AND name = ?)`;
  return selectNumbers(
    database,
    `SELECT seq FROM entries WHERE seq = (${last}) AND kind = 'prompt'`,
    namespace,
    session,
  );
}
