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

/** For each ASCII code: its lower-case form if it is a letter or a digit, and otherwise 0. */
const FOLDED = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});

const mix = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);

/** Besides each word, the filter has each part of `author__name`, and the whole of `feed-id`. */
export function wordFilter(text: string): Uint8Array {
  const hashes = new Set<number>();
  let part = SEED;
  let word = SEED;
  let compound = SEED;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const folded = code < 128 ? (FOLDED[code] ?? 0) : 0;
    if (folded !== 0) {
      part = mix(part, folded);
      word = mix(word, folded);
      compound = mix(compound, folded);
    } else if (compound !== SEED && (code !== UNDERSCORE || text.charCodeAt(at + 1) === UNDERSCORE)) {
      // Small integers cost no allocation.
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

  const filter = new Uint8Array(Math.ceil((hashes.size * BITS_PER_WORD) / BITS_PER_BYTE) + 1);
  for (const hash of hashes) {
    for (let number = 0; number < PROBES; number++) {
      const bit = probe(hash, number) % (filter.length * BITS_PER_BYTE);
      const at = Math.floor(bit / BITS_PER_BYTE);
      filter[at] = (filter[at] ?? 0) | (1 << (bit % BITS_PER_BYTE));
    }
  }
  return filter;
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

function probe(hash: number, number: number): number {
  const spread = Math.imul(hash + number * 0x3c6ef372, 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 15), 0xc2b2ae35) >>> 2;
}
