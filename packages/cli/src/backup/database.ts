import { rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { AmkError, messageOf } from "@amk/core";
import { canWrite } from "@amk/core/project";
import {
  openDatabase,
  openReadOnly,
  readUntilCurrent,
  sqliteFault,
  type Database,
  type ReadOnlyDatabase,
} from "@amk/core/sqlite";

/** What SQLite keeps beside a database. Left beside another, they would damage it. */
export const SIDE_FILES = ["-wal", "-shm", "-journal"];

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** SQLite would take such a file for a new database, and delete the log that holds what is left of the old one. */
const isEmptied = (file: string) => sizeOf(file) === 0 && sizeOf(`${file}-wal`) > 0;

/** Copies a database as of one moment, with what its log holds and without what was deleted. Writers need not wait. */
export function snapshotDatabase(file: string, copy: string, item: string): void {
  if (isEmptied(file)) throw damaged(file, "it is empty, but its log is not", item);
  let database: Database | undefined;
  try {
    if (!canWrite(dirname(file))) return snapshotWithoutLock(file, copy);
    database = openDatabase(file);
    database.query("VACUUM INTO ?").run(copy);
  } catch (error) {
    const fault = sqliteFault(error);
    if (fault === undefined) throw error;
    if (fault === "damaged") throw damaged(file, messageOf(error), item);
    if (fault === "busy") throw inUse(file);
    const code = fault === "full" ? "disk_full" : "snapshot_failed";
    throw new AmkError(code, `${file} could not be copied (${messageOf(error)}).`, {
      hint: `Nothing was changed. Check its permissions, and the free space in ${dirname(dirname(copy))}.`,
      cause: error,
    });
  } finally {
    database?.close();
  }
}

/** Without write access a reader may hold no lock, so a copy counts only if nobody wrote meanwhile. */
function snapshotWithoutLock(file: string, copy: string): void {
  let source: ReadOnlyDatabase | undefined;
  readUntilCurrent({
    read() {
      source = openReadOnly(file);
      try {
        rmSync(copy, { force: true });
        source.database.query("VACUUM INTO ?").run(copy);
      } finally {
        source.database.close();
      }
    },
    isCurrent: () => source?.isCurrent() ?? true,
    keptChanging: () => inUse(file),
  });
}

/** Long enough for a hook or a command to finish. */
const PATIENCE_MS = 2_000;

/**
 * Shuts every other process out of a database until the connection is closed, and folds its log into it. One that
 * kept it open would go on writing to the file that was set aside. Undefined if there is nothing usable to lock.
 */
export async function lockDatabase(file: string): Promise<Database | undefined> {
  if (sizeOf(file) === 0) return undefined;
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(50)) {
    let database: Database | undefined;
    try {
      database = openDatabase(file, { busyTimeoutMs: 0 });
      if (database.tryLockExclusively()) return database;
      database.close();
    } catch (error) {
      database?.close();
      if (sqliteFault(error) === "damaged") return undefined;
      if (sqliteFault(error) !== "busy") throw error;
    }
  }
  throw inUse(file);
}

/** Copies a database that `lockDatabase` has locked. Returns false if it is too damaged for that. */
export function copyLocked(database: Database, copy: string): boolean {
  try {
    // With a prepared statement, the drop-in driver would keep its lock after `close`.
    database.exec(`VACUUM INTO '${copy.replaceAll("'", "''")}'`);
    return true;
  } catch (error) {
    if (sqliteFault(error) === "damaged") return false;
    throw error;
  }
}

function inUse(file: string): AmkError {
  return new AmkError("store_busy", `Another process is using ${file}.`, {
    hint: "Nothing was changed. Close the agents that run amk's MCP server for this project, and try again.",
  });
}

function damaged(file: string, why: string, item: string): AmkError {
  return new AmkError("store_damaged", `${file} is damaged (${why}), so no backup was written.`, {
    hint: `"amk doctor" says how to mend it. To back up the rest, add --exclude ${item}.`,
  });
}
