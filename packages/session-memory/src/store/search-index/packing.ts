/** A posting is 16 bits: an entry's slot in its segment, then how often the term occurs in it. */
export const SEGMENT_SLOTS = 4096;
export const FREQUENCY_BITS = 4;
export const MAX_FREQUENCY = 15;

export function packPosting(slot: number, frequency: number): number {
  return (slot << FREQUENCY_BITS) | Math.min(frequency, MAX_FREQUENCY);
}

/** A document is what ranking knows about an entry: these 32-bit numbers, in this order. */
export const SEQ = 0;
export const SESSION = 1;
export const DAY = 2;
/** The number of words, above `TRAIT_BITS` bits of traits. */
export const SHAPE = 3;
export const DOCUMENT_FIELDS = 4;

export const TRAIT_BITS = 8;
export const IS_FACT = 1;
export const HAS_QUESTION = 2;
export const ENDS_IN_QUESTION = 4;
export const IN_FIRST_PERSON = 8;
export const MENTIONS_TIME = 16;
export const IS_REPLY = 32;
/** A rule ranks as a fact does, so it has `IS_FACT` too. */
export const IS_RULE = 64;

export function bytesOf(numbers: Uint16Array | Int32Array): Uint8Array {
  return new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
}

export function unpackPostings(blob: Uint8Array): Uint16Array {
  const bytes = aligned(blob);
  return new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
}

export function unpackDocuments(blob: Uint8Array): Int32Array {
  const bytes = aligned(blob);
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
}

function aligned(blob: Uint8Array): Uint8Array {
  return blob.byteOffset % 4 === 0 ? blob : new Uint8Array(blob);
}

/** The `SEQ` of a document whose entry has been removed. Its slot stays, so that no other posting need change. */
export const REMOVED = 0;

/** Where the entry `seq` is among `documents`, which are in order of `seq` with none removed; or -1. */
export function slotOf(documents: Int32Array, seq: number): number {
  let low = 0;
  let high = documents.length / DOCUMENT_FIELDS - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    const found = documents[middle * DOCUMENT_FIELDS + SEQ] ?? 0;
    if (found === seq) return middle;
    if (found < seq) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}
