import type { Database } from "@amk/core/sqlite";
import type { Context } from "../context.js";
import { indexTail } from "../search/indexer.js";
import { insertEntry, twinsOf, wasForgotten, type Draft } from "../store/insert.js";
import { entryById } from "../store/rows.js";

/** Each batch is one transaction, short enough that a hook does not give up waiting for it. */
const BATCH_SIZE = 200;

/** Stores imported entries in batches, leaving out those that are present or were forgotten. */
export class Intake {
  readonly counts = { added: 0, present: 0, forgotten: 0 };
  readonly #context: Context;
  readonly #waiting: Draft[] = [];
  /** From an exported entry's id to that of the stored entry which stands for it. */
  readonly #storedIds = new Map<string, string>();
  readonly #claimed = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  add(draft: Draft): void {
    if (this.#waiting.push(draft) >= BATCH_SIZE) this.flush();
  }

  flush(): void {
    const drafts = this.#waiting.splice(0);
    if (drafts.length === 0) return;
    this.#context.store.write((database) => {
      for (const draft of drafts) this.counts[this.#store(database, draft)]++;
      indexTail(database, 2 * BATCH_SIZE);
    });
  }

  storedId(exportedId: string): string {
    return this.#storedIds.get(exportedId) ?? exportedId;
  }

  #store(database: Database, draft: Draft): keyof Intake["counts"] {
    const { id, namespace } = draft;
    const twins = twinsOf(database, draft).map(({ entry }) => entry.id);
    if (id === undefined) {
      if (twins.length > 0) return "present";
    } else {
      // An export may rightly hold the same words twice, so each stored twin stands for one of them only.
      const same = entryById(database, namespace, id) ? id : twins.find((twin) => !this.#claimed.has(twin));
      this.#storedIds.set(id, same ?? id);
      this.#claimed.add(same ?? id);
      if (same !== undefined) return "present";
    }
    if (wasForgotten(database, draft)) return "forgotten";
    insertEntry(database, draft);
    return "added";
  }
}
