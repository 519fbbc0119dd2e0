import { isAmkError } from "@amk/core";
import type { Context } from "../context.js";
import type { Database } from "../store/database.js";
import type { Draft } from "../store/insert.js";
import { updateRetention } from "../store/retention.js";
import { indexTail, isTailLong } from "../store/search-index/indexer.js";
import { countTail } from "../store/search-index/segments.js";
import type { ReadOptions, Work, WriteOptions } from "../store/store.js";
import { corpusOf } from "./corpus.js";

/** More than this, and the index is being rebuilt rather than kept up. */
export const BACKLOG_ENTRIES = 256;

/** Runs `work`, which stores `drafts`, in a write transaction, and lets the index take in the tail once that has grown long. */
export async function writeEntries<Result>(
  context: Context,
  drafts: readonly Draft[],
  work: Work<Result>,
  options: WriteOptions = { isAdditive: true },
): Promise<Result> {
  const counts = new Map<string, number>();
  for (const { namespace } of drafts) counts.set(namespace, (counts.get(namespace) ?? 0) + 1);
  const namespaces = [...counts.keys()];
  const isBulk = (namespace: string) => (counts.get(namespace) ?? 0) >= BACKLOG_ENTRIES;

  const write: Work<Result> = async (database) => {
    for (const namespace of namespaces) await updateRetention(database, namespace, context.settings);
    const result = await work(database);
    for (const namespace of namespaces) {
      if (!isBulk(namespace) && (await isTailLong(database, namespace)))
        await indexTail(database, namespace, BACKLOG_ENTRIES);
    }
    return result;
  };
  const result = await context.store.write(namespaces, write, options);
  for (const namespace of namespaces.filter(isBulk))
    await clearBacklog(context, namespace, { isHurried: false });
  return result;
}

export async function hasBacklog(database: Database, namespace: string): Promise<boolean> {
  return (await countTail(database, namespace, BACKLOG_ENTRIES)) >= BACKLOG_ENTRIES;
}

/** A read that searches `namespace`, after any backlog has been indexed. */
export async function readIndexed<Result>(
  context: Context,
  namespace: string,
  work: Work<Result>,
): Promise<Result> {
  const first = await context.store.read(
    async (database) =>
      (await corpusOf(database, namespace, BACKLOG_ENTRIES)) && { result: await work(database) },
  );
  if (first) return first.result;
  await clearBacklog(context, namespace, { isHurried: true });
  return context.store.read(work);
}

const LEFT_FOR_LATER = [
  "store_busy",
  "store_unwritable",
  "disk_full",
  "store_unreachable",
  "write_unconfirmed",
  "engine_closed",
];

/** Indexes a segment at a time, so that other writers get their turn. A writer waits for the lock, so that no search need do this. */
async function clearBacklog(
  { store, onProgress }: Context,
  namespace: string,
  options: ReadOptions,
): Promise<void> {
  try {
    const total = await store.read((database) => countTail(database, namespace, Number.MAX_SAFE_INTEGER));
    for (let done = 0; done < total;) {
      const index: Work<number> = (database) => indexTail(database, namespace);
      const indexed = await store.write([namespace], index, { ...options, skipSync: true });
      if (!indexed) return;
      done += indexed;
      onProgress?.({ step: "Indexing", done: Math.min(done, total), total });
    }
  } catch (error) {
    // A query reads the tail from its text, so it is slower without the index but no less right.
    if (!isAmkError(error) || !LEFT_FOR_LATER.includes(error.code)) throw error;
  }
}
