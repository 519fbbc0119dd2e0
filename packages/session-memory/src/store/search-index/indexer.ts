import type { Database } from "@amk/core/sqlite";
import { buildBatch, selectSources, type Source } from "./documents.js";
import {
  bytesOf,
  DOCUMENT_FIELDS,
  FREQUENCY_BITS,
  MAX_FREQUENCY,
  packPosting,
  SEGMENT_SLOTS,
  SEQ,
  slotOf,
  unpackDocuments,
  unpackPostings,
} from "./packing.js";
import { createIndex, indexedThrough } from "./tables.js";

/** The tail is small enough to read in a millisecond or two, and large enough to keep writes cheap. */
const MAX_TAIL_ENTRIES = 64;
const MAX_TAIL_LENGTH = 40_000;

/** How many entries are not yet indexed, counted up to `limit`. */
export function tailSize(database: Database, limit = -1): { entries: number; length: number } {
  const tail = database.query<{ entries: number; length: number }>(
    `SELECT count(*) AS entries, total(length) AS length
     FROM (SELECT length(text) AS length FROM entries WHERE seq > ? LIMIT ?)`,
  );
  return tail.get(indexedThrough(database) ?? 0, limit) ?? { entries: 0, length: 0 };
}

export function isTailLong(database: Database): boolean {
  const { entries, length } = tailSize(database, MAX_TAIL_ENTRIES);
  return entries >= MAX_TAIL_ENTRIES || length >= MAX_TAIL_LENGTH;
}

/** Indexes up to `limit` entries of the tail, and returns their number. The caller must hold the write lock. */
export function indexTail(database: Database, limit = SEGMENT_SLOTS): number {
  const through = indexedThrough(database);
  if (through === undefined) createIndex(database);
  const sources = selectSources(database, "seq > ? ORDER BY seq LIMIT ?", through ?? 0, limit);

  const byNamespace = new Map<string, Source[]>();
  for (const source of sources) {
    const group = byNamespace.get(source.namespace);
    if (group) group.push(source);
    else byNamespace.set(source.namespace, [source]);
  }
  for (const [namespace, group] of byNamespace) append(database, namespace, group);

  const last = sources.at(-1);
  if (last) database.query("UPDATE index_state SET indexed_through = ?").run(last.seq);
  return sources.length;
}

function append(database: Database, namespace: string, sources: Source[]): void {
  while (sources.length > 0) {
    const { segment, used } = openSegment(database, namespace);
    const { documents, postings } = buildBatch(sources.splice(0, SEGMENT_SLOTS - used), used);
    database
      .query("UPDATE index_segments SET documents = CAST(documents || ? AS BLOB) WHERE segment = ?")
      .run(bytesOf(documents), segment);
    for (const [term, list] of postings) addPostings(database, segment, term, list);
  }
}

/** The namespace's last segment, or a new one if that is full. */
function openSegment(database: Database, namespace: string): { segment: number; used: number } {
  const last = database
    .query<{ segment: number; used: number }>(
      `SELECT segment, length(documents) / ${DOCUMENT_FIELDS * 4} AS used
       FROM index_segments WHERE namespace = ? ORDER BY segment DESC LIMIT 1`,
    )
    .get(namespace);
  if (last && last.used < SEGMENT_SLOTS) return last;

  const insert = database.query("INSERT INTO index_segments (namespace, documents) VALUES (?, x'')");
  return { segment: insert.run(namespace).lastInsertRowid, used: 0 };
}

function addPostings(database: Database, segment: number, term: string, list: readonly number[]): void {
  database
    .query(
      `INSERT INTO index_postings VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET postings = CAST(postings || excluded.postings AS BLOB)`,
    )
    .run(segment, term, bytesOf(Uint16Array.from(list)));
}

