import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { databaseStamp, sqliteFault, whileBusy, type Database } from "@amk/core/sqlite";
import { STORE_FILE, type WaitingStore } from "../location.js";
import { openStoreAsItIs } from "./connection.js";
import { explainFault, isUnusable } from "./faults.js";
import type { SqliteFile } from "./file.js";
import { assertNotEmptied, sizeOf } from "./files.js";
import { emptyStore, mergeStore } from "./merge.js";
import { checkedVersion } from "./schema.js";

/** Caches and marks that amk keeps beside a store. */
const LEFTOVERS = /^(untracked-at|sessions\.db-(no-wal|traces|vectors.*))$/;

/**
 * Moves stores from other places into the main one.
 *
 * The rows are committed to the main store before they are deleted from the other, under the write locks of both, so a
 * kill at any point loses nothing. The file is deleted only when no other process has it open. Until then it stays,
 * empty, and whatever that process writes to it is moved by the next call.
 */
export class Collector {
  /** The stores that hold nothing or cannot be used, each with the stamp that it had then. */
  readonly #settled = new Map<string, string>();
  readonly #trusted = new Map<string, { stamp: string; isTrusted: boolean }>();

  constructor(private readonly warn: (message: string) => void) {}

  /** Those of `stores` that may hold something. */
  pending(stores: readonly WaitingStore[]): WaitingStore[] {
    return stores.filter(({ path, folder }) => {
      const stamp = databaseStamp(path);
      if (stamp.trim() === "" || this.#settled.get(path) === stamp) return false;
      // Asking git costs a process, so it is asked again only when the store has changed.
      let verdict = this.#trusted.get(path);
      if (verdict?.stamp !== stamp)
        this.#trusted.set(path, (verdict = { stamp, isTrusted: folder.isTrusted() }));
      if (verdict.isTrusted && folder.isInMainWorktree) assertNotEmptied(path);
      return verdict.isTrusted && sizeOf(path) > 0;
    });
  }

  /** Returns false if the store has to stay where it is, because it cannot be written or there is no room. */
  async move(store: WaitingStore, main: SqliteFile, lockWaitMs: number): Promise<boolean> {
    if (!store.folder.isWritable) return !existsSync(store.path);
    let source: SqliteFile | undefined;
    try {
      // The main store's lock comes first, so that of several processes only one has the other store open.
      const isAlone = await main.write(async () => {
        const { native } = (source = await openStoreAsItIs(store.path, { lockWaitMs, mustExist: true }));
        if ((await whileBusy(lockWaitMs, () => checkedVersion(native, store.path))) === 0) return undefined;
        const isExclusive = native.tryLockExclusively();
        await whileBusy(lockWaitMs, () => native.exec("BEGIN IMMEDIATE"));
        await mergeStore(source, main);
        return isExclusive;
      });
      if (!source || isAlone === undefined) return true;
      const { native } = source;
      emptyStore(source, main);
      await whileBusy(lockWaitMs, () => native.exec("COMMIT"));
      source.traces?.discard();
      if (isAlone) remove(store, native);
      else this.#leaveEmpty(store, native);
      return true;
    } catch (error) {
      // Another process has just moved it.
      if (!existsSync(store.path)) return true;
      if (source) unlock(source.native);
      const fault = sqliteFault(error);
      if (fault === "full" || fault === "unwritable") return false;
      const explained = explainFault(error, store.path);
      // A stray file in another worktree must not stop the memory in all of them.
      if (!isUnusable(explained) || store.folder.isInMainWorktree) throw explained;
      this.#settled.set(store.path, databaseStamp(store.path));
      this.warn(`${explained.message} Its entries are left out. ${explained.hint}`);
      return true;
    } finally {
      source?.native.rollBack();
      source?.close();
    }
  }

  /** Takes the deleted words out of the files, which lie where a packager may find them. */
  #leaveEmpty({ path }: WaitingStore, source: Database): void {
    if (source.query("SELECT 1 FROM pragma_freelist_count WHERE freelist_count > 0").get())
      source.exec("VACUUM");
    if (!source.tryCheckpoint()) return;
    const stamp = databaseStamp(path);
    // Checked after the stamp was taken, so that a write in between is not taken for part of the empty store.
    if (sizeOf(`${path}-wal`) === 0 && !holdsAnything(source)) this.#settled.set(path, stamp);
  }
}

/** The drop-in driver keeps an exclusive lock after `close`, and this process's next try would wait for it in vain. */
function unlock(source: Database): void {
  source.rollBack();
  try {
    // The lock goes with the next read.
    source.exec("PRAGMA locking_mode = NORMAL; PRAGMA user_version");
  } catch {
    // The first fault is the one to report.
  }
}

function holdsAnything(store: Database): boolean {
  const tables = store.version < 2 ? ["entries"] : ["entries", "signals", "runs"];
  return tables.some((table) => store.query(`SELECT 1 FROM ${table} LIMIT 1`).get());
}

function remove({ path, folder }: WaitingStore, source: Database): void {
  // Windows cannot delete a file that is open, which there keeps others out as well as the lock does.
  if (process.platform === "win32") source.close();
  const leftovers = readdirSync(dirname(path)).filter((name) => LEFTOVERS.test(name));
  try {
    // The store goes last: once it has gone, another process may make a new one, with a journal of its own.
    for (const name of [...leftovers, `${STORE_FILE}-journal`, STORE_FILE])
      rmSync(join(folder.location, name), { force: true });
  } catch {
    // It is empty, and the next process tries again.
  }
  folder.removeIfEmpty();
}
