import { AmkError } from "../errors.js";
import { clip } from "./clip.js";

/** Part of a list, with the size of the whole. */
export interface Page<Item> {
  items: Item[];
  total: number;
}

export interface PageRequest {
  /** Defaults to every item. */
  limit?: number;
  offset?: number;
}

export function page<Item>(
  all: readonly Item[],
  { limit = Infinity, offset = 0 }: PageRequest = {},
): Page<Item> {
  for (const [name, count] of Object.entries({ limit, offset })) {
    if (count >= 0 && (Number.isInteger(count) || count === Infinity)) continue;
    throw new AmkError("invalid_input", `"${name}" must be a whole number of at least 0, not ${count}.`, {
      kind: "usage",
      hint: "Correct that argument.",
    });
  }
  return { items: all.slice(offset, offset + limit), total: all.length };
}

export interface RenderPageOptions {
  /** Where this page starts in the whole list. */
  offset?: number;
  /** How to ask for less, such as `narrow with --kind`. */
  narrow?: string;
  maxBytes?: number;
}

/** Hosts start to spill or cut a tool's result at about 16 KB, and an answer may hold several lists. */
const MAX_BYTES = 8_000;

/** One row for each item that fits, then what remains and how to reach it. */
export function renderPage<Item>(
  { items, total }: Page<Item>,
  row: (item: Item) => string,
  { offset = 0, narrow, maxBytes = MAX_BYTES }: RenderPageOptions = {},
): string[] {
  const rows: string[] = [];
  let bytes = 0;
  for (const item of items) {
    const text = row(item);
    bytes += Buffer.byteLength(text) + 1;
    if (bytes > maxBytes) {
      // The first row always shows, or continuing would get nowhere. No UTF-16 unit exceeds three bytes.
      if (rows.length === 0) rows.push(clip(text, Math.floor(maxBytes / 3)));
      break;
    }
    rows.push(text);
  }

  const next = offset + rows.length;
  if (next < total) {
    const ways = [`continue with --offset ${next}`, narrow].filter(Boolean).join(", or ");
    rows.push(`… ${total - next} more of ${total}: ${ways}`);
  } else if (rows.length === 0 && total > 0) {
    rows.push(`… nothing at --offset ${offset}: the list has ${counted(total, "row")}`);
  }
  return rows;
}

/** `1 file`, `12,000 files`. Groups digits itself, since starting `Intl` takes longer than most commands. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  const digits = String(count).replace(/\B(?=(\d{3})+$)/g, ",");
  return `${digits} ${count === 1 ? singular : plural}`;
}
