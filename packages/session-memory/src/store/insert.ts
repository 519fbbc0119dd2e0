import { randomInt } from "node:crypto";
import type { Database } from "@amk/core/sqlite";
import type { Entry } from "../entry.js";
import { insertDetails } from "./details.js";
import { setExpiry } from "./expiries.js";
import type { Anchor, Stored } from "./rows.js";

/** An entry that has been cleaned, and is ready to store. */
export interface Draft extends Omit<Entry, "id" | "supersededBy"> {
  namespace: string;
  anchors: Anchor[];
  digest: string;
  /** Only an imported entry brings its own. */
  id?: string;
}

export function insertEntry(database: Database, draft: Draft): Stored {
  const { namespace, anchors, digest, id = unusedId(database, namespace), ...fields } = draft;
  const at = Date.parse(draft.at);
  const { helpful, misleading, outdated } = draft.feedback;
  const lists = [draft.tags, draft.sources, draft.files, anchors].map((list) => JSON.stringify(list));

  const { lastInsertRowid: seq } = database
    .query(
      `INSERT INTO entries (namespace, id, kind, at, session_key, speaker, host, branch, digest,
         helpful, misleading, outdated, truncated, text, tags, sources, files, anchors)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    )
    .run(
      namespace,
      id,
      draft.kind,
      at,
      draft.session === null ? null : touchSession(database, namespace, draft.session, at),
      draft.speaker,
      draft.host,
      draft.branch,
      digest,
      helpful,
      misleading,
      outdated,
      Number(draft.truncated),
      draft.text,
      ...lists,
    );
  if (draft.expiresAt) setExpiry(database, seq, draft.expiresAt);
  insertDetails(database, seq, draft);
  return { seq, anchors, digest, entry: { id, ...fields, supersededBy: null } };
}

function touchSession(database: Database, namespace: string, name: string, at: number): number {
  const touched = database
    .query<{ key: number }>(
      "UPDATE sessions SET last_at = max(last_at, ?) WHERE namespace = ? AND name = ? RETURNING key",
    )
    .all(at, namespace, name);
  const insert = database.query("INSERT INTO sessions (namespace, name, last_at) VALUES (?, ?, ?)");
  return touched[0]?.key ?? insert.run(namespace, name, at).lastInsertRowid;
}

/** No look-alikes, and no vowels to spell words with. */
const ID_ALPHABET = "23456789bcdfghjkmnpqrstvwxz";
const ID_LENGTH = 10;

export function randomId(): string {
  return Array.from({ length: ID_LENGTH }, () => ID_ALPHABET[randomInt(ID_ALPHABET.length)]).join("");
}

function unusedId(database: Database, namespace: string): string {
  const taken = database.query("SELECT 1 FROM entries WHERE namespace = ? AND id = ?");
  for (;;) {
    const id = randomId();
    if (!taken.get(namespace, id)) return id;
  }
}
