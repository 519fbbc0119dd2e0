import type { Page, PageRequest } from "@amk/core/output";
import type { Duration } from "@amk/core/text";
import type { Context } from "../context.js";
import type { Claim, Signal, SignalFilter, Written } from "../hand-off.js";
import { check, type Scope } from "../inputs.js";
import type { Scrubbed } from "../scrub.js";
import type { Database } from "../store/database.js";
import { handOffsHolding } from "../store/hand-offs.js";
import {
  deleteSignalsEndedBefore,
  insertSignal,
  listSignals,
  requireSignal,
  signalWithKey,
  toSignal,
  type Queue,
  type SignalRow,
} from "../store/signals.js";
import { amend } from "../store/store.js";
import { schemas, type Checked } from "./inputs.js";
import { ack, claim, extend, release } from "./leases.js";
import { branchHere, erase, keptSince, keyConflict } from "./records.js";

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

    return this.#context.store.write([namespace], async (database) => {
      const queue = queueOf(database, namespace);
      const earlier = key === null ? undefined : await signalWithKey(queue, key);
      if (earlier && !isRepeatOf(earlier, input)) throw keyConflict(`signal ${earlier.id}`);
      if (earlier) return { ...toSignal(earlier), created: false };

      await deleteSignalsEndedBefore(queue, await keptSince(this.#context, database, namespace));
      const expires_at = expiresIn === undefined ? null : queue.now + expiresIn;
      const signal = await insertSignal(queue, {
        key,
        topic,
        sent_by: by,
        branch,
        expires_at,
        text: input.text,
      });
      return { ...signal, created: true };
    });
  }

  /** Open signals by default. Those come oldest first, and any other choice newest first. */
  async list(
    options: Scope & PageRequest & { topic?: string; state?: SignalFilter } = {},
  ): Promise<Page<Signal>> {
    const input = check(schemas.signals, options);
    return this.#read(input, (queue) => listSignals(queue, input));
  }

  async show(id: string, scope: Scope = {}): Promise<Signal> {
    const input = check(schemas.one, { ...scope, id });
    return this.#read(input, async (queue) => toSignal(await requireSignal(queue, id)));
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
      async ({ database, namespace }) => (await handOffsHolding(database, namespace, phrase)).signals,
    );
  }

  /** Erases a signal, in any state, from every file of the store. */
  async forget(id: string, scope: Scope = {}): Promise<Scrubbed> {
    const { namespace = this.#context.namespace } = check(schemas.one, { ...scope, id });
    return erase(this.#context, { table: "signals", namespace, id }, (database) =>
      requireSignal(queueOf(database, namespace), id),
    );
  }

  #read<Result>(
    { namespace = this.#context.namespace }: Scope,
    read: (queue: Queue) => Promise<Result>,
  ): Promise<Result> {
    return this.#context.store.read((database) => read(queueOf(database, namespace)));
  }

  #change<Input extends Scope, Result>(
    input: Input,
    change: (queue: Queue, input: Input) => Promise<Result>,
  ): Promise<Result> {
    const namespace = input.namespace ?? this.#context.namespace;
    return amend(this.#context.store, namespace, (database) => change(queueOf(database, namespace), input));
  }
}

/** Reads the store's clock only now: a lease may lapse while its holder waits for the lock. */
function queueOf(database: Database, namespace: string): Queue {
  return { database, namespace, now: database.now };
}

/** The sender's name is left out: another agent may be the one to retry. */
function isRepeatOf(earlier: SignalRow, { text, topic, expiresIn }: Checked<"send">): boolean {
  const lifetime = earlier.expires_at === null ? undefined : earlier.expires_at - earlier.sent_at;
  return earlier.text === text && earlier.topic === (topic ?? null) && lifetime === expiresIn;
}
