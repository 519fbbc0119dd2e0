import type { CommandRecord } from "../command.js";
import type { Context } from "../context.js";
import { insertCommand } from "../store/commands.js";
import { inBatches, type Database } from "../store/database.js";
import { hasDetails, twinsOf, wasForgotten, wasIdForgotten } from "../store/identity.js";
import { insertEntry, type Draft } from "../store/insert.js";
import { markArrival, updateRetention } from "../store/retention.js";
import { entryById } from "../store/rows.js";
import { indexTail } from "../store/search-index/indexer.js";
import { Pairing } from "./pairing.js";

type Exported = Draft & { id: string };
type Outcome = "added" | "present" | "forgotten";
type Insert = (draft: Draft) => Promise<void>;

interface Result {
  outcome: Outcome;
  /** For an entry of an export. */
  ids?: { exported: string; stored: string };
}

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
  async addTranscript(turns: readonly Draft[]): Promise<void> {
    const pairing = new Pairing(turns);
    for (const batch of inBatches(turns, BATCH_SIZE)) {
      await this.#write(async (database, insert) => {
        const stored = await pairing.stored(database, batch);
        const results: Result[] = [];
        for (const turn of batch)
          results.push({ outcome: stored.has(turn) ? "present" : await storeTurn(database, turn, insert) });
        return results;
      });
    }
  }

  /** Queues an entry of an export. `flush` stores what is left. */
  async add(draft: Exported): Promise<void> {
    if (this.#waiting.push(draft) >= BATCH_SIZE) await this.flush();
  }

  async flush(): Promise<void> {
    const drafts = this.#waiting.splice(0);
    if (drafts.length === 0) return;
    await this.#write(async (database, insert) => {
      const results: Result[] = [];
      const isClaimed = (id: string) =>
        this.#claimed.has(id) || results.some(({ ids }) => ids?.stored === id);
      for (const draft of drafts) results.push(await restore(database, draft, insert, isClaimed));
      return results;
    });
  }

  async addCommands(commands: readonly CommandRecord[]): Promise<void> {
    for (const batch of inBatches(commands, BATCH_SIZE)) {
      await this.#write(async (database) => {
        const results: Result[] = [];
        for (const each of batch)
          results.push({ outcome: await insertCommand(database, this.#context.namespace, each) });
        return results;
      });
    }
  }

  storedId(exportedId: string): string {
    return this.#storedIds.get(exportedId) ?? exportedId;
  }

  /** A transaction may be run again, so its results are noted only after it. */
  async #write(storeBatch: (database: Database, insert: Insert) => Promise<Result[]>): Promise<void> {
    const { store, namespace, settings } = this.#context;
    const results = await store.write([namespace], async (database) => {
      const retention = await updateRetention(database, namespace, settings);
      const stored = await storeBatch(database, async (draft) =>
        markArrival(database, namespace, (await insertEntry(database, draft)).entry.id, retention),
      );
      await indexTail(database, namespace, 2 * BATCH_SIZE);
      return stored;
    });
    for (const { outcome, ids } of results) {
      this.counts[outcome]++;
      if (!ids) continue;
      this.#storedIds.set(ids.exported, ids.stored);
      this.#claimed.add(ids.stored);
    }
  }
}

async function restore(
  database: Database,
  draft: Exported,
  insert: Insert,
  isClaimed: (id: string) => boolean,
): Promise<Result> {
  const { id, namespace } = draft;
  // An export may rightly hold the same words twice, so each stored twin stands for one of them only.
  const same =
    (await entryById(database, namespace, id)) ??
    (await twinsOf(database, draft)).find(({ entry }) => !isClaimed(entry.id));
  const ids = { exported: id, stored: same?.entry.id ?? id };
  if (same) return { outcome: "present", ids };
  const isForgotten = await (hasDetails(draft)
    ? wasIdForgotten(database, draft)
    : wasForgotten(database, draft, "in its conversation"));
  if (isForgotten) return { outcome: "forgotten", ids };
  await insert(draft);
  return { outcome: "added", ids };
}

async function storeTurn(database: Database, turn: Draft, insert: Insert): Promise<Outcome> {
  // A host copies turns into each fork of a conversation, under a new name.
  if (await wasForgotten(database, turn, "anywhere")) return "forgotten";
  await insert(turn);
  return "added";
}
