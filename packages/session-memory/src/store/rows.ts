import { redact } from "@amk/core/redact";
import type { Entry, EntryKind, Verdict } from "../entry.js";
import { isoTime } from "../time.js";
import { inBatches, type Database } from "./database.js";
import { among, raw, sql, type Sql } from "./sql.js";

/** An entry with what only the store needs to know about it. */
export interface Stored {
  seq: number;
  entry: Entry;
  anchors: Anchor[];
  digest: string;
}

interface Row extends Record<Verdict, number> {
  seq: number;
  id: string;
  kind: EntryKind;
  at: number;
  session: string | null;
  speaker: string | null;
  host: string | null;
  branch: string | null;
  supersededBy: string | null;
  expiresAt: number | null;
  entryKey: string | null;
  metadata: string | null;
  truncated: number;
  tags: string;
  sources: string;
  files: string;
  anchors: string;
  digest: string;
  text: string;
}

/** The entries that `clause`, everything after `WHERE`, selects from `entries`. */
export async function selectEntries(database: Database, clause: Sql): Promise<Stored[]> {
  const rows = await database.all<Row>(sql`
    SELECT seq, id, kind, at, speaker, host, branch, helpful, misleading, outdated,
      truncated, tags, sources, files, anchors, digest, text, ${laterColumns(database)},
      (SELECT name FROM sessions WHERE key = session_key) AS session,
      (SELECT id FROM entries AS later WHERE later.seq = entries.successor) AS "supersededBy"
    FROM entries WHERE ${clause}`);
  return rows.map(fromRow);
}

/** The columns `expiresAt`, `entryKey` and `metadata` for a query of `entries`. An earlier version's store has none. */
export function laterColumns(database: Database): Sql {
  return raw(
    database.version < 3
      ? "NULL AS expiresAt, NULL AS entryKey, NULL AS metadata"
      : `(SELECT at FROM expiries WHERE expiries.seq = entries.seq) AS "expiresAt",
         (SELECT key FROM entry_keys WHERE entry_keys.seq = entries.seq) AS "entryKey",
         (SELECT json FROM entry_metadata WHERE entry_metadata.seq = entries.seq) AS metadata`,
  );
}

/** Each entry is redacted as it is read, which takes far longer than reading it. */
const ENTRIES_AT_ONCE = 200;

/** Those of `seqs` that exist, by `seq` and in the order given. */
export async function entriesAt(database: Database, seqs: readonly number[]): Promise<Map<number, Stored>> {
  const found = new Map<number, Stored>();
  for (const batch of inBatches(seqs, ENTRIES_AT_ONCE)) {
    const stored = await selectEntries(database, sql`seq ${among(batch)}`);
    const bySeq = new Map(stored.map((each) => [each.seq, each]));
    for (const each of batch.flatMap((seq) => bySeq.get(seq) ?? [])) found.set(each.seq, each);
  }
  return found;
}

export async function entryAt(database: Database, seq: number): Promise<Stored | undefined> {
  return (await selectEntries(database, sql`seq = ${seq}`))[0];
}

export async function entryById(
  database: Database,
  namespace: string,
  id: string,
): Promise<Stored | undefined> {
  return (await selectEntries(database, sql`namespace = ${namespace} AND id = ${id}`))[0];
}

function fromRow(row: Row): Stored {
  const { helpful, misleading, outdated } = row;
  return {
    seq: row.seq,
    anchors: JSON.parse(row.anchors),
    digest: row.digest,
    entry: {
      id: row.id,
      kind: row.kind,
      // Again, because redaction may have learnt a format since this was stored.
      text: redact(row.text),
      at: isoTime(row.at),
      session: row.session,
      speaker: row.speaker,
      host: row.host,
      branch: row.branch,
      files: JSON.parse(row.files),
      tags: JSON.parse(row.tags),
      sources: JSON.parse(row.sources),
      truncated: row.truncated === 1,
      feedback: { helpful, misleading, outdated },
      supersededBy: row.supersededBy,
      ...(row.entryKey !== null && { key: row.entryKey }),
      ...(row.metadata !== null && { metadata: JSON.parse(row.metadata) }),
      ...(row.expiresAt !== null && { expiresAt: isoTime(row.expiresAt) }),
    },
  };
}

/** A file, or a symbol in it, as it was when an entry named it. */
export interface Anchor {
  path: string;
  fileFingerprint: string;
  symbol?: { name: string; fingerprint: string };
}

/** A worktree at one moment: a commit, and the fingerprint of each file that differed from it. */
export interface Snapshot {
  commit: string;
  /** An empty fingerprint stands for a deleted file. */
  edits: [path: string, fingerprint: string][];
}
