import { AmkError, isAmkError } from "@amk/core";
import type { Database } from "./database.js";

export type Work<Result> = (database: Database) => Promise<Result>;

export interface ReadOptions {
  /** Someone is waiting for a hook, so it soon gives up on a lock, with `store_busy`. */
  isHurried?: boolean;
  /** Leaves out what waits in the overflow store, which cannot be moved in while another process holds the lock. */
  isMainOnly?: boolean;
}

export interface WriteOptions extends ReadOptions {
  /** It only adds entries, so it is right even in a store that lacks the others. A sandbox allows no other write. */
  isAdditive?: boolean;
  /** It need not wait for the disk. The write then survives a kill, but may not survive a power cut. */
  skipSync?: boolean;
}

/**
 * Where a session memory keeps its data: SQLite files, or a PostgreSQL schema. No call blocks the event loop while it
 * waits. Work may be run more than once, so it must change nothing but the database, and never call the store.
 */
export interface Store {
  /** For people. It never holds a password. */
  readonly path: string;
  /** False while there is certainly nothing stored. */
  readonly exists: boolean;
  /** A server keeps what was deleted in files that amk cannot reach. */
  readonly isServer: boolean;
  /** Runs `work` against one unchanging view. */
  read<Result>(work: Work<Result>, options?: ReadOptions): Promise<Result>;
  /** Runs `work` while nobody else writes to `namespaces`. All of it is stored, or none. */
  write<Result>(namespaces: readonly string[], work: Work<Result>, options?: WriteOptions): Promise<Result>;
  /** An additive write that needs no lock on the store, to which a later call moves it. False if there is no such place. */
  writeToOverflow(work: Work<unknown>): Promise<boolean>;
  /** Takes what was erased out of the files. Returns false if some of it may remain. */
  scrub(options?: { isThorough?: boolean }): Promise<boolean>;
  /** In bytes, of all namespaces together. */
  size(): Promise<number>;
  /** For a hook, which makes several calls within moments: the store need not look for its files again in each. */
  searchingOnce<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Waits for the transactions that are under way. */
  close(): Promise<void>;
}

/** `write` for a change to what is there already, which needs no file where there is none. */
export function amend<Result>(store: Store, namespace: string, work: Work<Result>): Promise<Result> {
  return store.exists ? store.write([namespace], work) : store.read(work);
}

/** Gives `undefined` rather than wait long for another process's lock. */
export function readUnlessBusy<Result>(store: Store, work: Work<Result>): Promise<Result | undefined> {
  return store.read(work, { isHurried: true }).catch(ignoreBusy);
}

export function writeUnlessBusy<Result>(
  store: Store,
  namespace: string,
  work: Work<Result>,
  options: WriteOptions,
): Promise<{ result: Result } | undefined> {
  return store
    .write([namespace], work, { ...options, isHurried: true })
    .then((result) => ({ result }), ignoreBusy);
}

export function ignoreBusy(error: unknown): undefined {
  if (isAmkError(error) && error.code === "store_busy") return undefined;
  throw error;
}

export function closed(): AmkError {
  return new AmkError("engine_closed", "This session memory has been closed.", {
    kind: "usage",
    hint: "Open it again.",
  });
}
