import type { PrivateCopy } from "@amk/core";
import type { Context } from "./context.js";
import { discardPages } from "./forget-copies.js";
import type { Forgotten } from "./forget.js";
import { finishScrub, type Scrubbed } from "./scrub.js";
import type { Database } from "./store/database.js";
import { countInNamespace, deleteNamespace, type NamespaceCounts } from "./store/erase-namespace.js";
import { eraseInSetAside } from "./store/sqlite/set-aside.js";

/** How many of each thing the namespace held. */
export interface ErasedNamespace extends NamespaceCounts, Scrubbed, Pick<Forgotten, "copies"> {}

export async function eraseNamespace(context: Context, namespace: string): Promise<ErasedNamespace> {
  const { store } = context;
  const { seqs, ...counts } = store.exists
    ? await store.write([namespace], (database) => deleteNamespace(database, namespace))
    : { ...(await store.read((database) => countInNamespace(database, namespace))), seqs: [] };
  const copies = await eraseCopies(context, namespace);
  return {
    ...counts,
    ...(await finishScrub(context, { seqs, copies })),
    ...(copies.length > 0 && { copies }),
  };
}

async function eraseCopies({ root, isProjectStore }: Context, namespace: string): Promise<PrivateCopy[]> {
  if (root === undefined || !isProjectStore) return [];
  const find = async (database: Database) =>
    Object.values(await countInNamespace(database, namespace)).some(Boolean)
      ? () => deleteNamespace(database, namespace)
      : undefined;
  return [...(await eraseInSetAside(root, find)), ...discardPages(root)];
}
