// An entry's key and metadata. Few entries have them, and metadata may be large, so each has a table of its own.
import type { Entry } from "../entry.js";
import { insertRows, type Database } from "./database.js";
import { fieldDigests } from "./identity.js";

/** Each has the entry's `seq`. */
export const DETAIL_TABLES = ["entry_keys", "entry_metadata", "entry_fields"];

export async function insertDetails(
  database: Database,
  entries: readonly (Pick<Entry, "key" | "metadata"> & { seq: number; namespace: string })[],
): Promise<void> {
  const keys = entries.flatMap(({ seq, namespace, key }) =>
    key === undefined ? [] : { seq, namespace, key },
  );
  const metadata = entries.flatMap(({ seq, metadata }) =>
    metadata ? { seq, json: JSON.stringify(metadata) } : [],
  );
  const fields = entries.flatMap(({ seq, namespace, metadata = {} }) =>
    fieldDigests(namespace, metadata).map((digest) => ({ digest, seq })),
  );
  await insertRows(database, "entry_keys", keys);
  await insertRows(database, "entry_metadata", metadata);
  await insertRows(database, "entry_fields", fields);
}
