import { AmkError, type PrivateCopy } from "@amk/core";
import type { Page } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { CommandRecord } from "./command.js";
import type { Context } from "./context.js";
import type { Entry } from "./entry.js";
import { eraseCopies } from "./forget-copies.js";
import type { Checked } from "./inputs.js";
import { finishScrub, reportFailures } from "./scrub.js";
import { findCommands, forgetCommands } from "./store/commands.js";
import { forgetEntries, selectForgettable } from "./store/erase.js";
import { whereClause } from "./store/filters.js";
import { entryById, selectEntries } from "./store/rows.js";

export interface Forgotten {
  total: number;
  /** How many shell commands went with the entries. Absent if none did. */
  commands?: number;
  /** False when the words may linger in the files until the next `forget`, `prune` or `reindex`, which finishes the job. */
  scrubbed: boolean;
  /** amk's other private files that held the words, such as recaps and stores that a restore set aside. Absent if none did. */
  copies?: PrivateCopy[];
}

export interface ForgetPreview extends Page<Entry> {
  /** The shell commands that would go too. Absent if none would. */
  commands?: Page<CommandRecord>;
}

type Selection = Checked<"forget"> & { namespace: string };

export function previewForget({ store }: Context, selection: Selection, limit: number): ForgetPreview {
  return store.read((database) => {
    const seqs = select(database, selection);
    const clause = "seq IN (SELECT value FROM json_each(?)) ORDER BY at, seq LIMIT ?";
    const stored = selectEntries(database, clause, JSON.stringify(seqs), limit);
    const commands = findCommands(database, selection, selection.text).map(({ record }) => record);
    return {
      items: stored.map(({ entry }) => entry),
      total: seqs.length,
      ...(commands.length > 0 && { commands: { items: commands.slice(0, limit), total: commands.length } }),
    };
  });
}

export async function forget(context: Context, selection: Selection): Promise<Forgotten> {
  const { store } = context;
  const erase = (database: Database) => {
    const seqs = select(database, selection);
    forgetEntries(database, seqs);
    const commands = findCommands(database, selection, selection.text);
    forgetCommands(database, commands);
    return { total: seqs.length, commands: commands.length };
  };
  const { total, commands } = store.exists ? store.write(erase) : store.read(erase);
  const copies = await eraseCopies(context, selection, { hasErased: total + commands > 0 });
  const isScrubbed = await finishScrub(context);
  return {
    total,
    ...(commands > 0 && { commands }),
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
  const { namespace, ids } = selection;
  const isCommand = (id: string) => findCommands(database, { namespace, ids: [id] }).length > 0;
  const unknown = ids?.find((id) => !entryById(database, namespace, id) && !isCommand(id));
  if (unknown !== undefined) {
    throw new AmkError("entry_not_found", `There is no entry ${unknown}, so nothing was forgotten.`, {
      hint: '"amk recall" prints ids. To forget a phrase or a conversation, use --text or --session.',
    });
  }
  return selectForgettable(database, selection, selection.text);
}
