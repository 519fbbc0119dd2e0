import { AmkError } from "@amk/core";
import { randomId } from "../store/insert.js";
import { isoTime } from "../time.js";
import type { Checked } from "./inputs.js";
import type { Claim, Signal } from "./model.js";
import { requireSignal, selectSignals, toSignal, type Queue, type SignalRow } from "./signal-rows.js";

// Each of these runs under the store's write lock, so nothing comes between its check and its change.

export function claim(queue: Queue, { id, topic, by, duration }: Checked<"claim">): Claim | undefined {
  const row = id === undefined ? nextInLine(queue, topic) : requireSignal(queue, id);
  if (!row) return undefined;
  if (topic !== undefined && row.topic !== topic) {
    const message = `Signal ${row.id} is not on the topic ${JSON.stringify(topic)}.`;
    throw denied("signal_not_found", message, "Give its id alone, or the topic alone.");
  }
  if (row.state === "claimed") {
    throw denied(
      "signal_claimed",
      `Signal ${row.id} is claimed until ${isoTime(row.free_at)}.`,
      "Claim another.",
    );
  }
  assertOpen(row);

  // A name would not do: two agents may share one, and so may two claims by one agent.
  const lease = randomId();
  queue.database
    .query("UPDATE signals SET lease = ?, free_at = ?, claimed_by = ?, claims = claims + 1 WHERE seq = ?")
    .run(lease, endOfLease(queue, row, duration), by ?? null, row.seq);
  return { ...reread(queue, row), lease };
}

/** The one that has waited longest. A lapsed one waits anew, so work that kills its holders cannot block the rest. */
function nextInLine(queue: Queue, topic: string | undefined): SignalRow | undefined {
  const waiting = "acked_at IS NULL AND state = 'pending' AND (?3 IS NULL OR topic = ?3)";
  return selectSignals(queue, `${waiting} ORDER BY free_at, seq LIMIT 1`, topic ?? null)[0];
}

export function extend(queue: Queue, { id, lease, duration }: Checked<"extend">): Signal {
  const row = requireSignal(queue, id);
  assertHeld(row, lease);
  queue.database
    .query("UPDATE signals SET free_at = max(free_at, ?) WHERE seq = ?")
    .run(endOfLease(queue, row, duration), row.seq);
  return reread(queue, row);
}

export function ack(queue: Queue, { id, lease, result }: Checked<"ack">): Signal {
  const row = requireSignal(queue, id);
  // The holder may not have heard the first answer.
  const isRepeat = row.state === "acked" && row.lease === lease && (result ?? row.result) === row.result;
  if (isRepeat) return toSignal(row);

  assertHeld(row, lease);
  queue.database
    .query("UPDATE signals SET acked_at = ?, result = ? WHERE seq = ?")
    .run(queue.now, result ?? null, row.seq);
  return reread(queue, row);
}

export function release(queue: Queue, { id, lease }: Checked<"release">): Signal {
  const row = requireSignal(queue, id);
  assertHeld(row, lease);
  queue.database.query("UPDATE signals SET lease = NULL, free_at = ? WHERE seq = ?").run(queue.now, row.seq);
  return reread(queue, row);
}

function endOfLease({ now }: Queue, row: SignalRow, duration: number): number {
  return Math.min(now + duration, row.expires_at ?? Infinity);
}

function reread(queue: Queue, { id }: SignalRow): Signal {
  return toSignal(requireSignal(queue, id));
}

function assertHeld(row: SignalRow, lease: string): void {
  const { id, state } = row;
  if (row.lease !== lease) {
    const advice =
      state === "pending"
        ? `To work on it: amk signal claim ${id}`
        : "If you copied the lease rightly, stop work on it.";
    throw denied("not_holder", `That lease does not hold signal ${id}, which is ${state}.`, advice);
  }
  assertOpen(row);
  if (state === "pending") {
    const message = `Your lease on signal ${id} lapsed at ${isoTime(row.free_at)}.`;
    throw denied("lease_lapsed", message, `No one has claimed it since. To go on: amk signal claim ${id}`);
  }
}

function assertOpen({ id, state }: SignalRow): void {
  if (state === "acked")
    throw denied("signal_acked", `Signal ${id} is already acknowledged.`, "Claim another.");
  if (state === "expired")
    throw denied("signal_expired", `Signal ${id} has expired.`, "If it is still wanted, send it again.");
}

function denied(code: string, message: string, hint: string): AmkError {
  return new AmkError(code, message, { hint });
}