function setPostings(database: Database, segment: number, term: string, list: readonly number[]): void {
  if (list.length === 0) {
    database.query("DELETE FROM index_postings WHERE segment = ? AND term = ?").run(segment, term);
  } else {
    database
      .query("REPLACE INTO index_postings VALUES (?, ?, ?)")
      .run(segment, term, bytesOf(Uint16Array.from(list)));
  }
}

/** The segments of the namespace that the entry `seq` is in. */
function segmentsAround(database: Database, seq: number): { segment: number; documents: Int32Array }[] {
  return database
    .query<{ segment: number; documents: Uint8Array }>(
      "SELECT segment, documents FROM index_segments WHERE namespace = (SELECT namespace FROM entries WHERE seq = ?)",
    )
    .all(seq)
    .map(({ segment, documents }) => ({ segment, documents: unpackDocuments(documents) }));
}

/** Runs `change`, which alters the entry `seq` but not its text, and updates the index. */
export function reindexEntry(database: Database, seq: number, change: () => void): void {
  // An index of another version cannot be updated. It is dropped, so that the other version does not trust it.
  if (indexedThrough(database) === undefined) createIndex(database);
  const before = selectSources(database, "seq = ?", seq);
  change();

  for (const { segment, documents } of segmentsAround(database, seq)) {
    const slot = slotOf(documents, seq);
    if (slot < 0) continue;
    const old = buildBatch(before, slot).postings;
    const current = buildBatch(selectSources(database, "seq = ?", seq), slot).postings;
    const read = database.query<{ postings: Uint8Array }>(
      "SELECT postings FROM index_postings WHERE segment = ? AND term = ?",
    );

    for (const [term, list] of current) if (!old.has(term)) addPostings(database, segment, term, list);
    for (const term of old.keys()) {
      if (current.has(term)) continue;
      const list = [...unpackPostings(read.get(segment, term)?.postings ?? new Uint8Array())];
      const others = list.filter((posting) => posting >> FREQUENCY_BITS !== slot);
      setPostings(database, segment, term, others);
    }
  }
}

/** Removes entries of one namespace, and every term that only they had. Call it while their rows exist. */
export function unindexEntries(database: Database, seqs: readonly number[]): void {
  if (indexedThrough(database) === undefined) createIndex(database);
  const removed = new Set(seqs);

  for (const { segment, documents } of segmentsAround(database, seqs[0] ?? 0)) {
    const newSlots: number[] = [];
    let kept = 0;
    for (let start = 0; start < documents.length; start += DOCUMENT_FIELDS) {
      const stays = !removed.has(documents[start + SEQ] ?? 0);
      newSlots.push(stays ? kept : -1);
      if (stays) documents.copyWithin(kept++ * DOCUMENT_FIELDS, start, start + DOCUMENT_FIELDS);
    }

    if (kept === 0) {
      database.query("DELETE FROM index_segments WHERE segment = ?").run(segment);
      database.query("DELETE FROM index_postings WHERE segment = ?").run(segment);
    } else if (kept < newSlots.length) {
      const remaining = bytesOf(documents.subarray(0, kept * DOCUMENT_FIELDS));
      database.query("UPDATE index_segments SET documents = ? WHERE segment = ?").run(remaining, segment);
      renumberPostings(database, segment, newSlots);
    }
  }
}

function renumberPostings(database: Database, segment: number, newSlots: readonly number[]): void {
  const rows = database
    .query<{ term: string; postings: Uint8Array }>(
      "SELECT term, postings FROM index_postings WHERE segment = ?",
    )
    .all(segment);
  for (const { term, postings } of rows) {
    const old = unpackPostings(postings);
    const list: number[] = [];
    for (const posting of old) {
      const slot = newSlots[posting >> FREQUENCY_BITS] ?? -1;
      if (slot >= 0) list.push(packPosting(slot, posting & MAX_FREQUENCY));
    }
    if (old.some((posting, index) => posting !== list[index])) setPostings(database, segment, term, list);
  }
}
