import { AmkError } from "@amk/core";
import type { Page } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Signal, SignalFilter, SignalState } from "../hand-off.js";
import { isoTime } from "../time.js";
import { count, insertRows, updateRows, type Database } from "./database.js";
import { randomId } from "./insert.js";
import { among, NOTHING, raw, sql, type Sql } from "./sql.js";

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

/** What follows `FROM`. */
function signalsOf({ namespace, now }: Queue): Sql {
  return sql`(
    SELECT *, CASE
        WHEN acked_at IS NOT NULL THEN 'acked'
        WHEN expires_at <= ${now} THEN 'expired'
        WHEN lease IS NOT NULL AND free_at > ${now} THEN 'claimed'
        ELSE 'pending'
      END AS state
    FROM signals WHERE namespace = ${namespace}) AS queue`;
}

function select(queue: Queue, clause: Sql): Promise<SignalRow[]> {
  return queue.database.all(sql`SELECT * FROM ${signalsOf(queue)} WHERE ${clause}`);
}

const onTopic = (topic: string | undefined) => (topic === undefined ? NOTHING : sql`AND topic = ${topic}`);

export async function requireSignal(queue: Queue, id: string): Promise<SignalRow> {
  const [row] = await select(queue, sql`id = ${id}`);
  if (row) return row;
  throw new AmkError("signal_not_found", `There is no signal ${JSON.stringify(id)}.`, {
    hint: '"amk signal list --state all" prints the ids.',
  });
}

export async function signalWithKey(queue: Queue, key: string): Promise<SignalRow | undefined> {
  return (await select(queue, sql`key = ${key}`))[0];
}

/** The one that has waited longest. A lapsed one waits anew, so work that kills its holders cannot block the rest. */
export async function nextInLine(queue: Queue, topic: string | undefined): Promise<SignalRow | undefined> {
  const waiting = sql`acked_at IS NULL AND state = 'pending' ${onTopic(topic)}`;
  return (await select(queue, sql`${waiting} ORDER BY free_at, seq LIMIT 1`))[0];
}

/** Open signals come oldest first, and any other choice newest first. */
export async function listSignals(
  queue: Queue,
  { topic, state, limit, offset }: { topic?: string; state: SignalFilter; limit: number; offset: number },
): Promise<Page<Signal>> {
  const states = state === "open" ? ["pending", "claimed"] : [state];
  const matching = sql`${state === "all" ? sql`TRUE` : sql`state ${among(states)}`} ${onTopic(topic)}`;
  const order = raw(["open", "pending", "claimed"].includes(state) ? "seq" : "seq DESC");
  const rows = await select(queue, sql`${matching} ORDER BY ${order} LIMIT ${limit} OFFSET ${offset}`);
  return {
    items: rows.map(toSignal),
    total: await count(queue.database, sql`${signalsOf(queue)} WHERE ${matching}`),
  };
}

export async function insertSignal(
  queue: Queue,
  signal: Pick<SignalRow, "topic" | "sent_by" | "branch" | "expires_at" | "text"> & { key: string | null },
): Promise<Signal> {
  const { database, namespace, now } = queue;
  const id = randomId();
  await insertRows(database, "signals", [{ ...signal, namespace, id, sent_at: now, free_at: now }]);
  return toSignal(await requireSignal(queue, id));
}

type Change = Partial<Pick<SignalRow, "lease" | "free_at" | "claims" | "claimed_by" | "acked_at" | "result">>;

export async function changeSignal(queue: Queue, { seq, id }: SignalRow, change: Change): Promise<Signal> {
  await updateRows(queue.database, "signals", change, sql`seq = ${seq}`);
  return toSignal(await requireSignal(queue, id));
}

export async function deleteSignalsEndedBefore({ database, namespace }: Queue, time: number): Promise<void> {
  await database.run(
    sql`DELETE FROM signals WHERE namespace = ${namespace} AND coalesce(acked_at, expires_at) < ${time}`,
  );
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
