import type { Database } from "@amk/core/sqlite";
import { buildBatch, selectSources, type Batch } from "../store/search-index/documents.js";
import * as packing from "../store/search-index/packing.js";
import { indexedThrough } from "../store/search-index/tables.js";
import { thread, type Threads } from "./threads.js";

const { DOCUMENT_FIELDS, SEGMENT_SLOTS, TRAIT_BITS, SEQ, SESSION, DAY, SHAPE, IS_REPLY, HAS_QUESTION } =
  packing;

/** Where one term occurs within one segment, whose first document is `base`. */
export interface Run {
  base: number;
  postings: Uint16Array;
}

export function countPostings(runs: readonly Run[]): number {
  return runs.reduce((count, run) => count + run.postings.length, 0);
}

const NEIGHBOURHOOD = 128;

const loaded = new WeakMap<Database, { version: string; corpus: Corpus }>();

/** A namespace as the open read transaction sees it. Loaded again only after someone has written. */
export function corpusOf(database: Database, namespace: string): Corpus {
  const state = database.query("SELECT data_version, total_changes() FROM pragma_data_version").get();
  const version = JSON.stringify([namespace, state]);
  const last = loaded.get(database);
  if (last?.version === version) return last.corpus;

  const corpus = new Corpus(database, namespace);
  loaded.set(database, { version, corpus });
  return corpus;
}

/** One namespace's entries, numbered from 0 in the order of writing. */
export class Corpus {
  readonly size: number;

  readonly #database: Database;
  readonly #documents: Int32Array;
  /** Each segment's first document. */
  readonly #bases = new Map<number, number>();
  readonly #segmentList: string;
  readonly #tail: (Batch & { base: number })[] = [];
  #threads: Threads | undefined;
  #seqs: Int32Array | undefined;

  constructor(database: Database, namespace: string) {
    this.#database = database;
    this.#documents = this.#load(namespace);
    this.#segmentList = JSON.stringify([...this.#bases.keys()]);
    this.size = this.#documents.length / DOCUMENT_FIELDS;
  }

  /** Takes a pass over every document, which a hook cannot spare: it uses `neighbour`. */
  get threads(): Threads {
    return (this.#threads ??= thread(this.#documents));
  }

  /** Each document's `seq`. */
  get seqs(): Int32Array {
    return (this.#seqs ??= new Int32Array(this.size).map((_, document) => this.seq(document)));
  }

  /** The turn just before (-1) or after (1) a document in its conversation, if it was written near it; or -1. */
  neighbour(document: number, step: -1 | 1): number {
    const session = this.session(document);
    for (let distance = 1; session !== 0 && distance <= NEIGHBOURHOOD; distance++) {
      const other = document + step * distance;
      if (other < 0 || other >= this.size) break;
      if (this.session(other) === session) return other;
    }
    return -1;
  }

  /** Zero for a fact. */
  session(document: number): number {
    return this.#documents[document * DOCUMENT_FIELDS + SESSION] ?? 0;
  }

  seq(document: number): number {
    return this.#documents[document * DOCUMENT_FIELDS + SEQ] ?? 0;
  }

  day(document: number): number {
    return this.#documents[document * DOCUMENT_FIELDS + DAY] ?? 0;
  }

  length(document: number): number {
    return (this.#documents[document * DOCUMENT_FIELDS + SHAPE] ?? 0) >> TRAIT_BITS;
  }

  /** The bits that `packing.ts` names, such as `IS_FACT`. */
  traits(document: number): number {
    return this.#documents[document * DOCUMENT_FIELDS + SHAPE] ?? 0;
  }

  /** Whether a document answers the turn before it: an agent's reply to a prompt, or anyone's to a question. */
  answers(document: number): boolean {
    const previous = this.threads.previous[document] ?? -1;
    if (previous < 0) return false;
    const before = this.traits(previous);
    return (before & HAS_QUESTION) !== 0 || (this.traits(document) & ~before & IS_REPLY) !== 0;
  }

  /** The document of the entry `seq`, or -1. */
  find(seq: number): number {
    return packing.slotOf(this.#documents, seq);
  }

  /** Where any term from `first` to `last` occurs. */
  runs(first: string, last = first): Run[] {
    const runs = this.#bases.size > 0 ? this.#indexedRuns(first, last) : [];
    for (const { base, postings } of this.#tail) {
      const terms =
        first === last ? [first] : [...postings.keys()].filter((term) => term >= first && term <= last);
      for (const term of terms) {
        const list = postings.get(term);
        if (list) runs.push({ base, postings: Uint16Array.from(list) });
      }
    }
    return runs;
  }

  hasTermStartingWith(prefix: string): boolean {
    if (this.#tail.some(({ postings }) => [...postings.keys()].some((term) => term.startsWith(prefix))))
      return true;
    const select =
      "SELECT 1 FROM json_each(?) CROSS JOIN index_postings WHERE segment = value AND term BETWEEN ? AND ? LIMIT 1";
    return (
      this.#bases.size > 0 &&
      this.#database.query(select).get(this.#segmentList, prefix, `${prefix}\uffff`) !== undefined
    );
  }

  #indexedRuns(first: string, last: string): Run[] {
    // As one row, since each row and blob that crosses from SQLite costs more than finding it did.
    const found = this.#database
      .query<{ parts: string; postings: Uint8Array | null }>(
        `SELECT json_group_array(json_array(segment, length(postings) / 2)) AS parts,
           CAST(group_concat(postings, '') AS BLOB) AS postings
         FROM json_each(?) CROSS JOIN index_postings WHERE segment = value AND term BETWEEN ? AND ?`,
      )
      .get(this.#segmentList, first, last);
    if (!found?.postings) return [];

    const postings = packing.unpackPostings(found.postings);
    const parts: [segment: number, count: number][] = JSON.parse(found.parts);
    let end = 0;
    return parts.map(([segment, count]) => ({
      base: this.#bases.get(segment) ?? 0,
      postings: postings.subarray(end, (end += count)),
    }));
  }

  #load(namespace: string): Int32Array {
    const parts: Int32Array[] = [];
    let base = 0;
    const add = (documents: Int32Array) => {
      parts.push(documents);
      base += documents.length / DOCUMENT_FIELDS;
    };

    const through = indexedThrough(this.#database);
    if (through !== undefined) {
      const segments = this.#database.query<{ segment: number; documents: Uint8Array }>(
        "SELECT segment, documents FROM index_segments WHERE namespace = ? ORDER BY segment",
      );
      for (const { segment, documents } of segments.all(namespace)) {
        this.#bases.set(segment, base);
        add(packing.unpackDocuments(documents));
      }
    }
    const tail = selectSources(
      this.#database,
      "seq > ? AND +namespace = ? ORDER BY seq",
      through ?? 0,
      namespace,
    );
    while (tail.length > 0) {
      const batch = buildBatch(tail.splice(0, SEGMENT_SLOTS));
      this.#tail.push({ ...batch, base });
      add(batch.documents);
    }

    const all = new Int32Array(base * DOCUMENT_FIELDS);
    let offset = 0;
    for (const part of parts) {
      all.set(part, offset);
      offset += part.length;
    }
    return all;
  }
}
