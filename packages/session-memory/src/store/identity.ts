import { createHash } from "node:crypto";
import { oneLine } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { Entry, EntryKind } from "../entry.js";
import { canonical, leavesOf, type Metadata } from "../metadata.js";
import { selectEntries, type Stored } from "./rows.js";

/** What makes two entries the same. */
export interface Identity {
  namespace: string;
  kind: EntryKind;
  session: string | null;
  digest: string;
}

/** Give it the text before any cut, so that the limit on length has no bearing on what is the same. */
export function digestOf(text: string): string {
  return hash(oneLine(text).normalize());
}

type Details = Pick<Entry, "key" | "metadata">;

/** Whether a program gave the entry a key or metadata. No hook or transcript does, so its id alone identifies it. */
export const hasDetails = ({ key, metadata }: Details) => key !== undefined || metadata !== undefined;

/** The same words under another key, or with other metadata, are another entry. */
export function entryDigest(text: string, { key, metadata }: Details): string {
  return hasDetails({ key, metadata })
    ? hash(canonical([text, key ?? null, metadata ?? null]))
    : digestOf(text);
}

/** One digest for each value of `metadata`. An entry passes a filter when it has all of the filter's. */
export function fieldDigests(namespace: string, metadata: Metadata): string[] {
  return leavesOf(metadata).map((leaf) => hash(JSON.stringify(namespace) + leaf));
}

/** Selects the entries with the same words, given a digest, namespace and kind. */
export const SAME_WORDS = "digest = ? AND +namespace = ? AND +kind = ?";
export const SESSION_NAME = "(SELECT name FROM sessions WHERE key = session_key)";

/** The stored entries that say the same: in the same conversation, or as a fact or a rule. */
export function twinsOf(database: Database, { digest, namespace, kind, session }: Identity): Stored[] {
  const clause = `${SAME_WORDS} AND (kind IN ('fact', 'rule') OR ${SESSION_NAME} IS ?) ORDER BY seq`;
  return selectEntries(database, clause, digest, namespace, kind, session);
}

type Reach = "in its conversation" | "anywhere";

export function markForgotten(database: Database, identity: Identity & { id: string }): void {
  database
    .query("INSERT OR IGNORE INTO forgotten VALUES (?), (?), (?)")
    .run(tombstone(identity, "in its conversation"), tombstone(identity, "anywhere"), idTombstone(identity));
}

export function markIdForgotten(database: Database, record: { namespace: string; id: string }): void {
  database.query("INSERT OR IGNORE INTO forgotten VALUES (?)").run(idTombstone(record));
}

/** Whether this very entry was forgotten. The same words may have been remembered again since, under another id. */
export function wasIdForgotten(database: Database, entry: { namespace: string; id: string }): boolean {
  return database.query("SELECT 1 FROM forgotten WHERE digest = ?").get(idTombstone(entry)) !== undefined;
}

function idTombstone({ namespace, id }: { namespace: string; id: string }): string {
  return hash(JSON.stringify([namespace, id]));
}

/** How often a namespace has been erased. A backup with a lower count was made before the last time. */
export function erasuresOf(database: Database, namespace: string): number {
  let count = 0;
  while (wasIdForgotten(database, erasure(namespace, count))) count++;
  return count;
}

export function markNamespaceErased(database: Database, namespace: string): void {
  markIdForgotten(database, erasure(namespace, erasuresOf(database, namespace)));
}

const erasure = (namespace: string, number: number) => ({ namespace, id: `erasure ${number}` });

export function wasForgotten(database: Database, identity: Identity, reach: Reach): boolean {
  return (
    database.query("SELECT 1 FROM forgotten WHERE digest = ?").get(tombstone(identity, reach)) !== undefined
  );
}

function tombstone({ namespace, kind, session, digest }: Identity, reach: Reach): string {
  const place = reach === "anywhere" || kind === "fact" ? [] : [session];
  return hash(JSON.stringify([namespace, kind, digest, ...place]));
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 16);
}
