import { messageOf, type PrivateCopy } from "@amk/core";
import { PrivateFiles } from "@amk/core/project";
import type { Context } from "./context.js";
import type { Checked } from "./inputs.js";
import { findCommands, forgetCommands } from "./store/commands.js";
import type { Database } from "./store/database.js";
import { forgetEntries, selectForgettable } from "./store/erase.js";
import { narrows } from "./store/filters.js";
import { eraseInSetAside } from "./store/sqlite/set-aside.js";

type Selection = Checked<"forget"> & { namespace: string };

/** Erases what `selection` names from the copies that amk made outside the store, and lists them. */
export async function eraseCopies(
  context: Context,
  selection: Selection,
  { dryRun = false, hasErased = false },
): Promise<PrivateCopy[]> {
  const { root, isProjectStore, forgetInOtherSkills } = context;
  if (root === undefined || !isProjectStore) return [];
  const { namespace, text } = selection;
  // The other files have no sessions, kinds or dates, so only a phrase with no such filter applies to them.
  const phrase = narrows(selection) ? undefined : text;
  const { forgetHandOffs, handOffsHolding } = await import("./store/hand-offs.js");

  async function find(database: Database) {
    const seqs = await selectForgettable(database, selection, text);
    // No agent is at work on the hand-offs of a store that was set aside, and no other command reaches them.
    const handOffs = phrase === undefined ? undefined : await handOffsHolding(database, namespace, phrase);
    const commands = await findCommands(database, selection, text);
    if (seqs.length + commands.length + (handOffs?.signals.length ?? 0) + (handOffs?.runs.length ?? 0) === 0)
      return undefined;
    return async () => {
      await forgetEntries(database, namespace, seqs);
      await forgetCommands(database, commands);
      if (handOffs) await forgetHandOffs(database, namespace, handOffs);
    };
  }

  const copies = [
    ...(await eraseInSetAside(root, find, { dryRun })),
    ...((phrase !== undefined && (await forgetInOtherSkills?.({ phrase, dryRun }))) || []),
  ];
  return dryRun || !(hasErased || copies.length > 0) ? copies : [...copies, ...discardPages(root)];
}

/** The page that `amk view` keeps holds a copy of the memory. It can be made again, so only a failure is listed. */
export function discardPages(root: string): PrivateCopy[] {
  const description = "the page that amk view made";
  try {
    const pages = new PrivateFiles(root, "view");
    for (const path of pages.list()) pages.remove(path);
    return [];
  } catch (error) {
    return [{ description, path: "view/private.html", failure: messageOf(error) }];
  }
}
