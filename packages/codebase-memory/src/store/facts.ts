import { deflateSync, inflateSync } from "node:zlib";
import type { Database } from "@amk/core/sqlite";
import type { FileFacts } from "../facts/model.js";
import { decodeLocals, decodeSites, type LineAndColumn, type Site } from "../facts/sites.js";
import type { Family } from "../languages/catalog.js";
import { damaged } from "./meta.js";

export const encodeFacts = (facts: FileFacts): Uint8Array => encodeJson(facts);
export const decodeFacts = (bytes: Uint8Array): FileFacts => decodeJson(bytes);

export function encodeJson(value: object): Uint8Array {
  // The bytes are copied out of zlib's pooled buffer, or the whole buffer would be sent between threads.
  return new Uint8Array(deflateSync(JSON.stringify(value), { level: 1 }));
}

/** This build of amk wrote the bytes, and zlib's checksum shows that they are still what it wrote. */
export function decodeJson<Value>(bytes: Uint8Array): Value {
  try {
    return JSON.parse(inflateSync(bytes, { chunkSize: Math.max(1024, bytes.length * 8) }).toString());
  } catch (cause) {
    throw damaged(cause);
  }
}

export function readFacts(database: Database, file: number): FileFacts | undefined {
  const row = database.query<{ encoded: Uint8Array }>("SELECT encoded FROM facts WHERE file = ?").get(file);
  return row && decodeFacts(row.encoded);
}

export function readSites(database: Database, file: number): Site[] {
  const row = database
    .query<{ sites: Uint8Array | null }>("SELECT sites FROM facts WHERE file = ?")
    .get(file);
  return row?.sites ? decodeSites(row.sites) : [];
}

export function readLocals(database: Database, file: number): LineAndColumn[] {
  const row = database
    .query<{ locals: Uint8Array | null }>("SELECT locals FROM facts WHERE file = ?")
    .get(file);
  return row?.locals ? decodeLocals(row.locals) : [];
}

/** The encoded facts of each file in a unit, by path. */
export function factsOfUnit(database: Database, family: Family, unit: string) {
  const sql =
    "SELECT id, path, encoded FROM files JOIN facts ON file = id WHERE unit = ? AND family = ? ORDER BY path";
  return database.query<{ id: number; path: string; encoded: Uint8Array }>(sql).all(unit, family);
}
