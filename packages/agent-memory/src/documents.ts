import { setTimeout as sleep } from "node:timers/promises";
import { isAmkError } from "@amk/core";
import type { Entry } from "@amk/session-memory";
import type { Bound } from "./binding.js";
import { asStored } from "./codec.js";
import { ALL, digestOf, selecting, unwrap, wrap, type Group } from "./envelope.js";

export interface Collection<Value> {
  adapter: string;
  speaker?: string;
  groupsOf(value: Value): Group[];
  /** The words by which `recall` finds it. It is given the redacted value. */
  textOf(value: Value): string;
}

const MAX_ATTEMPTS = 50;

/** Values that are replaced in place, each kept as a fact under a key. */
export class Documents<Value> {
  readonly #bound: Bound;
  readonly #collection: Collection<Value>;
  /** The last change that was begun to each key. Changes to one key run in the order of the calls. */
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(bound: Bound, collection: Collection<Value>) {
    this.#bound = bound;
    this.#collection = collection;
  }

  async get(id: Group): Promise<Value | undefined> {
    const entry = await this.#entry(this.#keyOf(id));
    return entry && unwrap<Value>(entry);
  }

  /**
   * Stores what `change` makes of the present value, and returns that as it was stored. If another process gets in
   * between, `change` is called again. It gives `undefined` to store nothing.
   */
  update(id: Group, change: (current: Value | undefined) => Value): Promise<Value>;
  update(id: Group, change: (current: Value | undefined) => Value | undefined): Promise<Value | undefined>;
  update(id: Group, change: (current: Value | undefined) => Value | undefined): Promise<Value | undefined> {
    const key = this.#keyOf(id);
    return this.#queued(key, async () => {
      for (let attempt = 1; ; attempt++) {
        const entry = await this.#entry(key);
        const value = change(entry && unwrap<Value>(entry));
        try {
          return value && (await this.#replace(key, entry?.id ?? null, value));
        } catch (error) {
          if (!isAmkError(error) || error.code !== "fact_changed" || attempt === MAX_ATTEMPTS) throw error;
          await sleep(Math.random() * 2 * attempt);
        }
      }
    });
  }

  /** The values in all of `groups`, the last changed first. */
  async list(groups: readonly Group[] = [], limit = ALL): Promise<Value[]> {
    const { items } = await this.#bound.memory.list({ ...this.#filters(groups), order: "newest", limit });
    return items.map(unwrap<Value>);
  }

  async search(query: string, groups: readonly Group[], limit: number) {
    const { items } = await this.#bound.memory.recall(query, { ...this.#filters(groups), limit });
    return items.map((hit) => ({ value: unwrap<Value>(hit), score: hit.score }));
  }

  async delete(id: Group): Promise<void> {
    const { memory, namespace } = this.#bound;
    const key = this.#keyOf(id);
    await this.#queued(key, () => memory.forget({ namespace, key }));
  }

  async deleteAll(groups: readonly Group[] = []): Promise<number> {
    return (await this.#bound.memory.forget(this.#filters(groups))).total;
  }

  async #replace(key: string, replaces: string | null, value: Value): Promise<Value> {
    const { memory, namespace } = this.#bound;
    const collection = this.#collection;
    const { adapter, speaker } = collection;
    const metadata = wrap(adapter, collection.groupsOf(value), value);
    const options = { namespace, key, replaces, history: false, speaker, metadata };
    return unwrap(await memory.remember(collection.textOf(asStored(value)), options));
  }

  async #entry(key: string): Promise<Entry | undefined> {
    const { memory, namespace } = this.#bound;
    return (await memory.list({ namespace, key, order: "newest", limit: 1 })).items[0];
  }

  async #queued<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const result = (this.#queues.get(key) ?? Promise.resolve()).then(work, work);
    this.#queues.set(key, result);
    try {
      return await result;
    } finally {
      if (this.#queues.get(key) === result) this.#queues.delete(key);
    }
  }

  #keyOf(id: Group): string {
    return `${this.#collection.adapter}/${digestOf(id)}`;
  }

  #filters(groups: readonly Group[]) {
    return { namespace: this.#bound.namespace, metadata: selecting(this.#collection.adapter, groups) };
  }
}
