import { JSON_LIST, joined, NOTHING, raw, sql, type Dialect, type Sql, type Value } from "./sql.js";

/** One transaction, on either kind of store. `Row` is the caller's word for what its own SQL selects. */
export interface Database {
  readonly dialect: Dialect;
  /** The version of SQLite's tables, since a file of an earlier version may be read as it is. */
  readonly version: number;
  /** The time by a clock that all of the store's users share. */
  readonly now: number;
  /** The same object for as long as the data is known to be the same, so what was read may be kept under it. */
  readonly view: object;
  all<Row>(query: Sql): Promise<Row[]>;
  /** Returns how many rows it changed. */
  run(query: Sql): Promise<number>;
}

export async function selectOne<Row>(database: Database, query: Sql): Promise<Row | undefined> {
  return (await database.all<Row>(query))[0];
}

export async function exists(database: Database, query: Sql): Promise<boolean> {
  return (await database.all(query)).length > 0;
}

/** The numbers that a one-column query selects. One JSON value crosses from the database far faster than many rows. */
export async function selectNumbers(database: Database, query: Sql): Promise<number[]> {
  const gather = sql`WITH selected(value) AS (${query}) SELECT ${JSON_LIST}(value) AS list FROM selected`;
  return JSON.parse((await selectOne<{ list: string | null }>(database, gather))?.list ?? "[]");
}

export async function selectNumber(database: Database, query: Sql): Promise<number | undefined> {
  return (await selectNumbers(database, query))[0] ?? undefined;
}

/** `from` is everything after `FROM`. */
export async function count(database: Database, from: Sql): Promise<number> {
  return (
    (await selectOne<{ total: number }>(database, sql`SELECT count(*) AS total FROM ${from}`))?.total ?? 0
  );
}

/** Keeps each statement short, since SQLite runs it on the program's own thread. */
const BATCH_SIZE = 500;

export function* inBatches<Item>(items: readonly Item[], size = BATCH_SIZE): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export type Row = Record<string, Value>;

export const UNLESS_PRESENT = raw("ON CONFLICT DO NOTHING");
/** SQLite keeps each statement that it has prepared, so it is given this many rows at a time, or else one. */
const SQLITE_ROWS = 16;

/** Inserts rows that all have the same columns. `rest` follows the values, and may return rows. */
export async function insertRows<Returned = never>(
  database: Database,
  table: string,
  rows: readonly Row[],
  rest = NOTHING,
): Promise<Returned[]> {
  const into = raw(`INSERT INTO ${table} (${Object.keys(rows[0] ?? {}).join(", ")}) VALUES`);
  const returned: Returned[] = [];
  for (let start = 0; start < rows.length;) {
    const sqliteSize = rows.length - start < SQLITE_ROWS ? 1 : SQLITE_ROWS;
    const batch = rows.slice(start, (start += database.dialect === "sqlite" ? sqliteSize : BATCH_SIZE));
    const values = joined(batch.map((row) => sql`(${joined(Object.values(row))})`));
    returned.push(...(await database.all<Returned>(sql`${into} ${values} ${rest}`)));
  }
  return returned;
}

/** Inserts a row unless one of its keys is taken, and says whether it did. */
export async function insertNew(database: Database, table: string, row: Row): Promise<boolean> {
  return (await insertRows(database, table, [row], sql`${UNLESS_PRESENT} RETURNING 1`)).length > 0;
}

/** Sets the columns of `row` in the rows that `where` selects. */
export function updateRows(database: Database, table: string, row: Row, where: Sql): Promise<number> {
  const columns = joined(Object.entries(row).map(([name, value]) => sql`${raw(name)} = ${value}`));
  return database.run(sql`UPDATE ${raw(table)} SET ${columns} WHERE ${where}`);
}
