import { findCommands, forgetCommands } from "./commands.js";
import { count, type Database } from "./database.js";
import { forgetEntries, markErased } from "./erase.js";
import { seqsWhere } from "./filters.js";
import { markNamespaceErased } from "./identity.js";
import { deleteRuns } from "./runs.js";
import { joined, raw, sql } from "./sql.js";

export interface NamespaceCounts {
  entries: number;
  commands: number;
  signals: number;
  runs: number;
}

export async function countInNamespace(database: Database, namespace: string): Promise<NamespaceCounts> {
  const countIn = (table: keyof NamespaceCounts) =>
    count(database, sql`${raw(table)} WHERE namespace = ${namespace}`);
  return {
    entries: await countIn("entries"),
    commands: await countIn("commands"),
    signals: await countIn("signals"),
    runs: await countIn("runs"),
  };
}

/** Every namespace that holds anything, hand-offs included. */
export async function usedNamespaces(database: Database): Promise<string[]> {
  const selects = ["entries", "commands", "signals", "runs"].map(
    (table) => sql`SELECT namespace FROM ${raw(table)}`,
  );
  const rows = await database.all<{ namespace: string }>(joined(selects, " UNION "));
  return rows.map((row) => row.namespace);
}

/** Deletes every row that names `namespace`, and gives each entry's `seq`. Follow it with a scrub, outside the transaction. */
export async function deleteNamespace(
  database: Database,
  namespace: string,
): Promise<NamespaceCounts & { seqs: number[] }> {
  const counts = await countInNamespace(database, namespace);
  const seqs = await seqsWhere(database, { namespace });
  await forgetEntries(database, namespace, seqs);
  await forgetCommands(database, await findCommands(database, { namespace }));
  await deleteRuns(database, sql`namespace = ${namespace}`);
  for (const table of ["signals", "offers", "sessions", "retention", "arrivals"])
    await database.run(sql`DELETE FROM ${raw(table)} WHERE namespace = ${namespace}`);
  await markNamespaceErased(database, namespace);
  await markErased(database);
  return { ...counts, seqs };
}
