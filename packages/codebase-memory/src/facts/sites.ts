// A site is an occurrence before it is resolved: it holds an expression where an occurrence holds a symbol.
import { decodeRows, encodeRows } from "./integer-rows.js";
import type { ExpressionId } from "./model.js";
import { OCCURRENCE_ROLES, type OccurrenceRole } from "./occurrences.js";

export interface LineAndColumn {
  line: number;
  /** From 1, in UTF-16 code units. */
  column: number;
}

export interface Site extends LineAndColumn {
  role: OccurrenceRole;
  target: ExpressionId;
  /** The slot of the symbol around it. */
  enclosing: number;
}

const WIDTH = 5;

/** Sites are kept apart from a file's other facts, because resolving another file never reads them. */
export function encodeSites(sites: readonly Site[]): Uint8Array {
  const values: number[] = [];
  for (const { role, target, enclosing, line, column } of sites)
    values.push(OCCURRENCE_ROLES.indexOf(role), target, enclosing, line, column);
  return encodeRows(values, WIDTH);
}

export function decodeSites(bytes: Uint8Array): Site[] {
  const values = decodeRows(bytes, WIDTH);
  const sites: Site[] = [];
  for (let at = 0; at < values.length; at += WIDTH) {
    sites.push({
      role: OCCURRENCE_ROLES[values[at] ?? 0] ?? "read",
      target: values[at + 1] ?? 0,
      enclosing: values[at + 2] ?? 0,
      line: values[at + 3] ?? 0,
      column: values[at + 4] ?? 0,
    });
  }
  return sites;
}

/** The places of local names show which matches of a text search cannot be uses of a symbol. */
export function encodeLocals(places: readonly LineAndColumn[]): Uint8Array {
  const values: number[] = [];
  for (const { line, column } of places) values.push(line, column);
  return encodeRows(values, 2);
}

export function decodeLocals(bytes: Uint8Array): LineAndColumn[] {
  const values = decodeRows(bytes, 2);
  const places: LineAndColumn[] = [];
  for (let at = 0; at < values.length; at += 2)
    places.push({ line: values[at] ?? 0, column: values[at + 1] ?? 0 });
  return places;
}
