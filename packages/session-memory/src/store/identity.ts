import { sha256 } from "@amk/core/project";
import { oneLine } from "@amk/core/output";
import type { Entry, EntryKind } from "../entry.js";
import { canonical, leavesOf, type Metadata } from "../metadata.js";
import { exists, insertRows, UNLESS_PRESENT, type Database } from "./database.js";
import { selectEntries, type Stored } from "./rows.js";
import { raw, sql, unindexed, type Sql } from "./sql.js";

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

export const SESSION_NAME = raw("(SELECT name FROM sessions WHERE key = session_key)");

function sameWords({ digest, namespace, kind }: Identity): Sql {
  return sql`digest = ${digest} AND namespace = ${namespace} AND ${unindexed("kind")} = ${kind}`;
}

/** The stored entries that say the same: in the same conversation, or as a fact or a rule. */
export function twinsOf(database: Database, identity: Identity): Promise<Stored[]> {
  const isPlaced = sql`kind IN ('fact', 'rule') OR ${SESSION_NAME} IS NOT DISTINCT FROM ${identity.session}`;
  return selectEntries(database, sql`${sameWords(identity)} AND (${isPlaced}) ORDER BY seq + 0`);
}

/** Where and when the same words were said. */
export interface Copy {
  session: string | null;
  at: number;
}

export function copiesOf(database: Database, identity: Identity): Promise<Copy[]> {
  return database.all(sql`SELECT at, ${SESSION_NAME} AS session FROM entries WHERE ${sameWords(identity)}`);
}

type Reach = "in its conversation" | "anywhere";

interface Named {
  namespace: string;
  id: string;
}

export function markForgotten(database: Database, entries: readonly (Identity & Named)[]): Promise<void> {
  const digests = entries.flatMap((entry) => [
    tombstone(entry, "in its conversation"),
    tombstone(entry, "anywhere"),
    idTombstone(entry),
  ]);
  return addTombstones(database, digests);
}

export function markIdsForgotten(database: Database, records: readonly Named[]): Promise<void> {
  return addTombstones(database, records.map(idTombstone));
}

export async function addTombstones(database: Database, digests: readonly string[]): Promise<void> {
  const rows = digests.map((digest) => ({ digest }));
  await insertRows(database, "forgotten", rows, UNLESS_PRESENT);
}

function hasTombstone(database: Database, digest: string): Promise<boolean> {
  return exists(database, sql`SELECT 1 FROM forgotten WHERE digest = ${digest}`);
}

/** Whether this very entry was forgotten. The same words may have been remembered again since, under another id. */
export function wasIdForgotten(database: Database, entry: Named): Promise<boolean> {
  return hasTombstone(database, idTombstone(entry));
}

function idTombstone({ namespace, id }: Named): string {
  return hash(JSON.stringify([namespace, id]));
}

/** How often a namespace has been erased. A backup with a lower count was made before the last time. */
export async function erasuresOf(database: Database, namespace: string): Promise<number> {
  let count = 0;
  while (await wasIdForgotten(database, erasure(namespace, count))) count++;
  return count;
}

export async function markNamespaceErased(database: Database, namespace: string): Promise<void> {
  await markIdsForgotten(database, [erasure(namespace, await erasuresOf(database, namespace))]);
}

const erasure = (namespace: string, number: number) => ({ namespace, id: `erasure ${number}` });

export function wasForgotten(database: Database, identity: Identity, reach: Reach): Promise<boolean> {
  return hasTombstone(database, tombstone(identity, reach));
}

function tombstone({ namespace, kind, session, digest }: Identity, reach: Reach): string {
  const place = reach === "anywhere" || kind === "fact" ? [] : [session];
  return hash(JSON.stringify([namespace, kind, digest, ...place]));
}

function hash(text: string): string {
  return sha256(text).toString("base64url").slice(0, 16);
}
