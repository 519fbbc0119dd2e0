import { AmkError, type PrivateCopy } from "@amk/core";
import type { Page } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { Context } from "./context.js";
import type { Entry } from "./entry.js";
import { eraseCopies } from "./forget-copies.js";
import type { Checked } from "./inputs.js";
import { finishScrub, reportFailures } from "./scrub.js";
import { forgetEntries, selectForgettable } from "./store/erase.js";
import { whereClause } from "./store/filters.js";
import { entryById, selectEntries } from "./store/rows.js";

export interface Forgotten {
  total: number;
  /** False when the words may linger in the files until the next `forget`, `prune` or `reindex`, which finishes the job. */
  scrubbed: boolean;
  /** amk's other private files that held the words, such as recaps and stores that a restore set aside. Absent if none did. */
  copies?: PrivateCopy[];
}

type Selection = Checked<"forget"> & { namespace: string };

export function previewForget({ store }: Context, selection: Selection, limit: number): Page<Entry> {
  return store.read((database) => {
    const seqs = select(database, selection);
    const clause = "seq IN (SELECT value FROM json_each(?)) ORDER BY at, seq LIMIT ?";
    const stored = selectEntries(database, clause, JSON.stringify(seqs), limit);
    return { items: stored.map(({ entry }) => entry), total: seqs.length };
  });
}

export async function forget(context: Context, selection: Selection): Promise<Forgotten> {
  const { store } = context;
  const erase = (database: Database) => {
    const seqs = select(database, selection);
    forgetEntries(database, seqs);
    return seqs.length;
  };
  const total = store.exists ? store.write(erase) : store.read(erase);
  const copies = await eraseCopies(context, selection, { hasErased: total > 0 });
  const isScrubbed = await finishScrub(context);
  return {
    total,
    scrubbed: reportFailures(context, copies) && isScrubbed,
    ...(copies.length > 0 && { copies }),
  };
}

function select(database: Database, selection: Selection): number[] {
  if (selection.text === undefined && !whereClause(selection).narrows) {
    throw new AmkError("invalid_input", "Nothing says what to forget.", {
      kind: "usage",
      hint: "Give ids, a session, a text or a date.",
    });
  }
  const unknown = selection.ids?.find((id) => !entryById(database, selection.namespace, id));
  if (unknown !== undefined) {
    throw new AmkError("entry_not_found", `There is no entry ${unknown}, so nothing was forgotten.`, {
      hint: '"amk recall" prints ids. To forget a phrase or a conversation, use --text or --session.',
    });
  }
  return selectForgettable(database, selection, selection.text);
}
