import { closeSync, copyFileSync, existsSync, openSync, readSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Draft } from "@amk/core/project";
import { openDatabase, sqliteFault } from "@amk/core/sqlite";
import type { Context } from "../context.js";
import { findCommands } from "../store/commands.js";
import { addTombstones } from "../store/identity.js";
import { SqliteFile } from "../store/sqlite/file.js";
import { sizeOf } from "../store/sqlite/files.js";
import { entryAlone, lastSeqGiven, tombstonesIn } from "../store/sqlite/inspect.js";
import { checkedVersion } from "../store/sqlite/schema.js";
import { EXPORT_HEADER, exportRecord } from "./format.js";
import { BROKEN } from "./records.js";

export function isDatabase(file: string): boolean {
  return headerOf(file).toString("latin1").startsWith("SQLite format 3\0");
}

/** What can still be read of another store, as the records of an export. Works on a copy, since it may be damaged. */
export async function* salvageRecords({ store, namespace }: Context, file: string): AsyncGenerator {
  const draft = new Draft(join(tmpdir(), "salvage"));
  let database: SqliteFile | undefined;
  try {
    const source = (database = new SqliteFile(openDatabase(copyOf(file, draft.path))));
    checkedVersion(source.native, file);
    yield EXPORT_HEADER;

    const forgotten = await unlessDamaged(() => tombstonesIn(source));
    if (forgotten !== BROKEN && forgotten.length > 0)
      await store.write([namespace], (target) => addTombstones(target, forgotten));

    // One at a time, because a scan would stop at the first bad page.
    const last = await lastSeqGiven(source);
    for (let seq = 1; seq <= last; seq++) {
      const found = await unlessDamaged(() => entryAlone(source, namespace, seq));
      if (found === BROKEN) yield BROKEN;
      else yield* found.map(exportRecord);
    }
    const commands = await unlessDamaged(() => findCommands(source, { namespace }));
    if (commands === BROKEN) yield BROKEN;
    else yield* commands.map(({ record }) => ({ kind: "command", ...record }));
  } finally {
    database?.close();
    draft.discard();
  }
}

async function unlessDamaged<Result>(read: () => Promise<Result>): Promise<Result | typeof BROKEN> {
  try {
    return await read();
  } catch (error) {
    // A row whose bytes were overwritten may still be read, and then fails to parse.
    if (sqliteFault(error) === "damaged" || error instanceof SyntaxError || error instanceof RangeError)
      return BROKEN;
    throw error;
  }
}

function copyOf(file: string, copy: string): string {
  copyFileSync(file, copy);
  if (existsSync(`${file}-wal`)) copyFileSync(`${file}-wal`, `${copy}-wal`);

  // SQLite refuses a whole file that is shorter than its header says, but only the missing pages of a padded one.
  const header = headerOf(copy);
  const pageSize = header.readUInt16BE(PAGE_SIZE_OFFSET);
  const statedSize = pageSize * header.readUInt32BE(PAGE_COUNT_OFFSET);
  const size = sizeOf(copy);
  if (statedSize > size && statedSize < MAX_PADDED_BYTES) {
    // Half a page would read as rows of zeros, and go uncounted.
    truncateSync(copy, size - (size % pageSize));
    truncateSync(copy, statedSize);
  }
  return copy;
}

const PAGE_SIZE_OFFSET = 16;
const PAGE_COUNT_OFFSET = 28;
const MAX_PADDED_BYTES = 2 ** 32;

function headerOf(file: string): Buffer {
  const header = Buffer.alloc(32);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, header);
  } finally {
    closeSync(descriptor);
  }
  return header;
}
