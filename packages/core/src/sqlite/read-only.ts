import { existsSync, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { assertNoLinks } from "../paths.js";
import { connectWith, Database, fileUri } from "./database.js";
import { sqliteFault } from "./faults.js";

/** A database that was opened without write access. */
export interface ReadOnlyDatabase {
  database: Database;
  /**
   * False once the files have changed. Without write access SQLite may be unable to lock them, so a result counts only
   * if this is still true afterwards. Otherwise open the database again.
   */
  isCurrent(): boolean;
  /** SQLite could lock the files after all, so each transaction sees one whole state even while others write. */
  isLocked: boolean;
}

const NO_LOCKS = process.platform === "win32" ? "win32-none" : "unix-none";

/** Changes with every write to a database. */
export function databaseStamp(path: string): string {
  const stampOf = (file: string) => {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    return stats?.size ? `${stats.ino}:${stats.size}:${stats.mtimeNs}` : "";
  };
  return `${stampOf(path)} ${stampOf(`${path}-wal`)}`;
}

/** Opens a database in a folder that cannot be written, with all that its write-ahead log holds. */
export function openReadOnly(path: string): ReadOnlyDatabase {
  for (const suffix of ["", "-wal", "-shm"]) assertNoLinks(dirname(path), basename(path) + suffix);
  const stamp = databaseStamp(path);
  const open = (query: string, setUp = "") =>
    connectWith(
      fileUri(path, `mode=ro&${query}`),
      `${setUp} PRAGMA busy_timeout = 10000; PRAGMA trusted_schema = OFF; PRAGMA user_version`,
    );

  let connection;
  let isLocked = true;
  try {
    connection = open("");
  } catch (error) {
    if (sqliteFault(error) !== "unwritable" && sqliteFault(error) !== "io") throw error;
    // SQLite could not make the log or its shared index. Exclusive mode keeps that index in this process's memory.
    isLocked = false;
    const hasLog = existsSync(`${path}-wal`);
    connection = hasLog ? open(`vfs=${NO_LOCKS}`, "PRAGMA locking_mode = EXCLUSIVE;") : open("immutable=1");
  }
  return { database: new Database(connection), isLocked, isCurrent: () => databaseStamp(path) === stamp };
}

const READ_ATTEMPTS = 5;

/** Repeats a read that holds no lock until nobody has written meanwhile. Only then is its result, or its fault, real. */
export function readUntilCurrent<Result>(steps: {
  read(): Result;
  isCurrent(): boolean;
  keptChanging(): Error;
}): Result {
  for (let attempt = 1; attempt <= READ_ATTEMPTS; attempt++) {
    try {
      const result = steps.read();
      if (steps.isCurrent()) return result;
    } catch (error) {
      if (steps.isCurrent()) throw error;
    }
  }
  throw steps.keptChanging();
}
