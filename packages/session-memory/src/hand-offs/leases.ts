import { AmkError } from "@amk/core";
import { randomId } from "../store/insert.js";
import {
  changeSignal,
  nextInLine,
  requireSignal,
  toSignal,
  type Queue,
  type SignalRow,
} from "../store/signals.js";
import { isoTime } from "../time.js";
import type { Checked } from "./inputs.js";
import type { Claim, Signal } from "../hand-off.js";

// Each of these runs under the store's write lock, so nothing comes between its check and its change.

export async function claim(
  queue: Queue,
  { id, topic, by, duration }: Checked<"claim">,
): Promise<Claim | undefined> {
  const row = await (id === undefined ? nextInLine(queue, topic) : requireSignal(queue, id));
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
  const change = {
    lease,
    free_at: endOfLease(queue, row, duration),
    claimed_by: by ?? null,
    claims: row.claims + 1,
  };
  return { ...(await changeSignal(queue, row, change)), lease };
}

export async function extend(queue: Queue, { id, lease, duration }: Checked<"extend">): Promise<Signal> {
  const row = await requireSignal(queue, id);
  assertHeld(row, lease);
  return changeSignal(queue, row, { free_at: Math.max(row.free_at, endOfLease(queue, row, duration)) });
}

export async function ack(queue: Queue, { id, lease, result }: Checked<"ack">): Promise<Signal> {
  const row = await requireSignal(queue, id);
  // The holder may not have heard the first answer.
  const isRepeat = row.state === "acked" && row.lease === lease && (result ?? row.result) === row.result;
  if (isRepeat) return toSignal(row);

  assertHeld(row, lease);
  return changeSignal(queue, row, { acked_at: queue.now, result: result ?? null });
}

export async function release(queue: Queue, { id, lease }: Checked<"release">): Promise<Signal> {
  const row = await requireSignal(queue, id);
  assertHeld(row, lease);
  return changeSignal(queue, row, { lease: null, free_at: queue.now });
}

function endOfLease({ now }: Queue, row: SignalRow, duration: number): number {
  return Math.min(now + duration, row.expires_at ?? Infinity);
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
