import type { Database } from "@amk/core/sqlite";
import { findCommands, forgetCommands } from "./commands.js";
import { forgetEntries } from "./erase.js";
import { markNamespaceErased } from "./identity.js";
import { hasRetentionTables } from "./retention.js";
import { selectNumbers } from "./rows.js";

export interface NamespaceCounts {
  entries: number;
  commands: number;
  signals: number;
  runs: number;
}

export function countInNamespace(database: Database, namespace: string): NamespaceCounts {
  const count = (table: keyof NamespaceCounts) =>
    selectNumbers(database, `SELECT count(*) FROM ${table} WHERE namespace = ?`, namespace)[0] ?? 0;
  return {
    entries: count("entries"),
    commands: count("commands"),
    signals: count("signals"),
    runs: count("runs"),
  };
}

/** Every namespace that holds anything, hand-offs included. */
export function usedNamespaces(database: Database): string[] {
  const tables = ["entries", "commands", "signals", "runs"];
  return database
    .query<{ namespace: string }>(tables.map((table) => `SELECT namespace FROM ${table}`).join(" UNION "))
    .all()
    .map((row) => row.namespace);
}

/** Deletes every row that names `namespace`. Follow it with `scrub`, outside the transaction. */
export function deleteNamespace(database: Database, namespace: string): NamespaceCounts {
  const counts = countInNamespace(database, namespace);
  forgetEntries(database, selectNumbers(database, "SELECT seq FROM entries WHERE namespace = ?", namespace));
  forgetCommands(database, findCommands(database, { namespace }));
  database
    .query("DELETE FROM run_events WHERE run IN (SELECT seq FROM runs WHERE namespace = ?)")
    .run(namespace);
  const retention = hasRetentionTables(database) ? ["retention", "arrivals"] : [];
  for (const table of ["runs", "signals", "offers", "sessions", ...retention])
    database.query(`DELETE FROM ${table} WHERE namespace = ?`).run(namespace);
  markNamespaceErased(database, namespace);
  database.exec("INSERT INTO pending_scrubs DEFAULT VALUES");
  return counts;
}
