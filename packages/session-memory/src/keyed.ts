import { AmkError } from "@amk/core";
import { enrich, linkSuccessor, withEarlierWordings } from "./store/amend.js";
import type { Database } from "./store/database.js";
import { deleteEntries } from "./store/erase.js";
import { insertEntry, type Draft } from "./store/insert.js";
import { holdersOf } from "./store/keys.js";
import type { Stored } from "./store/rows.js";

export interface Replacement {
  replaces?: string | null;
  history?: boolean;
}

export interface Keyed extends Stored {
  created: boolean;
  replaced: Stored[];
  /** The `seq` of each earlier wording that was deleted. */
  deleted: number[];
}

/** Stores a fact or a rule in place of the one that has its key. */
export async function keepUnderKey(
  database: Database,
  draft: Draft & { key: string },
  { replaces, history = true }: Replacement,
): Promise<Keyed> {
  const holders = await holdersOf(database, draft.namespace, draft.key);
  const holder = holders.at(-1);
  if (replaces !== undefined && replaces !== (holder?.entry.id ?? null)) {
    const now = holder ? `is now ${holder.entry.id}` : "is gone";
    throw new AmkError("fact_changed", `The fact under the key ${JSON.stringify(draft.key)} ${now}.`, {
      hint: "Read it again, and make the change to what it says now. Nothing was stored.",
    });
  }
  if (holder && isRepeat(holder, draft))
    return { ...(await enrich(database, holder, draft)), created: false, replaced: [], deleted: [] };

  const stored = await insertEntry(database, draft);
  const earlier = holders.map(({ seq }) => seq);
  const deleted = history ? [] : await withEarlierWordings(database, earlier);
  if (history) for (const seq of earlier) await linkSuccessor(database, seq, stored.seq);
  await deleteEntries(database, draft.namespace, deleted);
  return { ...stored, created: true, replaced: holders, deleted };
}

function isRepeat({ entry, digest }: Stored, draft: Draft): boolean {
  return (
    digest === draft.digest &&
    entry.kind === draft.kind &&
    entry.expiresAt === draft.expiresAt &&
    entry.tags.every((tag) => draft.tags.includes(tag))
  );
}
