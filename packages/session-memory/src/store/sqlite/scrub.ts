import { whileBusy, type Database as Native } from "@amk/core/sqlite";
import { IN_MEMORY } from "../location.js";
import { sql } from "../sql.js";
import type { SqliteFile } from "./file.js";
import { pendingIn, Wipe, wipeablePageSize } from "./wipe.js";

const SCRUB_WAIT_MS = 3_000;

/**
 * Takes what was erased out of the store at `path` and its log. Returns false while other processes prevent that; the
 * next call then tries again. `use` lends the store's connection.
 */
export async function scrub(
  path: string,
  use: <Result>(work: (file: SqliteFile) => Result | Promise<Result>) => Promise<Result>,
  isThorough: boolean,
): Promise<boolean> {
  const withConnection = <Result>(work: (native: Native) => Result) =>
    whileBusy(SCRUB_WAIT_MS, () => use(({ native }) => work(native)));
  if (!(await withConnection(pendingIn))) return true;
  const pageSize = path === IN_MEMORY ? undefined : await withConnection(wipeablePageSize);
  if (pageSize === undefined && path !== IN_MEMORY) return withConnection(rewrite);

  const wipe = pageSize === undefined ? undefined : new Wipe(path, pageSize, withConnection);
  const last = wipe ? await wipe.run(SCRUB_WAIT_MS, { isThorough }) : Number.MAX_SAFE_INTEGER;
  if (last === undefined) return false;
  const done = sql`DELETE FROM pending_scrubs WHERE key <= ${last}`;
  await whileBusy(SCRUB_WAIT_MS, () => use((file) => file.write(() => file.run(done))));
  return true;
}

/** Scrubs by writing the whole file anew, which suits a private copy, and a disk that cannot keep a log. */
export function rewrite(native: Native): boolean {
  const pending = pendingIn(native);
  if (!pending) return true;
  native.exec("VACUUM");
  if (!native.tryCheckpoint()) return false;
  native.query("DELETE FROM pending_scrubs WHERE key <= ?").run(pending.last);
  return true;
}
