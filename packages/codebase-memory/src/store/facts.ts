import { deflateSync, inflateSync } from "node:zlib";
import type { Database } from "@amk/core/sqlite";
import type { FileFacts, Inside } from "../facts/model.js";
import { decodeLocals, decodeSites, type LineAndColumn, type Site } from "../facts/sites.js";
import type { Family } from "../languages/catalog.js";
import { damaged } from "./meta.js";

export const decodeSurface = (bytes: Uint8Array): FileFacts => decodeJson(bytes);

export function encodeJson(value: object): Uint8Array {
  const json = JSON.stringify(value);
  // zlib's default buffers take longer to clear than a small text takes to compress.
  const chunkSize = Math.max(256, json.length >> 1);
  // The bytes are copied out of zlib's buffer, or the whole buffer would be sent between threads.
  return new Uint8Array(deflateSync(json, { level: 1, chunkSize }));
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
  const surface = readSurface(database, file);
  if (!surface) return undefined;
  const { declarations, expressions } = readInside(database, file);
  return {
    ...surface,
    declarations: surface.declarations.concat(declarations),
    expressions: surface.expressions.concat(expressions),
  };
}

export function readSurface(database: Database, file: number): FileFacts | undefined {
  const row = database.query<{ surface: Uint8Array }>("SELECT surface FROM facts WHERE file = ?").get(file);
  return row && decodeSurface(row.surface);
}

export function readInside(database: Database, file: number): Inside {
  const row = database.query<{ inside: Uint8Array }>("SELECT inside FROM facts WHERE file = ?").get(file);
  return row ? decodeJson(row.inside) : { declarations: [], expressions: [] };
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

/** The encoded surface of each file in a unit, by path. */
export function surfacesOfUnit(database: Database, family: Family, unit: string) {
  const sql =
    "SELECT id, path, surface AS encoded FROM files JOIN facts ON file = id WHERE unit = ? AND family = ? ORDER BY path";
  return database.query<{ id: number; path: string; encoded: Uint8Array }>(sql).all(unit, family);
}
