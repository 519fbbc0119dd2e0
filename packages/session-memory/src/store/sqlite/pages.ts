// `secure_delete` zeroes a row when it is deleted. But when SQLite repacks a page, it leaves old copies of that page's
// rows in its unused middle, and about one row in 2,000 still has such a copy when it is deleted. No statement short
// of VACUUM clears them. The layouts here are those of https://www.sqlite.org/fileformat2.html.

/** By a page's first byte: interior pages of indexes and tables, then their leaves. */
const HEADER_LENGTHS = new Map([
  [2, 12],
  [5, 12],
  [10, 8],
  [13, 8],
]);
const CELL_COUNT_OFFSET = 3;
const CONTENT_START_OFFSET = 5;

/** Any other page starts with a page's number, whose first byte is 0 or 1 in a file with no more pages than this. */
export const MAX_PAGES = 2 ** 25 - 1;

/** A page's unused middle, if text may be left there. */
export function tracesIn(page: Buffer): { start: number; end: number } | undefined {
  const headerLength = HEADER_LENGTHS.get(page[0] ?? 0);
  if (headerLength === undefined) return undefined;
  const start = headerLength + 2 * page.readUInt16BE(CELL_COUNT_OFFSET);
  const end = Math.min(page.readUInt16BE(CONTENT_START_OFFSET), page.length);
  // Old offsets of cells are left there all the time. They say nothing, and the first byte of each is no character.
  for (let at = start; at < end; at += 2) if ((page[at] ?? 0) >= 0x20) return { start, end };
  return undefined;
}

export const LOG_HEADER_LENGTH = 32;
export const FRAME_HEADER_LENGTH = 24;

/** The salt changes whenever the log starts anew. */
export function readLogHeader(header: Buffer): { pageSize: number; salt: bigint } {
  return { pageSize: header.readUInt32BE(8), salt: header.readBigUInt64BE(16) };
}

export function readFrame(frame: Buffer): {
  number: number;
  endsCommit: boolean;
  salt: bigint;
  page: Buffer;
} {
  return {
    number: frame.readUInt32BE(0),
    endsCommit: frame.readUInt32BE(4) !== 0,
    salt: frame.readBigUInt64BE(8),
    page: frame.subarray(FRAME_HEADER_LENGTH),
  };
}
