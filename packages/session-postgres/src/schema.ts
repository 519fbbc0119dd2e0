import { createHash } from "node:crypto";
import { AmkError, type Migration } from "@amk/core";
import type { Client } from "./client.js";

/** Where a project's tables are. */
export interface Schema {
  /** Only lower-case letters, digits and underscores, so it is safe to put in SQL. */
  name: string;
  /** For messages. */
  store: string;
}

export interface Format {
  version: number;
  /** The earliest version whose programs may still use the schema. */
  oldest: number;
}

const sha256 = (text: string) => createHash("sha256").update(text).digest();

/** `shop` has the schema `amk_shop`. Any other sort of name gains a digest, so that no two names share a schema. */
export function schemaNameOf(project: string): string {
  if (/^[a-z\d]+(?:_[a-z\d]+)*$/.test(project) && project.length <= 59) return `amk_${project}`;
  const readable = project.toLowerCase().replace(/[^a-z\d]+/g, "_");
  return `amk_${readable.slice(-40)}__${sha256(project).toString("hex").slice(0, 16)}`;
}

/** Names share this many locks, since a server has room for only a few thousand at once. */
const LOCKS = 1024;
const MIGRATION_LOCK = -1;

/** Statements that take the locks for `names`, always in one order, so that no two writers wait for each other. */
export function locking(schema: Schema, names: readonly string[]): string[] {
  const numbers = new Set(names.map((name) => sha256(name).readUInt32BE() % LOCKS));
  return [...numbers].sort((a, b) => a - b).map((number) => lockStatement(schema, number));
}

function lockStatement({ name }: Schema, number: number): string {
  return `SELECT pg_advisory_xact_lock(${sha256(name).readUInt32BE() >>> 1}, ${number})`;
}

/** Each setting ends with its transaction, so a pool that the program shares gets its connections back unchanged. */
export function settings({ name }: Schema, lockWaitMs: number): string[] {
  return [
    `SET LOCAL search_path = ${name}, pg_temp`,
    `SET LOCAL lock_timeout = ${Math.max(1, Math.ceil(lockWaitMs))}`,
    // A machine that vanishes must not keep its locks.
    "SET LOCAL idle_in_transaction_session_timeout = '15s'",
    "SET LOCAL bytea_output = hex",
    // Every query has an index, and the statistics of a young or lopsided table would often have it passed over.
    "SET LOCAL enable_seqscan = off",
    "SET LOCAL jit = off",
  ];
}

export function assertKnown({ store }: Schema, { oldest }: Format, migrations: readonly Migration[]): void {
  if (oldest <= migrations.length) return;
  throw new AmkError("newer_format", `A newer amk wrote ${store}, so this one leaves it alone.`, {
    hint: "Update @amk/session-memory.",
  });
}

const OWN_TABLES = `
  CREATE TABLE amk_format (version integer NOT NULL, oldest integer NOT NULL);
  INSERT INTO amk_format VALUES (0, 0);
  CREATE TABLE amk_receipts (receipt text COLLATE "C" PRIMARY KEY)`;

/** Every other transaction queues behind a migration that waits for a lock, so it soon gives way and tries again. */
const MIGRATION_LOCK_WAIT_MS = 1_000;

/** Brings the schema up to date in one transaction, between those of other programs. */
export async function migrate(
  client: Client,
  schema: Schema,
  migrations: readonly Migration[],
): Promise<void> {
  const begin = ["BEGIN ISOLATION LEVEL READ COMMITTED", ...settings(schema, MIGRATION_LOCK_WAIT_MS)];
  await client.query([...begin, lockStatement(schema, MIGRATION_LOCK)].join("; "));
  await createIfMissing(client, schema);

  // Every transaction shares a lock on this table, so none sees half of each version.
  const { rows } = await client.query<Format>(
    "LOCK TABLE amk_format; SELECT version, oldest FROM amk_format",
  );
  let { version, oldest } = rows[0] ?? { version: 0, oldest: 0 };
  for (const { sql, isCompatible } of migrations.slice(version)) {
    await client.query(sql);
    version++;
    if (!isCompatible) oldest = version;
  }
  await client.query(`UPDATE amk_format SET version = ${version}, oldest = ${oldest}; COMMIT`);
}

async function createIfMissing(client: Client, { name, store }: Schema): Promise<void> {
  const { rows } = await client.query<{ table: string | null }>(
    "SELECT relname AS table FROM pg_namespace LEFT JOIN pg_class ON relnamespace = pg_namespace.oid WHERE nspname = $1",
    [name],
  );
  if (rows.some(({ table }) => table === "amk_format")) return;
  if (rows.some(({ table }) => table !== null)) {
    throw new AmkError("not_a_session_store", `${store} holds another program's tables.`, {
      hint: "Give session memory another project name.",
    });
  }
  const [{ encoding } = { encoding: "" }] = (
    await client.query<{ encoding: string }>("SELECT current_setting('server_encoding') AS encoding")
  ).rows;
  if (encoding !== "UTF8") {
    throw new AmkError("store_unwritable", `The database of ${store} has the encoding ${encoding}.`, {
      hint: "Use one that was created with ENCODING 'UTF8', which can hold any text.",
    });
  }
  // An administrator may have made the schema, for a user who is not allowed to.
  if (rows.length === 0) await client.query(`CREATE SCHEMA ${name}`);
  await client.query(OWN_TABLES);
}
