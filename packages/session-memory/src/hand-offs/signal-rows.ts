import { AmkError } from "@amk/core";
import { redact } from "@amk/core/redact";
import type { Database, SqlValue } from "@amk/core/sqlite";
import { isoTime } from "../time.js";
import type { Signal, SignalState } from "./model.js";

export interface SignalRow {
  seq: number;
  id: string;
  state: SignalState;
  topic: string | null;
  sent_by: string | null;
  sent_at: number;
  branch: string | null;
  expires_at: number | null;
  claims: number;
  claimed_by: string | null;
  lease: string | null;
  free_at: number;
  acked_at: number | null;
  text: string;
  result: string | null;
}

/** One namespace's signals at one moment. No process need run for a lease to lapse or a signal to expire. */
export interface Queue {
  database: Database;
  namespace: string;
  now: number;
}

const SIGNALS = `(
  SELECT *, CASE
      WHEN acked_at IS NOT NULL THEN 'acked'
      WHEN expires_at <= ?2 THEN 'expired'
      WHEN lease IS NOT NULL AND free_at > ?2 THEN 'claimed'
      ELSE 'pending'
    END AS state
  FROM signals WHERE namespace = ?1)`;

/** `clause` is everything after `WHERE`, and numbers its parameters from 3. */
export function selectSignals(
  { database, namespace, now }: Queue,
  clause: string,
  ...parameters: SqlValue[]
) {
  return database
    .query<SignalRow>(`SELECT * FROM ${SIGNALS} WHERE ${clause}`)
    .all(namespace, now, ...parameters);
}

export function countSignals({ database, namespace, now }: Queue, clause: string, ...parameters: SqlValue[]) {
  const count = database.query<{ total: number }>(`SELECT count(*) AS total FROM ${SIGNALS} WHERE ${clause}`);
  return count.get(namespace, now, ...parameters)?.total ?? 0;
}

export function requireSignal(queue: Queue, id: string): SignalRow {
  const [row] = selectSignals(queue, "id = ?3", id);
  if (row) return row;
  throw new AmkError("signal_not_found", `There is no signal ${JSON.stringify(id)}.`, {
    hint: '"amk signal list --state all" prints the ids.',
  });
}

export function toSignal(row: SignalRow): Signal {
  const time = (at: number | null) => (at === null ? null : isoTime(at));
  return {
    id: row.id,
    state: row.state,
    // Again, because redaction may have learnt a format since this was stored.
    text: redact(row.text),
    topic: row.topic,
    sentBy: row.sent_by,
    sentAt: isoTime(row.sent_at),
    branch: row.branch,
    expiresAt: time(row.expires_at),
    claims: row.claims,
    claimedBy: row.claimed_by,
    leaseEndsAt: row.state === "claimed" ? isoTime(row.free_at) : null,
    ackedAt: time(row.acked_at),
    result: row.result && redact(row.result),
  };
}
