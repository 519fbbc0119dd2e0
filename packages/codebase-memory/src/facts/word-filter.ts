// A Bloom filter of one file's words. It tells a search which files it need not open, and the text cannot be read
// back from it. Case and underscores are ignored, so `feedId`, `FEED_ID` and `feed-id` are one word.

/** The eighth bit stays clear, so that SQLite can read each byte as a character. */
export const BITS_PER_BYTE = 7;
/** With these two, about one file in 150 is opened for a word that it lacks. */
const BITS_PER_WORD = 12;
const PROBES = 4;

const SEED = 0x811c9dc5 | 0;
const HYPHEN = 0x2d;
const UNDERSCORE = 0x5f;

/** For each byte: its lower-case form if it is a letter or a digit, and otherwise 0. */
const FOLDED = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});

const mix = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);

const isDigit = (code = 0) => code >= 0x30 && code <= 0x39;

/** Besides each word, the filter has each part of `author__name`, the whole of `feed-id`, and the name in `%20next`. */
export function wordFilter(text: string): Uint8Array {
  const hashes = hashesOfWords(text);
  const filter = new Uint8Array(roundedUp(Math.ceil((hashes.length * BITS_PER_WORD) / BITS_PER_BYTE) + 1));
  for (const hash of hashes) {
    for (let number = 0; number < PROBES; number++) {
      const bit = probe(hash, number) % (filter.length * BITS_PER_BYTE);
      const at = Math.floor(bit / BITS_PER_BYTE);
      filter[at] = (filter[at] ?? 0) | (1 << (bit % BITS_PER_BYTE));
    }
  }
  return filter;
}

/** A set of 30-bit hashes that is used again for each file. A `Set` would take half of a filter's time. */
class HashSet {
  #table = new Int32Array(0);
  #mask = 0;
  members: number[] = [];

  clear(): void {
    this.members = [];
    this.#resize(1024);
  }

  add(hash: number): void {
    if (!this.#insert(hash)) return;
    if (this.members.push(hash) * 2 <= this.#mask) return;
    this.#resize((this.#mask + 1) * 4);
    for (const member of this.members) this.#insert(member);
  }

  #insert(hash: number): boolean {
    // The low bit tells a member from an empty place.
    const entry = (hash << 1) | 1;
    let at = hash & this.#mask;
    for (; this.#table[at] !== 0; at = (at + 1) & this.#mask) if (this.#table[at] === entry) return false;
    this.#table[at] = entry;
    return true;
  }

  #resize(size: number): void {
    if (this.#table.length < size) this.#table = new Int32Array(size);
    else this.#table.fill(0, 0, size);
    this.#mask = size - 1;
  }
}

const seen = new HashSet();

function hashesOfWords(text: string): readonly number[] {
  seen.clear();
  // With a last character that is in no word, the loop needs no case for the end.
  addWords(Buffer.from(`${text} `), seen);
  return seen.members;
}

/** No byte of a character beyond ASCII is a letter, so UTF-8 has the same words as the text. */
function addWords(bytes: Uint8Array, hashes: HashSet): void {
  let part = SEED;
  let word = SEED;
  let compound = SEED;
  for (let at = 0; at < bytes.length; at++) {
    const code = bytes[at] ?? 0;
    const folded = FOLDED[code] ?? 0;
    if (folded !== 0) {
      if (word === SEED && isDigit(code)) addNameAfterDigits(bytes, at, hashes);
      part = mix(part, folded);
      word = mix(word, folded);
      compound = mix(compound, folded);
    } else if (compound !== SEED && (code !== UNDERSCORE || bytes[at + 1] === UNDERSCORE)) {
      hashes.add(part >> 2);
      if (code !== UNDERSCORE) {
        if (word !== part) hashes.add(word >> 2);
        if (compound !== word) hashes.add(compound >> 2);
        word = SEED;
        if (code !== HYPHEN) compound = SEED;
      }
      part = SEED;
    }
  }
}

/** No name starts with a digit, so a search for names takes the rest of such a word for one. */
function addNameAfterDigits(bytes: Uint8Array, start: number, hashes: HashSet): void {
  let at = start;
  while (isDigit(bytes[at])) at++;
  let name = SEED;
  for (; ; at++) {
    const folded = FOLDED[bytes[at] ?? 0] ?? 0;
    if (folded !== 0) name = mix(name, folded);
    else if (bytes[at] !== UNDERSCORE) break;
  }
  if (name !== SEED) hashes.add(name >> 2);
}

const MAX_WORDS = 4;

/** The bits that a filter has, each modulo its size, if its file has this text between word boundaries. */
export function probesOf(text: string): number[] {
  const words = (text.match(/\w+/g) ?? []).map((word) => word.replaceAll("_", "").toLowerCase());
  const longest = words.filter(Boolean).sort((a, b) => b.length - a.length);
  return longest.slice(0, MAX_WORDS).flatMap((word) => {
    const hash = Buffer.from(word).reduce(mix, SEED) >> 2;
    return Array.from({ length: PROBES }, (_, number) => probe(hash, number));
  });
}

/** Sizes keep only their four highest bits, so that many filters share each and `FilterList` has few groups. */
function roundedUp(size: number): number {
  const step = 1 << Math.max(0, 28 - Math.clz32(size));
  return Math.ceil(size / step) * step;
}

interface FilterGroup {
  size: number;
  /** Where each of its filters was in the list. */
  positions: number[];
  /** The first byte of each filter, then the second of each, and so on. */
  bytes: Uint8Array;
}

/** Many filters. A probe has the same place in all filters of one size, so their bytes at that place lie together. */
export class FilterList {
  readonly #groups: FilterGroup[] = [];

  constructor(filters: readonly Uint8Array[]) {
    const bySize = new Map<number, number[]>();
    for (const [position, { length }] of filters.entries())
      if (!bySize.get(length)?.push(position)) bySize.set(length, [position]);
    for (const [size, positions] of bySize) {
      const bytes = new Uint8Array(size * positions.length);
      for (const [column, position] of positions.entries())
        spread(filters[position] ?? bytes, bytes, column, positions.length);
      this.#groups.push({ size, positions, bytes });
    }
  }

  /** The positions of the filters that have all the bits of some list. */
  matching(alternatives: readonly (readonly number[])[]): number[] {
    const found = new Set<number>();
    for (const probes of alternatives) for (const group of this.#groups) addMatching(group, probes, found);
    return [...found];
  }
}

function spread(filter: Uint8Array, bytes: Uint8Array, column: number, width: number): void {
  for (let at = 0; at < filter.length; at++) bytes[at * width + column] = filter[at] ?? 0;
}

function addMatching(
  { size, positions, bytes }: FilterGroup,
  probes: readonly number[],
  found: Set<number>,
): void {
  const width = positions.length;
  const bits = probes.map((each) => each % (size * BITS_PER_BYTE));
  const rows = bits.map((bit) => Math.floor(bit / BITS_PER_BYTE) * width);
  const masks = bits.map((bit) => 1 << (bit % BITS_PER_BYTE));
  for (let column = 0; column < width; column++) {
    let at = 0;
    while (at < rows.length && (bytes[(rows[at] ?? 0) + column] ?? 0) & (masks[at] ?? 0)) at++;
    if (at === rows.length) found.add(positions[column] ?? 0);
  }
}

function probe(hash: number, number: number): number {
  const spread = Math.imul(hash + number * 0x3c6ef372, 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 15), 0xc2b2ae35) >>> 2;
}
