import type { PrivateCopy } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import type { Context } from "./context.js";
import { discardPages } from "./forget-copies.js";
import type { Forgotten } from "./forget.js";
import { finishScrub, reportFailures } from "./scrub.js";
import { countInNamespace, deleteNamespace, type NamespaceCounts } from "./store/erase-namespace.js";
import { eraseInSetAside } from "./store/set-aside.js";

/** How many of each thing the namespace held. */
export interface ErasedNamespace extends NamespaceCounts, Pick<Forgotten, "scrubbed" | "copies"> {}

export async function eraseNamespace(context: Context, namespace: string): Promise<ErasedNamespace> {
  const { store } = context;
  const counts = store.exists
    ? store.write((database) => deleteNamespace(database, namespace))
    : store.read((database) => countInNamespace(database, namespace));
  const copies = eraseCopies(context, namespace);
  const isScrubbed = await finishScrub(context);
  return {
    ...counts,
    scrubbed: reportFailures(context, copies) && isScrubbed,
    ...(copies.length > 0 && { copies }),
  };
}

function eraseCopies({ root, isProjectStore }: Context, namespace: string): PrivateCopy[] {
  if (root === undefined || !isProjectStore) return [];
  const find = (database: Database) =>
    Object.values(countInNamespace(database, namespace)).some(Boolean)
      ? () => void deleteNamespace(database, namespace)
      : undefined;
  return [...eraseInSetAside(root, find), ...discardPages(root)];
}
