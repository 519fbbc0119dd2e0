import { existsSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { AmkError, messageOf } from "../errors.js";
import { canWrite } from "../paths.js";
import { whileBusy } from "../sqlite/busy.js";
import { openDatabase, type Database } from "../sqlite/database.js";
import { sqliteFault } from "../sqlite/faults.js";
import { openReadOnly } from "../sqlite/read-only.js";

export interface VectorLocation {
  /** A file of the cache's own, or `":memory:"`. */
  path: string;
  /** Runs before the file is opened. */
  prepareFolder(): void;
  /** Changes when keys come to stand for other texts, as when their store is replaced. */
  generation?(): string;
  /** How long erasing waits for another process's lock. Defaults to 2 seconds. */
  eraseWaitMs?: number;
}

const FORMAT_VERSION = 1;
const TABLE = "CREATE TABLE vectors (key INTEGER PRIMARY KEY, model INTEGER NOT NULL, vector BLOB NOT NULL)";
/** A batch that cannot be saved was embedded for nothing, so all but erasing is patient. */
const LOCK_WAIT_MS = 10_000;
const ERASE_WAIT_MS = 2_000;
const LISTED = "(SELECT value FROM json_each(?))";

/** Vectors on disk, each marked with its model. It holds no text, and is made by the first write. */
export class VectorFile {
  readonly #location: VectorLocation;
  #open: { database: Database; inode: number | undefined } | undefined;

  constructor(location: VectorLocation) {
    this.#location = location;
  }

  /** Those of `keys` that are stored for `model`, and their vectors end to end. */
  read(model: number, keys: readonly number[]): { keys: number[]; vectors: Int8Array } {
    // As one row, since each row that crosses from SQLite costs more than finding it did.
    const row = this.#useExisting((database) =>
      database
        .query<{ keys: string; vectors: Uint8Array | null }>(
          `SELECT json_group_array(key) AS keys, CAST(group_concat(vector, '') AS BLOB) AS vectors
           FROM vectors WHERE key IN ${LISTED} AND model = ?`,
        )
        .get(JSON.stringify(keys), model),
    );
    if (!row?.vectors) return { keys: [], vectors: new Int8Array() };
    const { buffer, byteOffset, length } = row.vectors;
    return { keys: JSON.parse(row.keys), vectors: new Int8Array(buffer, byteOffset, length) };
  }

  /** How many of `keys` are stored for `model`. */
  count(model: number, keys: readonly number[]): number {
    const sql = `SELECT count(*) AS count FROM json_each(?) AS listed
      CROSS JOIN vectors ON vectors.key = listed.value WHERE model = ?`;
    const row = this.#useExisting((database) =>
      database.query<{ count: number }>(sql).get(JSON.stringify(keys), model),
    );
    return row?.count ?? 0;
  }

  async write(model: number, rows: readonly { key: number; vector: Int8Array }[]): Promise<void> {
    // Where nothing can be saved, the vectors serve this process from memory.
    if (this.#isReadOnly) return;
    const save = (database: Database) => {
      const insert = database.query("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)");
      database.write(() => {
        for (const { key, vector } of rows) insert.run(key, model, new Uint8Array(vector.buffer));
      });
    };
    await whileBusy(LOCK_WAIT_MS, () => this.#use(save, 0));
  }

  /** Overwrites the rows, and empties the log. Returns false while another process's reading keeps traces there. */
  delete(which: "IN" | "NOT IN", keys: readonly number[]): boolean {
    const isErased = this.#useExisting((database) => {
      database.query(`DELETE FROM vectors WHERE key ${which} ${LISTED}`).run(JSON.stringify(keys));
      return !database.query<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy;
    }, this.#location.eraseWaitMs ?? ERASE_WAIT_MS);
    return isErased ?? true;
  }

  remove(): void {
    this.close();
    if (this.#isInMemory || !existsSync(this.#location.path)) return;
    this.#location.prepareFolder();
    for (const suffix of ["-wal", "-shm", "-journal", ""])
      rmSync(this.#location.path + suffix, { force: true });
  }

  close(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }

  get #isInMemory(): boolean {
    return this.#location.path === ":memory:";
  }

  get #isReadOnly(): boolean {
    return !this.#isInMemory && !this.#open && !canWrite(dirname(this.#location.path));
  }

  get #inode(): number | undefined {
    if (this.#isInMemory) return this.#open && 0;
    return statSync(this.#location.path, { throwIfNoEntry: false })?.ino;
  }

  #useExisting<Result>(work: (database: Database) => Result, waitMs?: number): Result | undefined {
    return this.#inode === undefined ? undefined : this.#use(work, waitMs);
  }

  #use<Result>(work: (database: Database) => Result, waitMs = LOCK_WAIT_MS): Result {
    try {
      return this.#isReadOnly ? this.#reading(work) : this.#renewing(() => work(this.#connection(waitMs)));
    } catch (cause) {
      if (sqliteFault(cause) === undefined) throw cause;
      throw new AmkError("vectors_unusable", `${this.#location.path} cannot be used (${messageOf(cause)}).`, {
        hint: "Check its permissions and the free space, or try again. It is a cache, and safe to delete.",
        cause,
      });
    }
  }

  #reading<Result>(work: (database: Database) => Result): Result {
    const { database } = openReadOnly(this.#location.path);
    try {
      adopt(database);
      return work(database);
    } finally {
      database.close();
    }
  }

  /** It is only a cache, so a file that is damaged or is not ours makes way for an empty one. */
  #renewing<Result>(work: () => Result): Result {
    const before = this.#inode;
    try {
      return work();
    } catch (error) {
      if (sqliteFault(error) !== "damaged" && !(error instanceof ForeignFile)) throw error;
      this.close();
      // Unless a neighbour has already put a new one in its place.
      if (this.#inode === before) this.remove();
      return work();
    }
  }

  #connection(waitMs: number): Database {
    // Another process may have removed or replaced the file.
    if (this.#open && this.#open.inode === this.#inode) {
      this.#open.database.exec(`PRAGMA busy_timeout = ${waitMs}`);
      return this.#open.database;
    }
    this.close();

    this.#location.prepareFolder();
    const database = openDatabase(this.#location.path, { busyTimeoutMs: waitMs });
    this.#open = { database, inode: this.#inode ?? 0 };
    try {
      database.exec("PRAGMA secure_delete = ON");
      adopt(database);
      return database;
    } catch (error) {
      this.close();
      throw error;
    }
  }
}

class ForeignFile extends Error {}

/** Sets up an empty database, and refuses any but ours: a clone can bring one with views and triggers of its own. */
function adopt(database: Database): void {
  const schema = () => database.query<{ sql: string | null }>("SELECT sql FROM sqlite_schema").all();
  if (schema().length === 0) {
    database.write(() => {
      if (schema().length > 0) return;
      database.exec(TABLE);
      database.version = FORMAT_VERSION;
    });
  }
  const isOurs = database.version === FORMAT_VERSION && schema().every(({ sql }) => sql === TABLE);
  if (!isOurs) throw new ForeignFile("The file of vectors is not one that this amk made.");
}
