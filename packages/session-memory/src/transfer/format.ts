import type { Stored } from "../store/rows.js";

/** The first line of an export. Each further line is an entry or a shell command. */
export const EXPORT_HEADER = { format: "amk-session-export", version: 2 } as const;

/** An entry that was cut carries its digest, which its text no longer gives. */
export function exportRecord({ entry, anchors, digest }: Stored) {
  return { ...entry, anchors, ...(entry.truncated && { digest }) };
}

/** JSON allows these raw, but a terminal or an editor may not keep them. */
const UNPRINTABLE = /[\u2028-\u202e\u2066-\u2069]/g;

export function exportLine(record: unknown): string {
  return JSON.stringify(record).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16)}`,
  );
}
