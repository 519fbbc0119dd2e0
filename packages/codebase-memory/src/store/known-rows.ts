// Word filters and search terms that another index has made already, from the same bytes.
import type { Database } from "@amk/core/sqlite";
import { otherIndexes, readOtherIndex, type OtherIndex } from "./other-indexes.js";

const COLUMNS = { word_filters: "filter", terms: "encoded" };

/** Fewer rows are made sooner than other indexes are opened. */
const MIN_WANTED = 5;

interface Row {
  path: string;
  digest: string;
  value: Uint8Array;
}

/** Finds rows in other indexes. It reads one more of them only while many of the wanted rows are missing. */
export class KnownRows {
  readonly #unread: OtherIndex[];
  readonly #values = new Map<string, Uint8Array>();
  #misses = MIN_WANTED;

  constructor(
    database: Database,
    root: string,
    private readonly table: keyof typeof COLUMNS,
    private readonly wanted: readonly string[],
  ) {
    this.#unread = wanted.length < MIN_WANTED ? [] : otherIndexes(database, root);
  }

  get(path: string, digest: string | undefined): Uint8Array | undefined {
    if (digest === undefined) return undefined;
    const key = `${digest} ${path}`;
    if (!this.#values.has(key) && ++this.#misses >= MIN_WANTED)
      while (!this.#values.has(key) && this.#readNext()) this.#misses = 0;
    return this.#values.get(key);
  }

  #readNext(): boolean {
    const index = this.#unread.shift();
    if (!index) return false;
    const sql = `SELECT path, digest, ${COLUMNS[this.table]} AS value FROM ${this.table}
      WHERE digest IS NOT NULL AND path IN (SELECT value FROM json_each(?))`;
    const rows = readOtherIndex(index, (other) => other.query<Row>(sql).all(JSON.stringify(this.wanted)));
    for (const { path, digest, value } of rows ?? []) this.#values.set(`${digest} ${path}`, value);
    return true;
  }
}
