// Rows of integers as bytes. Each value is stored as its difference from the row before, seven bits to a byte, so
// a row of positions that are near the previous ones takes about one byte for each column.

const MAX_BYTES_PER_VALUE = 5;
let scratch = new Uint8Array(4096);

/** `values` holds rows of `width` integers from 0 to 2^31 - 1, laid end to end. */
export function encodeRows(values: readonly number[], width: number): Uint8Array {
  const room = values.length * MAX_BYTES_PER_VALUE;
  if (scratch.length < room) scratch = new Uint8Array(room);
  let size = 0;
  for (let at = 0; at < values.length; at++) {
    const difference = (values[at] ?? 0) - (at < width ? 0 : (values[at - width] ?? 0));
    // The sign moves to the lowest bit, so that small negative numbers stay short.
    let rest = ((difference << 1) ^ (difference >> 31)) >>> 0;
    for (; rest >= 0x80; rest >>>= 7) scratch[size++] = (rest & 0x7f) | 0x80;
    scratch[size++] = rest;
  }
  return scratch.slice(0, size);
}

export function decodeRows(bytes: Uint8Array, width: number, start = 0, end = bytes.length): number[] {
  const values: number[] = [];
  let value = 0;
  let shift = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] ?? 0;
    value |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte >= 0x80) continue;
    const before = values.length < width ? 0 : (values[values.length - width] ?? 0);
    values.push(before + ((value >>> 1) ^ -(value & 1)));
    value = shift = 0;
  }
  return values;
}
