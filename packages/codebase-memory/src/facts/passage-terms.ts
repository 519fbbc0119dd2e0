// The search terms of one file, by passage. A term is kept as a hash, with a count and no position, so the text cannot
// be read back.
import { compoundTerms, STEM_PREFIX, tokenize } from "@amk/core/search";

/** A part of a file that is ranked by itself: some lines of one symbol, or of one section of a document. */
export interface Passage {
  /** The slot of its symbol: 0 at the top level of a file, and in a document. */
  slot: number;
  line: number;
  /** They follow one another, from `line`. */
  lines: string[];
  /** The terms of its symbol's name or its heading, and of the names or headings around it. */
  name: readonly string[];
  owner: readonly string[];
  documentation: readonly string[];
  /** What its kind of symbol is worth as an answer, from 0 to 1. */
  weight: number;
}

// A file is a list of 32-bit integers: its numbers of passages and of terms, a row for each passage, the sorted hashes,
// the end of each hash's postings, and the postings.
const HEADER = 2;
const ROW = 5;

// A posting is a passage's position, and then the term's counts in that passage.
const POSITION_SHIFT = 11;
const IN_NAME = 1 << 10;
const IN_OWNER = 1 << 9;
const DOCUMENTATION_SHIFT = 6;
const MAX_IN_DOCUMENTATION = 7;
const MAX_IN_BODY = 63;
const MAX_PASSAGES = 2 ** 20;
const BYTE = 255;

export const positionOf = (posting: number) => posting >>> POSITION_SHIFT;
export const inName = (posting: number) => (posting & IN_NAME ? 1 : 0);
export const inOwner = (posting: number) => (posting & IN_OWNER ? 1 : 0);
export const inDocumentation = (posting: number) => (posting >>> DOCUMENTATION_SHIFT) & MAX_IN_DOCUMENTATION;
export const inBody = (posting: number) => posting & MAX_IN_BODY;

export function hashTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  // Small integers cost no allocation.
  return hash >> 1;
}

/** A name of several words as one term, kept apart from a plain word that is spelt the same. */
export function wholeNameTerms(text: string): string[] {
  return compoundTerms(text).map((term) => `=${term}`);
}

/** Whether a term is one word, and not a whole name. */
export const isWord = (term: string) => !term.startsWith("=");

/** A word of any script, with what joins the parts of `don't`, `C++` and `3.12`. */
const WORD = /[\w\u0080-\uffff]+(?:'[a-z]{1,2}\b|\+\+|#|(?<=\d)(?:\.\d+)+)?/g;
const MAX_CACHED_WORDS = 100_000;
/** Anything longer is data. */
const MAX_WORD_LENGTH = 200;
const hashesByWord = new Map<string, number[]>();

/** The hashes of a text's terms, with repeats. Code repeats its words, so each is taken apart only once. */
export function forEachHash(text: string, visit: (hash: number) => void): void {
  for (const word of text.match(WORD) ?? []) {
    let hashes = hashesByWord.get(word);
    if (!hashes) {
      const isData = word.length > MAX_WORD_LENGTH && /^\w+$/.test(word);
      hashes = isData ? [] : [...tokenize(word), ...wholeNameTerms(word)].map(hashTerm);
      if (hashesByWord.size >= MAX_CACHED_WORDS) hashesByWord.clear();
      if (word.length <= MAX_WORD_LENGTH) hashesByWord.set(word, hashes);
    }
    for (const hash of hashes) visit(hash);
  }
}

export function encodePassages(passages: readonly Passage[]): Uint8Array {
  const postings = new Map<number, number[]>();
  const rows: number[] = [];
  let postingCount = 0;
  for (const [position, passage] of passages.slice(0, MAX_PASSAGES).entries()) {
    const add = (hash: number, unit: number, most: number) => {
      let list = postings.get(hash);
      if (!list) postings.set(hash, (list = []));
      const last = list[list.length - 1];
      if (last === undefined || positionOf(last) !== position) {
        list.push((position << POSITION_SHIFT) | unit);
        postingCount++;
      } else if ((last & (unit * most)) !== unit * most) list[list.length - 1] = last + unit;
    };
    const { slot, line, lines, name, owner, documentation, weight } = passage;
    let length = 0;
    forEachHash(lines.join("\n"), (hash) => {
      add(hash, 1, MAX_IN_BODY);
      length++;
    });
    for (const term of name) add(hashTerm(term), IN_NAME, 1);
    for (const term of owner) add(hashTerm(term), IN_OWNER, 1);
    for (const term of documentation) add(hashTerm(term), 1 << DOCUMENTATION_SHIFT, MAX_IN_DOCUMENTATION);
    const nameLength = name.filter(isWord).length;
    const documentationLength = documentation.filter((term) => !term.startsWith(STEM_PREFIX)).length;
    const bytes = [Math.round(weight * BYTE), documentationLength, nameLength];
    rows.push(
      slot,
      line,
      length,
      bytes.reduce((packed, each) => (packed << 8) | Math.min(each, BYTE), 0),
      lines.length,
    );
  }

  const hashes = Int32Array.from(postings.keys()).sort();
  const hashesAt = HEADER + rows.length;
  let end = hashesAt + 2 * hashes.length;
  const values = new Int32Array(end + postingCount);
  values.set([rows.length / ROW, hashes.length]);
  values.set(rows, HEADER);
  values.set(hashes, hashesAt);
  for (let at = 0; at < hashes.length; at++) {
    for (const posting of postings.get(hashes[at] ?? 0) ?? []) values[end++] = posting;
    values[hashesAt + hashes.length + at] = end;
  }
  return new Uint8Array(values.buffer);
}

const NONE = new Int32Array();

/** Reads what `encodePassages` wrote, in place. A passage is given by its position in the file. */
export class FileTerms {
  readonly passages: number;
  readonly #values: Int32Array;
  readonly #terms: number;

  constructor(bytes: Uint8Array) {
    const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
    this.#values = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
    this.passages = this.#values[0] ?? 0;
    this.#terms = this.#values[1] ?? 0;
  }

  /** Whether its length is the one that it records. */
  get isWhole(): boolean {
    const postingsAt = HEADER + ROW * this.passages + 2 * this.#terms;
    return this.#values.length === (this.#terms === 0 ? postingsAt : this.#values[postingsAt - 1]);
  }

  postingsOf(hash: number): Int32Array {
    const values = this.#values;
    const terms = this.#terms;
    const first = HEADER + ROW * this.passages;
    let low = first;
    let high = first + terms;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((values[middle] ?? 0) < hash) low = middle + 1;
      else high = middle;
    }
    if (low === first + terms || values[low] !== hash) return NONE;
    return values.subarray(low === first ? first + 2 * terms : values[low + terms - 1], values[low + terms]);
  }

  slot(position: number): number {
    return this.#cell(position, 0);
  }

  line(position: number): number {
    return this.#cell(position, 1);
  }

  lineCount(position: number): number {
    return this.#cell(position, 4);
  }

  bodyLength(position: number): number {
    return this.#cell(position, 2);
  }

  nameLength(position: number): number {
    return this.#cell(position, 3) & BYTE;
  }

  documentationLength(position: number): number {
    return (this.#cell(position, 3) >>> 8) & BYTE;
  }

  weight(position: number): number {
    return (this.#cell(position, 3) >>> 16) / BYTE;
  }

  #cell(position: number, column: number): number {
    return this.#values[HEADER + ROW * position + column] ?? 0;
  }
}
