// Reading files that may be damaged or of another version, as they are.
import { accessSync, constants } from "node:fs";
import { openDatabase, openReadOnly } from "@amk/core/sqlite";
import { exists, selectNumber, type Database } from "../database.js";
import { selectEntries, type Stored } from "../rows.js";
import { sql } from "../sql.js";
import type { Work } from "../store.js";
import { damaged, explainFault } from "./faults.js";
import { SqliteFile } from "./file.js";
import { assertNotEmptied, sizeOf } from "./files.js";
import { checkedVersion } from "./schema.js";

/** Checks a file without migrating or moving it, and runs `work` on it. Gives `undefined` if it is empty. */
export async function inspectFile<Result>(
  path: string,
  { isWritable }: { isWritable: boolean },
  work: Work<Result>,
): Promise<Result | undefined> {
  assertNotEmptied(path);
  if (sizeOf(path) === 0) return undefined;

  let file: SqliteFile | undefined;
  try {
    if (isWritable) accessSync(path, constants.W_OK);
    file = new SqliteFile(isWritable ? openDatabase(path) : openReadOnly(path).database);
    const verdict = file.native.query<{ quick_check: string }>("PRAGMA quick_check(1)").get()?.quick_check;
    if (verdict !== "ok") throw damaged(path, "it fails SQLite's check");
    return checkedVersion(file.native, path) === 0 ? undefined : await work(file);
  } catch (error) {
    throw explainFault(error, path);
  } finally {
    file?.close();
  }
}

export function awaitsScrub(file: Database): Promise<boolean> {
  return exists(file, sql`SELECT 1 FROM pending_scrubs LIMIT 1`);
}

export async function tombstonesIn(file: Database): Promise<string[]> {
  return (await file.all<{ digest: string }>(sql`SELECT digest FROM forgotten`)).map(({ digest }) => digest);
}

export async function lastSeqGiven(file: Database): Promise<number> {
  return (await selectNumber(file, sql`SELECT seq FROM sqlite_sequence WHERE name = 'entries'`)) ?? 0;
}

/** Reads no index, and no other entry. */
export function entryAlone(file: Database, namespace: string, seq: number): Promise<Stored[]> {
  return selectEntries(file, sql`seq = ${seq} AND +namespace = ${namespace}`);
}
