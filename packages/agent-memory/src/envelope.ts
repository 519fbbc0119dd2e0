// How an adapter's value lies in an entry's metadata.
import { createHash } from "node:crypto";
import type { Entry } from "@amk/session-memory";
import { decode, encode } from "./codec.js";

/** A name under which values are found together, such as `["thread", id]`. */
export type Group = readonly string[];

/** A `limit` that leaves nothing out. */
export const ALL = Number.MAX_SAFE_INTEGER;

/** Marks an entry that is a program's and not a speaker's. `context` leaves such entries out. */
export const TOOL = "tool";

/** A framework's ids may be long, or look like secrets. Cut or redacted, two of them would be one. */
export const digestOf = (parts: Group): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);

/** The metadata filter for the values of `adapter` that are in all of `groups`. */
export const selecting = (adapter: string, groups: readonly Group[] = []) => ({
  adapter,
  ...(groups.length > 0 && { groups: Object.fromEntries(groups.map((group) => [digestOf(group), true])) }),
});

/** The value is in an array, since the store indexes an array once, and an object field by field. */
export const wrap = (adapter: string, groups: readonly Group[], value: unknown) => ({
  ...selecting(adapter, groups),
  data: [encode(value)],
});

export function unwrap<Value>({ metadata }: Entry): Value {
  const data = metadata?.data;
  return decode(Array.isArray(data) ? data[0] : null);
}
