import { accessSync, constants, existsSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isAmkError, messageOf, systemErrorCode, type Reporter } from "@amk/core";
import { amkHome, assertNoLinks, ensurePrivateFolder, PRIVATE_FOLDERS } from "@amk/core/project";
import { TOKENIZER_VERSION } from "@amk/core/search";
import {
  openDatabase,
  openReadOnly,
  sqliteFault,
  type Database,
  type ReadOnlyDatabase,
} from "@amk/core/sqlite";
import { Hasher } from "../syntax/hasher.js";
import { removeEarlierIndexes } from "./earlier-indexes.js";
import { readRecord, writeRecord } from "./meta.js";
import { FORMAT_VERSION, TABLES } from "./schema.js";

/** A digest of this package's source, filled in by the build. */
declare const SOURCE_DIGEST: string;

export const FILE_NAME = "index.db";

export interface OpenIndex {
  database: Database;
  /** Whether the file is still the one that was opened; another process may have replaced it. */
  isCurrent(): boolean;
  /** True for an index in a read-only checkout. It answers only while it is up to date. */
  isReadOnly?: boolean;
  /** Closes and deletes it. */
  discard(): void;
}

/** Opens the project's index, or failing that one in the user's own cache, or one in memory. */
export function openIndex(root: string, { onWarning }: Reporter, { toUpdate = false } = {}): OpenIndex {
  const places = [
    () => ensurePrivateFolder(root, PRIVATE_FOLDERS.graph),
    () => ensurePrivateFolder(amkHome(), `cache/graph/${basename(root)}-${new Hasher().text(root).hex}`),
  ];
  const causes: string[] = [];
  for (const place of places) {
    try {
      return openFile(root, place(), onWarning);
    } catch (error) {
      if (!isUnwritable(error)) throw error;
      causes.push(messageOf(error));
      const existing = place === places[0] && !toUpdate ? openToRead(root) : undefined;
      if (existing) return existing;
    }
  }

  onWarning?.(`There is nowhere to keep the index, so it is built anew for each run. ${causes.join(" ")}`);
  const database = openDatabase(":memory:");
  database.exec(TABLES);
  return { database, isCurrent: () => true, discard: () => database.close() };
}

/** The project's own index, if it has one that this amk built. */
export function openToRead(root: string): OpenIndex | undefined {
  const folder = join(root, PRIVATE_FOLDERS.graph);
  let opened: ReadOnlyDatabase | undefined;
  try {
    assertNoLinks(root, PRIVATE_FOLDERS.graph);
    const { database } = (opened = openReadOnly(join(folder, FILE_NAME)));
    if (database.version === FORMAT_VERSION && readRecord(database, "identity") === identityOf(root, folder))
      return { ...opened, isReadOnly: true, discard: () => database.close() };
  } catch (error) {
    if (!isUnwritable(error) && !isDamage(error)) throw error;
  }
  opened?.database.close();
  return undefined;
}

export function isDamage(error: unknown): boolean {
  if (isAmkError(error)) return error.code === "index_damaged";
  return sqliteFault(error) === "damaged" || /no such (table|column)/.test(messageOf(error));
}

function openFile(root: string, folder: string, onWarning: Reporter["onWarning"]): OpenIndex {
  const file = join(folder, FILE_NAME);
  accessSync(folder, constants.W_OK);
  if (existsSync(file)) accessSync(file, constants.W_OK);

  for (let attempt = 1; ; attempt++) {
    const before = inodeOf(file);
    let database: Database | undefined;
    try {
      database = openDatabase(file, { onWarning });
      const inode = inodeOf(file);
      if (adopt(database, identityOf(root, folder))) return handle(database, file, inode);
    } catch (error) {
      if (!isDamage(error) || attempt > 3) {
        database?.close();
        throw error;
      }
    }
    database?.close();
    remove(file, before);
  }
}

/** Includes the folder's inode, so that an index that came with a clone or an archive is never trusted. */
export function identityOf(root: string, folder: string): string {
  return [SOURCE_DIGEST, TOKENIZER_VERSION, inodeOf(folder), new Hasher().text(root).hex].join(" ");
}

/** Sets up an empty database. Returns whether this build of amk made the database, in this place. */
function adopt(database: Database, identity: string): boolean {
  const isEmpty = () => database.query("SELECT 1 FROM sqlite_schema").get() === undefined;
  if (database.version === 0 && isEmpty()) {
    database.write(() => {
      if (!isEmpty()) return;
      database.exec(TABLES);
      database.version = FORMAT_VERSION;
      writeRecord(database, "identity", identity);
    });
  }
  return database.version === FORMAT_VERSION && readRecord(database, "identity") === identity;
}

function handle(database: Database, file: string, inode: number | undefined): OpenIndex {
  return {
    database,
    isCurrent: () => inodeOf(file) === inode,
    discard() {
      database.close();
      remove(file, inode);
    },
  };
}

/** Leaves the file alone if another process has already put a new one in its place. */
function remove(file: string, inode: number | undefined): void {
  if (inodeOf(file) !== inode) return;
  for (const suffix of ["-wal", "-shm", "-journal", ""]) rmSync(file + suffix, { force: true });
  removeEarlierIndexes(file);
}

function inodeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.ino;
}

function isUnwritable(error: unknown): boolean {
  const codes = ["EACCES", "EPERM", "EROFS", "ENOTDIR", "EEXIST", "EISDIR", "ENOENT", "link_refused"];
  return sqliteFault(error) === "unwritable" || codes.includes(systemErrorCode(error) ?? "");
}
