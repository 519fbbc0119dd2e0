import { AmkError, type PrivateCopy } from "@amk/core";
import type { Page } from "@amk/core/output";
import type { CommandRecord } from "./command.js";
import type { Context } from "./context.js";
import type { Entry } from "./entry.js";
import { eraseCopies } from "./forget-copies.js";
import type { Checked } from "./inputs.js";
import { finishScrub, type Scrubbed } from "./scrub.js";
import { oldestOf } from "./store/browse.js";
import { findCommands, forgetCommands } from "./store/commands.js";
import type { Database } from "./store/database.js";
import { forgetEntries, selectForgettable, selectLacking } from "./store/erase.js";
import { narrows } from "./store/filters.js";
import { entryById } from "./store/rows.js";
import { amend } from "./store/store.js";

export interface Forgotten extends Scrubbed {
  total: number;
  /** How many shell commands went with the entries. Absent if none did. */
  commands?: number;
  /** amk's other private files that held the words, such as recaps and stores that a restore set aside. Absent if none did. */
  copies?: PrivateCopy[];
}

export interface ForgetPreview extends Page<Entry> {
  /** The shell commands that would go too. Absent if none would. */
  commands?: Page<CommandRecord>;
}

type Selection = Checked<"forget"> & { namespace: string };

export function previewForget(
  { store }: Context,
  selection: Selection,
  limit: number,
): Promise<ForgetPreview> {
  return store.read(async (database) => {
    const seqs = await select(database, selection);
    const commands = (await findCommands(database, selection, selection.text)).map(({ record }) => record);
    return {
      items: await oldestOf(database, seqs, limit),
      total: seqs.length,
      ...(commands.length > 0 && { commands: { items: commands.slice(0, limit), total: commands.length } }),
    };
  });
}

export async function forget(context: Context, selection: Selection): Promise<Forgotten> {
  const { store } = context;
  const { namespace, text } = selection;
  const lacking =
    text === undefined ? undefined : await store.read((database) => selectLacking(database, selection, text));
  const { seqs, commands } = await amend(store, namespace, async (database) => {
    const selected = await select(database, selection, lacking);
    await forgetEntries(database, namespace, selected);
    const found = await findCommands(database, selection, text);
    await forgetCommands(database, found);
    return { seqs: selected, commands: found.length };
  });
  const copies = await eraseCopies(context, selection, { hasErased: seqs.length + commands > 0 });
  return {
    total: seqs.length,
    ...(commands > 0 && { commands }),
    ...(await finishScrub(context, { seqs, copies })),
    ...(copies.length > 0 && { copies }),
  };
}

async function select(
  database: Database,
  selection: Selection,
  lacking?: ReadonlySet<number>,
): Promise<number[]> {
  if (selection.text === undefined && !narrows(selection)) {
    throw new AmkError("invalid_input", "Nothing says what to forget.", {
      kind: "usage",
      hint: "Give ids, a session, a text or a date.",
    });
  }
  const { namespace, ids = [] } = selection;
  for (const id of ids) {
    if (await entryById(database, namespace, id)) continue;
    if ((await findCommands(database, { namespace, ids: [id] })).length > 0) continue;
    throw new AmkError("entry_not_found", `There is no entry ${id}, so nothing was forgotten.`, {
      hint: '"amk recall" prints ids. To forget a phrase or a conversation, use --text or --session.',
    });
  }
  return selectForgettable(database, selection, selection.text, lacking);
}
