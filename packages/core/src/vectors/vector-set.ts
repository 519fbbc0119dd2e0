/** Signs are compared 32 at a time, so vectors are padded to a multiple of that. */
const WORD_BITS = 32;
const SIGN_OF_EACH_BYTE = 0x80808080;

/** This many of the vectors whose signs agree best with a query's are compared in full. */
const SHORTLIST = 4_096;

/** A vector as one byte for each dimension. That moves a similarity by about a thousandth. */
export function quantize(vector: ArrayLike<number>): Int8Array {
  const values = Array.from(vector);
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const bytes = new Int8Array(Math.ceil(values.length / WORD_BITS) * WORD_BITS);
  bytes.set(values.map((value) => Math.round((127 * value) / largest)));
  return bytes;
}

/** Quantized vectors of one model, in memory. */
export class VectorSet {
  readonly #slots = new Map<number, number>();
  #width = 0;
  #bytes = new Int8Array();
  #signs = new Int32Array();

  get size(): number {
    return this.#slots.size;
  }

  /** Each key's slot, or -1. */
  slotsOf(keys: ArrayLike<number>): Int32Array {
    const slots = new Int32Array(keys.length);
    for (let at = 0; at < keys.length; at++) slots[at] = this.#slots.get(keys[at] ?? 0) ?? -1;
    return slots;
  }

  /** `vectors` holds one for each key, end to end. `room` is how many more to expect. */
  add(keys: readonly number[], vectors: Int8Array, room = 0): void {
    if (keys.length === 0) return;
    const width = this.checkedWidth(vectors.length / keys.length);
    this.#reserve(this.size + keys.length + room);

    const quads = new Int32Array(this.#bytes.buffer);
    for (const [at, key] of keys.entries()) {
      const slot = this.#slots.get(key) ?? this.size;
      this.#slots.set(key, slot);
      this.#bytes.set(vectors.subarray(at * width, (at + 1) * width), slot * width);
      packSigns(quads, this.#signs, (slot * width) / WORD_BITS, width / WORD_BITS);
    }
  }

  /**
   * The cosine similarity of `query` to the vector in each slot; NaN for the slot -1. Multiplying out 100,000
   * vectors takes too long, so beyond a shortlist, and where `needsExact` says no, it is estimated from their signs.
   */
  similarities(query: Int8Array, slots: Int32Array, needsExact: (at: number) => boolean): Float32Array {
    const width = this.checkedWidth(query.length);
    const { distances, cutoff } = this.#signDistances(query, slots);
    const estimates = Float32Array.from({ length: width + 1 }, (_, bits) =>
      Math.cos((Math.PI * bits) / width),
    );
    const queryLength = Math.sqrt(query.reduce((sum, value) => sum + value * value, 0));

    const similarities = new Float32Array(slots.length);
    for (let at = 0; at < slots.length; at++) {
      const [slot, distance] = [slots[at] ?? -1, distances[at] ?? 0];
      if (slot < 0) similarities[at] = NaN;
      else if (distance > cutoff && !needsExact(at)) similarities[at] = estimates[distance] ?? 0;
      else similarities[at] = projection(query, this.#bytes, slot * width) / queryLength || 0;
    }
    return similarities;
  }

  /** In how many signs each vector differs from the query, and the most that the shortlist admits. */
  #signDistances(query: Int8Array, slots: Int32Array): { distances: Uint16Array; cutoff: number } {
    const words = this.#width / WORD_BITS;
    const own = new Int32Array(words);
    packSigns(new Int32Array(query.buffer), own, 0, words);

    const signs = this.#signs;
    const distances = new Uint16Array(slots.length);
    const histogram = new Int32Array(this.#width + 1);
    for (let at = 0; at < slots.length; at++) {
      const start = (slots[at] ?? -1) * words;
      if (start < 0) continue;
      let distance = 0;
      for (let word = 0; word < words; word++)
        distance += countBits((signs[start + word] ?? 0) ^ (own[word] ?? 0));
      distances[at] = distance;
      histogram[distance] = (histogram[distance] ?? 0) + 1;
    }

    let listed = 0;
    const cutoff = histogram.findIndex((count) => (listed += count) >= SHORTLIST);
    return { distances, cutoff: cutoff < 0 ? Infinity : cutoff };
  }

  /** The first vector sets the width, and any other must have it. */
  checkedWidth(width: number): number {
    this.#width ||= width;
    if (width === this.#width && width % WORD_BITS === 0) return width;
    throw new RangeError("The embedder's vectors differ in length. Another model needs another id.");
  }

  #reserve(count: number): void {
    if (count * this.#width <= this.#bytes.length) return;
    const length = Math.ceil(count * 1.1 + 64) * this.#width;
    const [bytes, signs] = [new Int8Array(length), new Int32Array(length / WORD_BITS)];
    bytes.set(this.#bytes);
    signs.set(this.#signs);
    this.#bytes = bytes;
    this.#signs = signs;
  }
}

/** Each word of `signs` takes the signs of 32 bytes, read four at a time. Their order within it is no matter. */
function packSigns(quads: Int32Array, signs: Int32Array, firstWord: number, words: number): void {
  for (let word = firstWord; word < firstWord + words; word++) {
    let bits = 0;
    for (let quad = 0; quad < 8; quad++) bits |= ((quads[word * 8 + quad] ?? 0) & SIGN_OF_EACH_BYTE) >>> quad;
    signs[word] = bits;
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** How far `query` reaches in the direction of the vector at `start`. */
function projection(query: Int8Array, vectors: Int8Array, start: number): number {
  let product = 0;
  let squares = 0;
  for (let at = 0; at < query.length; at++) {
    const value = vectors[start + at] ?? 0;
    product += value * (query[at] ?? 0);
    squares += value * value;
  }
  return product / Math.sqrt(squares);
}
