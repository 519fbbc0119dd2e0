import { AmkError } from "@amk/core";
import type { FileListing } from "@amk/core/files";
import type { Database } from "@amk/core/sqlite";
import type { AutoImports } from "../languages/import-rules.js";

/** A setting that is part of some routes' paths. They are given with its default, or with `{?}` if it has none. */
export interface RouteSetting {
  name: string;
  default: string | null;
}

/** A controller or a server whose routes could not be read. */
export interface UnreadRoutes {
  name: string;
  path: string;
  line: number;
  /** They are in a supertype outside the project, in an OpenAPI file, or in a framework that amk does not know. */
  cause: "supertype" | "openapi" | "framework" | "pages";
}

/** A request that may reach routes to which it has no link. */
export interface UnlinkedRequest {
  path: string;
  line: number;
  /** The method and path of each route that its URL leaves open. */
  routes: string[];
  /** Where nothing is known of its path, it may reach any route of these methods. */
  methods: string[];
}

export interface RoutesState {
  /** Whether the searches for routes and for requests each ran to the end. */
  isComplete: boolean;
  hasAllRequests: boolean;
  settings: RouteSetting[];
  unread: UnreadRoutes[];
  /** Absent if the question needed only the table, so that no request was sought. */
  unlinked?: UnlinkedRequest[];
}

/** What a build was asked for. A change to any of it means building again. */
export interface BuildSettings {
  calls: boolean;
  maxFileBytes: number;
  maxFiles: number;
}

/** All of the project that linking imports and marking tests looked at. */
export interface LinkInputs {
  /** A digest of the listed paths. */
  paths: string;
  /** The root folder's name, if it was asked for. */
  name?: string;
  /** A digest of each file that was read, by path. It is empty for a file that had two texts. */
  texts: [path: string, digest: string][];
}

export type Listing = Omit<FileListing, "dependsOn">;

interface Records {
  /** Which amk wrote this index, and where. */
  identity: string;
  settings: BuildSettings;
  /** The last `--calls` that was given, which outlasts its command. */
  callsChoice: boolean;
  listing: Listing;
  /** It follows from the listing, which is costly to decode. */
  listingIsCut: boolean;
  /** Whether the snapshot of texts has exactly the listed files that are not parsed. */
  textsAreListed: boolean;
  /** Likewise for the snapshot of documents. */
  documentsAreListed: boolean;
  linkInputs: LinkInputs;
  /** By family. */
  autoImports: Record<string, AutoImports[]>;
  /** Present only while the table of routes matches the rest of the index. */
  routes: RoutesState;
}

export function readRecord<Key extends keyof Records>(
  database: Database,
  key: Key,
  schema: "main" | "other" = "main",
): Records[Key] | undefined {
  const json = database
    .query<{ value: string }>(`SELECT value FROM ${schema}.meta WHERE key = ?`)
    .get(key)?.value;
  try {
    return json === undefined ? undefined : JSON.parse(json);
  } catch (cause) {
    throw damaged(cause);
  }
}

export function writeRecord<Key extends keyof Records>(
  database: Database,
  key: Key,
  value: Records[Key],
): void {
  database.query("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(key, JSON.stringify(value));
}

export function readBytes(database: Database, key: string): Uint8Array | undefined {
  return database.query<{ value: Uint8Array }>("SELECT value FROM meta WHERE key = ?").get(key)?.value;
}

export function writeBytes(database: Database, key: string, bytes: Uint8Array): void {
  database.query("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(key, bytes);
}

export function damaged(cause?: unknown): AmkError {
  return new AmkError("index_damaged", "The index is damaged.", {
    hint: "Remove .agent/memory/graph, which is only a cache, and try again.",
    cause,
  });
}

/** Reads the whole file, and throws `index_damaged` if SQLite finds a fault in it. */
export function checkIntegrity(database: Database): void {
  if (database.query<{ quick_check: string }>("PRAGMA quick_check(1)").get()?.quick_check !== "ok")
    throw damaged();
}

const connectionIds = new WeakMap<Database, number>();
let connectionCount = 0;

/** A text that changes whenever any process writes to the index, or the index is opened again. */
export function revisionOf(database: Database): string {
  if (!connectionIds.has(database)) connectionIds.set(database, ++connectionCount);
  const counters = database.query("SELECT data_version, total_changes() FROM pragma_data_version").get();
  return JSON.stringify([connectionIds.get(database), counters]);
}
