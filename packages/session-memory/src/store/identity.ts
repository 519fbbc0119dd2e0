import { createHash } from "node:crypto";
import { oneLine } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { EntryKind } from "../entry.js";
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
