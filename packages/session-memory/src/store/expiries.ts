import { insertRows, type Database } from "./database.js";
import { raw, sql, type Sql } from "./sql.js";

export async function setExpiries(
  database: Database,
  facts: readonly { seq: number; namespace: string; expiresAt?: string }[],
): Promise<void> {
  const rows = facts.flatMap(({ seq, namespace, expiresAt }) =>
    expiresAt ? { seq, namespace, at: Date.parse(expiresAt) } : [],
  );
  await insertRows(database, "expiries", rows, raw("ON CONFLICT (seq) DO UPDATE SET at = excluded.at"));
}

/** Selects the facts whose time is over. */
export function expired(namespace: string): Sql {
  return sql`SELECT seq FROM expiries WHERE namespace = ${namespace} AND at < ${Date.now()}`;
}
