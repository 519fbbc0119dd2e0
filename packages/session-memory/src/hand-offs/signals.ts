import type { Page, PageRequest } from "@amk/core/output";
import type { Duration } from "@amk/core/text";
import type { Context } from "../context.js";
import { check, type Scope } from "../inputs.js";
import { randomId } from "../store/insert.js";
import { handOffsHolding } from "./holding.js";
import { schemas, type Checked } from "./inputs.js";
import { ack, claim, extend, release } from "./leases.js";
import type { Claim, Signal, SignalFilter, Written } from "./model.js";
import { amend, branchHere, erase, keptSince, keyConflict, write } from "./records.js";
import {
  countSignals,
  requireSignal,
  selectSignals,
  toSignal,
  type Queue,
  type SignalRow,
} from "./signal-rows.js";

export interface SendOptions extends Scope {
  /** What kind of work it is, or whom it is for. A claim may ask for one topic. */
  topic?: string;
  /** The sender's name. Names are labels, and prove nothing. */
  by?: string;
  /** After this long it can be neither claimed nor acknowledged. By default it waits for good. */
  expiresIn?: Duration;
  /** Makes a retry safe: the same key, words, topic and expiry give the first signal again. */
  key?: string;
}

export interface ClaimOptions extends Scope {
  /** A particular signal, instead of the one that has waited longest. */
  id?: string;
  topic?: string;
  by?: string;
  /** How long the lease lasts. Defaults to five minutes, and ends when the signal expires. */
  duration?: Duration;
}

/** A claim will do for this. */
export type Holding = Pick<Claim, "id" | "lease">;

/** A queue of work between agents. A signal has one holder at a time, and stays until one acknowledges it. */
export class Signals {
  readonly #context: Context;

  /** @internal Use `memory.handOffs()`. */
  constructor(context: Context) {
    this.#context = context;
  }

  async send(text: string, options: SendOptions = {}): Promise<Written<Signal>> {
    const input = check(schemas.send, { ...options, text });
    const { namespace = this.#context.namespace, topic = null, by = null, key = null, expiresIn } = input;
    const branch = await branchHere(this.#context);

    return write(this.#context, (database, now) => {
      const queue = { database, namespace, now };
      const [earlier] = selectSignals(queue, "key = ?3", key);
      if (earlier && !isRepeatOf(earlier, input)) throw keyConflict(`signal ${earlier.id}`);
      if (earlier) return { ...toSignal(earlier), created: false };

      database
        .query("DELETE FROM signals WHERE namespace = ? AND coalesce(acked_at, expires_at) < ?")
        .run(namespace, keptSince(this.#context, database, namespace));
      const id = randomId();
      const expiresAt = expiresIn === undefined ? null : now + expiresIn;
      database
        .query(
          `INSERT INTO signals (namespace, id, key, topic, sent_by, sent_at, free_at, branch, expires_at, text)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        )
        .run(namespace, id, key, topic, by, now, now, branch, expiresAt, input.text);
      return { ...toSignal(requireSignal(queue, id)), created: true };
    });
  }

  /** Open signals by default. Those come oldest first, and any other choice newest first. */
  async list(
    options: Scope & PageRequest & { topic?: string; state?: SignalFilter } = {},
  ): Promise<Page<Signal>> {
    const { topic = null, state, limit, offset, ...scope } = check(schemas.signals, options);
    const matching = `(?3 IS NULL OR topic = ?3)
      AND (?4 IN ('all', state) OR (?4 = 'open' AND state IN ('pending', 'claimed')))`;
    const order = ["open", "pending", "claimed"].includes(state) ? "seq" : "seq DESC";
    const paged = `${matching} ORDER BY ${order} LIMIT ?5 OFFSET ?6`;
    return this.#read(scope, (queue) => ({
      items: selectSignals(queue, paged, topic, state, limit, offset).map(toSignal),
      total: countSignals(queue, matching, topic, state),
    }));
  }

  async show(id: string, scope: Scope = {}): Promise<Signal> {
    const input = check(schemas.one, { ...scope, id });
    return this.#read(input, (queue) => toSignal(requireSignal(queue, id)));
  }

  /** Leases a pending signal. Undefined when none is waiting. */
  async claim(options: ClaimOptions = {}): Promise<Claim | undefined> {
    return this.#change(check(schemas.claim, options), claim);
  }

  /** Makes the lease last at least `duration` from now. */
  async extend({ id, lease }: Holding, options: Scope & { duration?: Duration } = {}): Promise<Signal> {
    return this.#change(check(schemas.extend, { ...options, id, lease }), extend);
  }

  /** Marks the work done. Its holder may safely repeat this. */
  async ack({ id, lease }: Holding, options: Scope & { result?: string } = {}): Promise<Signal> {
    return this.#change(check(schemas.ack, { ...options, id, lease }), ack);
  }

  /** Gives the work back undone, without waiting for the lease to lapse. */
  async release({ id, lease }: Holding, scope: Scope = {}): Promise<Signal> {
    return this.#change(check(schemas.release, { ...scope, id, lease }), release);
  }

  /** @internal The ids of the signals whose words, topic or names hold `phrase`, in any case. */
  async holding(phrase: string, scope: Scope = {}): Promise<string[]> {
    return this.#read(
      check(schemas.phrase, { ...scope, phrase }),
      ({ database, namespace }) => handOffsHolding(database, namespace, phrase).signals,
    );
  }

  /** Erases a signal, in any state, from every file of the store. */
  async forget(id: string, scope: Scope = {}): Promise<{ scrubbed: boolean }> {
    const { namespace = this.#context.namespace } = check(schemas.one, { ...scope, id });
    return erase(this.#context, { table: "signals", namespace, id }, (database) =>
      requireSignal({ database, namespace, now: Date.now() }, id),
    );
  }

  #read<Result>({ namespace = this.#context.namespace }: Scope, read: (queue: Queue) => Result): Result {
    return this.#context.store.read((database) => read({ database, namespace, now: Date.now() }));
  }

  #change<Input extends Scope, Result>(input: Input, change: (queue: Queue, input: Input) => Result): Result {
    const namespace = input.namespace ?? this.#context.namespace;
    return amend(this.#context, (database, now) => change({ database, namespace, now }, input));
  }
}

/** The sender's name is left out: another agent may be the one to retry. */
function isRepeatOf(earlier: SignalRow, { text, topic, expiresIn }: Checked<"send">): boolean {
  const lifetime = earlier.expires_at === null ? undefined : earlier.expires_at - earlier.sent_at;
  return earlier.text === text && earlier.topic === (topic ?? null) && lifetime === expiresIn;
}
