import { insertRows, selectOne, updateRows, type Database } from "../database.js";
import { asBytes, raw, sql } from "../sql.js";
import { buildBatch, selectSources } from "./documents.js";
import {
  bytesOf,
  DOCUMENT_FIELDS,
  FREQUENCY_BITS,
  REMOVED,
  SEGMENT_SLOTS,
  SEQ,
  unpackDocuments,
} from "./packing.js";
import { addPostings, removePostings } from "./postings.js";
import { INDEX_VERSION, selectTail, tailSize } from "./segments.js";

// Whoever changes a namespace's index must hold its write lock.

/** The tail is small enough to read in a millisecond or two, and large enough to keep writes cheap. */
const MAX_TAIL_ENTRIES = 24;
const MAX_TAIL_LENGTH = 8_000;
const ENTRIES_PER_READ = 512;

export async function isTailLong(database: Database, namespace: string): Promise<boolean> {
  const { entries, length } = await tailSize(database, namespace, MAX_TAIL_ENTRIES);
  return entries >= MAX_TAIL_ENTRIES || length >= MAX_TAIL_LENGTH;
}

interface Segment {
  segment: number;
  version: string;
  lastSeq: number;
  /** How many of its slots have been given out. */
  used: number;
}

function allSegments(database: Database, namespace: string): Promise<Segment[]> {
  return database.all(sql`
    SELECT segment, version, last_seq AS "lastSeq", length(documents) / ${raw(String(DOCUMENT_FIELDS * 4))} AS used
    FROM index_segments WHERE namespace = ${namespace} ORDER BY last_seq`);
}

/** In order. Those of another version cannot be updated, so they are dropped before that version trusts them again. */
async function segmentsToChange(database: Database, namespace: string): Promise<Segment[]> {
  const segments = await allSegments(database, namespace);
  for (const { segment, version } of segments)
    if (version !== INDEX_VERSION) await dropSegment(database, segment);
  return segments.filter(({ version }) => version === INDEX_VERSION);
}

export async function dropIndex(database: Database, namespace: string): Promise<void> {
  for (const { segment } of await allSegments(database, namespace)) await dropSegment(database, segment);
}

async function dropSegment(database: Database, segment: number): Promise<void> {
  await database.run(sql`DELETE FROM index_segments WHERE segment = ${segment}`);
  await database.run(sql`DELETE FROM index_postings WHERE segment = ${segment}`);
}

/** Indexes up to `limit` entries of a namespace's tail, and returns their number. */
export async function indexTail(
  database: Database,
  namespace: string,
  limit = SEGMENT_SLOTS,
): Promise<number> {
  let last = (await segmentsToChange(database, namespace)).at(-1);
  const sources = [];
  for (let wanted = 0; sources.length === wanted && wanted < limit;) {
    wanted = Math.min(wanted + ENTRIES_PER_READ, limit);
    const after: number = sources.at(-1)?.seq ?? last?.lastSeq ?? 0;
    sources.push(...(await selectTail(database, namespace, wanted - sources.length, after)));
  }

  for (let start = 0; start < sources.length; last = undefined) {
    const { segment, used } =
      last && last.used < SEGMENT_SLOTS ? last : await newSegment(database, namespace);
    const batch = sources.slice(start, (start += SEGMENT_SLOTS - used));
    const { documents, postings } = await buildBatch(batch, used);
    await database.run(sql`
      UPDATE index_segments SET documents = ${asBytes(sql`documents || ${bytesOf(documents)}`)},
        last_seq = ${batch.at(-1)?.seq ?? 0} WHERE segment = ${segment}`);
    await addPostings(database, segment, postings);
  }
  return sources.length;
}

async function newSegment(database: Database, namespace: string): Promise<{ segment: number; used: number }> {
  const row = { namespace, version: INDEX_VERSION, last_seq: 0, removed: 0, documents: "" };
  const [made] = await insertRows<{ segment: number }>(
    database,
    "index_segments",
    [row],
    raw("RETURNING segment"),
  );
  return { segment: made?.segment ?? 0, used: 0 };
}

interface Placed {
  segment: number;
  documents: Int32Array;
  slots: Set<number>;
}

/** The segments that hold any of `seqs`, and where. */
async function* placesOf(
  database: Database,
  namespace: string,
  seqs: readonly number[],
): AsyncGenerator<Placed> {
  const wanted = new Set(seqs);
  let after = 0;
  for (const { segment, lastSeq } of await segmentsToChange(database, namespace)) {
    const isInRange = seqs.some((seq) => seq > after && seq <= lastSeq);
    after = lastSeq;
    if (!isInRange) continue;
    const select = sql`SELECT documents FROM index_segments WHERE segment = ${segment}`;
    const row = await selectOne<{ documents: Uint8Array }>(database, select);
    const documents = unpackDocuments(row?.documents ?? new Uint8Array());
    const slots = slotsWhere(documents, (seq) => wanted.has(seq));
    if (slots.size > 0) yield { segment, documents, slots };
  }
}

function slotsWhere(documents: Int32Array, test: (seq: number) => boolean): Set<number> {
  const slots = new Set<number>();
  for (let slot = 0; slot < documents.length / DOCUMENT_FIELDS; slot++)
    if (test(documents[slot * DOCUMENT_FIELDS + SEQ] ?? REMOVED)) slots.add(slot);
  return slots;
}

/** Runs `change`, which alters the entry `seq` but not its text, and updates the index. */
export async function reindexEntry(
  database: Database,
  seq: number,
  change: () => Promise<unknown>,
): Promise<void> {
  const select = () => selectSources(database, sql`entries WHERE seq = ${seq}`);
  const before = await select();
  await change();
  const after = await select();
  const [old, current] = [before[0], after[0]];
  if (!old || (old.tags === current?.tags && old.files === current.files)) return;

  for await (const { segment, slots } of placesOf(database, old.namespace, [seq])) {
    const [slot] = slots;
    const [had, has] = [(await buildBatch(before, slot)).postings, (await buildBatch(after, slot)).postings];
    await addPostings(
      database,
      segment,
      [...has].filter(([term]) => !had.has(term)),
    );
    const lost = [...had.keys()].filter((term) => !has.has(term));
    if (lost.length > 0)
      await removePostings(database, segment, (posting) => posting >> FREQUENCY_BITS === slot, lost);
  }
}

/** Removes entries, and every term that only they had. */
export async function unindexEntries(
  database: Database,
  namespace: string,
  seqs: readonly number[],
): Promise<void> {
  for await (const { segment, documents, slots } of placesOf(database, namespace, seqs)) {
    for (const slot of slots) documents.fill(REMOVED, slot * DOCUMENT_FIELDS, (slot + 1) * DOCUMENT_FIELDS);
    const removed = slotsWhere(documents, (seq) => seq === REMOVED).size;
    if (removed === documents.length / DOCUMENT_FIELDS) {
      await dropSegment(database, segment);
      continue;
    }
    await updateRows(
      database,
      "index_segments",
      { removed, documents: bytesOf(documents) },
      sql`segment = ${segment}`,
    );
    await removePostings(database, segment, (posting) => slots.has(posting >> FREQUENCY_BITS));
  }
}
