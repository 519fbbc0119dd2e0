import type { Database } from "@amk/core/sqlite";
import { allCommands, forgetCommands } from "./commands.js";
import { deleteNamespace, usedNamespaces } from "./erase-namespace.js";
import { forgetEntries, scrub } from "./erase.js";
import { erasuresOf, SESSION_NAME, wasForgotten, wasIdForgotten, type Identity } from "./identity.js";
import { copyTable, insertRow, rowsOf } from "./tables.js";

/**
 * Edits a backup's store before it replaces the current one, so that it undoes nothing that was meant for good: what
 * has been forgotten since stays forgotten, and a signal that has been acknowledged is not worked on again.
 */
export function reconcileBackup(current: Database, backup: Database): void {
  backup.write(() => {
    for (const namespace of usedNamespaces(backup))
      if (erasuresOf(current, namespace) > erasuresOf(backup, namespace)) deleteNamespace(backup, namespace);

    const entries = backup.query<Identity & { seq: number; id: string }>(
      `SELECT seq, id, namespace, kind, digest, ${SESSION_NAME} AS session FROM entries`,
    );
    const isKept = current.query("SELECT 1 FROM entries WHERE namespace = ? AND id = ?");
    // amk 1.0 marked only an entry's words. The same words may have been remembered again since.
    const forgotten = entries
      .all()
      .filter(
        (entry) =>
          wasIdForgotten(current, entry) ||
          (wasForgotten(current, entry, "in its conversation") &&
            !wasForgotten(backup, entry, "in its conversation") &&
            !isKept.get(entry.namespace, entry.id)),
      );
    for (const namespace of new Set(forgotten.map((entry) => entry.namespace))) {
      const seqs = forgotten.filter((entry) => entry.namespace === namespace).map(({ seq }) => seq);
      forgetEntries(backup, seqs);
    }
    forgetCommands(
      backup,
      allCommands(backup).filter(({ namespace, record }) =>
        wasIdForgotten(current, { namespace, id: record.id }),
      ),
    );
    copyTable(current, backup, "forgotten");

    const removeOpen = backup.query(
      "DELETE FROM signals WHERE namespace = ? AND id = ? AND acked_at IS NULL",
    );
    for (const { seq: _seq, ...signal } of rowsOf(current, backup, "signals")) {
      if (signal.acked_at !== null && removeOpen.run(signal.namespace ?? null, signal.id ?? null).changes > 0)
        insertRow(backup, "signals", signal);
    }
  });
  scrub(backup);
}
