import { STEM_PREFIX } from "@amk/core/search";
import type { Database } from "../store/database.js";
import { buildBatch, type Batch } from "../store/search-index/documents.js";
import * as packing from "../store/search-index/packing.js";
import { selectPostings, type TermRange } from "../store/search-index/postings.js";
import { readSegments, type ReadSegment } from "../store/search-index/reader.js";
import { selectTail } from "../store/search-index/segments.js";
import { thread, type Threads } from "./threads.js";

const { DOCUMENT_FIELDS, TRAIT_BITS, SEQ, SESSION, DAY, SHAPE, IS_REPLY, HAS_QUESTION } = packing;

/** Where one term occurs within one segment, whose first document is `base`. */
export interface Run {
  base: number;
  postings: Uint16Array;
}

export function countPostings(runs: readonly Run[]): number {
  return runs.reduce((count, run) => count + run.postings.length, 0);
}

const NEIGHBOURHOOD = 128;

const TAIL_BATCH = 256;

/** Where a term occurs, or any from `first` to `last`. It knows only those that were looked up. */
export type RunsOf = (first: string, last?: string) => Run[];

const loaded = new WeakMap<object, Map<string, Corpus>>();
const MAX_LOADED = 8;

/** A namespace as the open transaction sees it. Loaded again only after someone has written. */
export function corpusOf(database: Database, namespace: string): Promise<Corpus>;
/** Gives `undefined` rather than read the texts of `maxTail` entries that are not yet indexed. */
export function corpusOf(database: Database, namespace: string, maxTail: number): Promise<Corpus | undefined>;
export async function corpusOf(
  database: Database,
  namespace: string,
  maxTail = Infinity,
): Promise<Corpus | undefined> {
  const { view } = database;
  const corpora = loaded.get(view) ?? new Map<string, Corpus>();
  loaded.set(view, corpora);
  const known = corpora.get(namespace);
  if (known) return known;

  const segments = await readSegments(database, namespace);
  const tail: Batch[] = [];
  for (let after = segments.at(-1)?.lastSeq ?? 0, isFull = true; isFull;) {
    const sources = await selectTail(database, namespace, TAIL_BATCH, after);
    if (tail.length * TAIL_BATCH + sources.length >= maxTail) return undefined;
    tail.push(await buildBatch(sources));
    [after, isFull] = [sources.at(-1)?.seq ?? after, sources.length === TAIL_BATCH];
  }
  const corpus = new Corpus(namespace, segments, tail);
  const [oldest = ""] = corpora.keys();
  if (corpora.set(namespace, corpus).size > MAX_LOADED) corpora.delete(oldest);
  return corpus;
}

/** One namespace's entries, numbered from 0 in the order of writing. */
export class Corpus {
  readonly size: number;

  readonly #documents: Int32Array;
  /** Each with its first document. */
  readonly #segments = new Map<number, Omit<ReadSegment, "documents"> & { base: number }>();
  readonly #tail: (Pick<Batch, "postings"> & { base: number })[] = [];
  #threads: Threads | undefined;
  #seqs: Int32Array | undefined;

  constructor(
    readonly namespace: string,
    segments: readonly ReadSegment[],
    tail: readonly Batch[],
  ) {
    const length = [...segments, ...tail].reduce((sum, { documents }) => sum + documents.length, 0);
    this.#documents = new Int32Array(length);
    this.size = 0;
    for (const { documents, ...part } of [...segments, ...tail]) {
      if ("segment" in part) this.#segments.set(part.segment, { ...part, base: this.size });
      else this.#tail.push({ ...part, base: this.size });
      this.#documents.set(documents, this.size * DOCUMENT_FIELDS);
      this.size += documents.length / DOCUMENT_FIELDS;
    }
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

  /** Whether any text is in a language other than English. */
  get hasStems(): boolean {
    return (
      [...this.#segments.values()].some(({ hasStems }) => hasStems) ||
      this.#tail.some(({ postings }) => [...postings.keys()].some((term) => term.startsWith(STEM_PREFIX)))
    );
  }

  /** Reads where all of `wanted` occur at once, since on a server each reading is a round trip. */
  async lookUp(database: Database, wanted: readonly (string | TermRange)[]): Promise<RunsOf> {
    const keyOf = (first: string, last: string) => `${first}\n${last}`;
    const ranges = new Map<string, TermRange>();
    for (const each of wanted) {
      const range: TermRange = typeof each === "string" ? [each, each] : each;
      ranges.set(keyOf(...range), range);
    }

    const keys = [...ranges.keys()];
    const indexed = new Map(keys.map((key): [string, Run[]] => [key, []]));
    if (this.#segments.size > 0 && ranges.size > 0) {
      const found = await selectPostings(database, [...this.#segments.keys()], [...ranges.values()]);
      for (const [[range, number], postings] of found) {
        const segment = this.#segments.get(number);
        if (segment)
          indexed.get(keys[range] ?? "")?.push({ base: segment.base, postings: segment.renumber(postings) });
      }
    }
    return (first, last = first) => {
      const runs = indexed.get(keyOf(first, last));
      if (!runs) throw new Error("A term was not looked up.");
      return [...runs, ...this.#runsInTail(first, last)];
    };
  }

  #runsInTail(first: string, last: string): Run[] {
    const runs: Run[] = [];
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
}
