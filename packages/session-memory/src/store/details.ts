// An entry's key and metadata. Few entries have them, and metadata may be large, so each has a table of its own.
import type { Database } from "@amk/core/sqlite";
import type { Entry } from "../entry.js";
import { fieldDigests } from "./identity.js";

/** Each has the entry's `seq`. */
export const DETAIL_TABLES = ["entry_keys", "entry_metadata", "entry_fields"];

export function insertDetails(
  database: Database,
  seq: number,
  { namespace, key, metadata }: Pick<Entry, "key" | "metadata"> & { namespace: string },
): void {
  if (key !== undefined) database.query("INSERT INTO entry_keys VALUES (?, ?, ?)").run(seq, namespace, key);
  if (metadata === undefined) return;
  database.query("INSERT INTO entry_metadata VALUES (?, ?)").run(seq, JSON.stringify(metadata));
  for (const digest of fieldDigests(namespace, metadata))
    database.query("INSERT INTO entry_fields VALUES (?, ?)").run(digest, seq);
}
