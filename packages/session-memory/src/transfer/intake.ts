import type { Database } from "@amk/core/sqlite";
import type { CommandRecord } from "../command.js";
import type { Context } from "../context.js";
import { insertCommand } from "../store/commands.js";
import { hasDetails, twinsOf, wasForgotten, wasIdForgotten } from "../store/identity.js";
import { insertEntry, type Draft } from "../store/insert.js";
import { markArrival, updateRetention } from "../store/retention.js";
import { entryById } from "../store/rows.js";
import { indexTail } from "../store/search-index/indexer.js";
import { Pairing } from "./pairing.js";

type Exported = Draft & { id: string };
type Outcome = "added" | "present" | "forgotten";
type Insert = (draft: Draft) => void;

/** Each batch is one transaction, short enough that a hook does not give up waiting for it. */
const BATCH_SIZE = 200;

/** Stores imported entries in batches, leaving out those that are present or were forgotten. */
export class Intake {
  readonly counts = { added: 0, present: 0, forgotten: 0 };
  readonly #context: Context;
  readonly #waiting: Exported[] = [];
  /** From an exported entry's id to that of the stored entry which stands for it. */
  readonly #storedIds = new Map<string, string>();
  readonly #claimed = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Stores the turns of one whole transcript. */
  addTranscript(turns: readonly Draft[]): void {
    const pairing = new Pairing(turns);
    for (let start = 0; start < turns.length; start += BATCH_SIZE) {
      const batch = turns.slice(start, start + BATCH_SIZE);
      this.#write((database, insert) => {
        const stored = pairing.stored(database, batch);
        return batch.map((turn) => (stored.has(turn) ? "present" : storeTurn(database, turn, insert)));
      });
    }
  }

  /** Queues an entry of an export. `flush` stores what is left. */
  add(draft: Exported): void {
    if (this.#waiting.push(draft) >= BATCH_SIZE) this.flush();
  }

  flush(): void {
    const drafts = this.#waiting.splice(0);
    if (drafts.length > 0)
      this.#write((database, insert) => drafts.map((draft) => this.#restore(database, draft, insert)));
  }

  addCommands(commands: readonly CommandRecord[]): void {
    const { namespace } = this.#context;
    if (commands.length > 0)
      this.#write((database) => commands.map((each) => insertCommand(database, namespace, each)));
  }

  storedId(exportedId: string): string {
    return this.#storedIds.get(exportedId) ?? exportedId;
  }

  #write(storeBatch: (database: Database, insert: Insert) => Outcome[]): void {
    const { store, namespace, settings } = this.#context;
    store.write((database) => {
      const retention = updateRetention(database, namespace, settings);
      const insert: Insert = (draft) =>
        markArrival(database, namespace, insertEntry(database, draft).entry.id, retention);
      for (const outcome of storeBatch(database, insert)) this.counts[outcome]++;
      indexTail(database, 2 * BATCH_SIZE);
    });
  }

  #restore(database: Database, draft: Exported, insert: Insert): Outcome {
    const { id, namespace } = draft;
    const twins = twinsOf(database, draft).map(({ entry }) => entry.id);
    // An export may rightly hold the same words twice, so each stored twin stands for one of them only.
    const same = entryById(database, namespace, id) ? id : twins.find((twin) => !this.#claimed.has(twin));
    this.#storedIds.set(id, same ?? id);
    this.#claimed.add(same ?? id);
    if (same !== undefined) return "present";
    const isForgotten = hasDetails(draft)
      ? wasIdForgotten(database, draft)
      : wasForgotten(database, draft, "in its conversation");
    if (isForgotten) return "forgotten";
    insert(draft);
    return "added";
  }
}

function storeTurn(database: Database, turn: Draft, insert: Insert): Outcome {
  // A host copies turns into each fork of a conversation, under a new name.
  if (wasForgotten(database, turn, "anywhere")) return "forgotten";
  insert(turn);
  return "added";
}
