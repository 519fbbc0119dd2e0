import { allCommands, forgetCommands } from "../commands.js";
import { exists, insertNew, type Database } from "../database.js";
import { deleteNamespace, usedNamespaces } from "../erase-namespace.js";
import { forgetEntries } from "../erase.js";
import { erasuresOf, SESSION_NAME, wasForgotten, wasIdForgotten, type Identity } from "../identity.js";
import { sql } from "../sql.js";
import type { SqliteFile } from "./file.js";
import { rewrite } from "./scrub.js";
import { copyTable, rowsOf } from "./tables.js";

/**
 * Edits a backup's store before it replaces the current one, so that it undoes nothing that was meant for good: what
 * has been forgotten since stays forgotten, and a signal that has been acknowledged is not worked on again.
 */
export async function reconcileBackup(current: SqliteFile, backup: SqliteFile): Promise<void> {
  await backup.write(async () => {
    for (const namespace of await usedNamespaces(backup)) {
      if ((await erasuresOf(current, namespace)) > (await erasuresOf(backup, namespace)))
        await deleteNamespace(backup, namespace);
      else await forgetEntries(backup, namespace, await forgottenSince(current, backup, namespace));
    }
    for (const command of await allCommands(backup)) {
      if (await wasIdForgotten(current, { namespace: command.namespace, id: command.record.id }))
        await forgetCommands(backup, [command]);
    }
    await copyTable(current, backup, "forgotten");

    for (const { seq: _seq, ...signal } of rowsOf(current, backup, "signals")) {
      const { namespace = null, id = null, acked_at } = signal;
      const removeOpen = sql`DELETE FROM signals WHERE namespace = ${namespace} AND id = ${id} AND acked_at IS NULL`;
      if (acked_at !== null && (await backup.run(removeOpen)) > 0) await insertNew(backup, "signals", signal);
    }
  });
  rewrite(backup.native);
}

async function forgottenSince(current: Database, backup: Database, namespace: string): Promise<number[]> {
  const entries = await backup.all<Identity & { seq: number; id: string }>(
    sql`SELECT seq, id, namespace, kind, digest, ${SESSION_NAME} AS session FROM entries WHERE namespace = ${namespace}`,
  );
  const seqs: number[] = [];
  for (const entry of entries) {
    // amk 1.0 marked only an entry's words. The same words may have been remembered again since.
    const isForgotten =
      (await wasIdForgotten(current, entry)) ||
      ((await wasForgotten(current, entry, "in its conversation")) &&
        !(await wasForgotten(backup, entry, "in its conversation")) &&
        !(await exists(
          current,
          sql`SELECT 1 FROM entries WHERE namespace = ${namespace} AND id = ${entry.id}`,
        )));
    if (isForgotten) seqs.push(entry.seq);
  }
  return seqs;
}
