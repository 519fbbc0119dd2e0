import { diffArrays } from "diff";

/** Lines that stand in the place of others. Either list may be empty. */
export interface Hunk {
  line: number;
  added: string[];
  oldLine: number;
  removed: string[];
}

/** The search takes time by the square of this. */
const MAX_EDITS = 1_000;

export function linesOf(text: string | undefined): string[] {
  return text ? text.replace(/\n$/, "").split("\n") : [];
}

export function hunksBetween(before: readonly string[], after: readonly string[]): Hunk[] {
  const hunks: Hunk[] = [];
  let [oldAt, at] = [0, 0];
  const end: Pair = [before.length, after.length];
  for (const [oldKept, kept] of [...keptLines(before, after), end]) {
    if (oldKept > oldAt || kept > at) {
      const [added, removed] = [after.slice(at, kept), before.slice(oldAt, oldKept)];
      hunks.push({ line: at + 1, added, oldLine: oldAt + 1, removed });
    }
    [oldAt, at] = [oldKept + 1, kept + 1];
  }
  return hunks;
}

/** A line's index in the old text and in the new. */
type Pair = [number, number];

function keptLines(before: readonly string[], after: readonly string[]): Pair[] {
  // A line that only one side has cannot be kept, and most edits are of such lines.
  const shared = (lines: readonly string[], others: ReadonlySet<string>) =>
    lines.flatMap((text, index) => (others.has(text) ? { text, index } : []));
  const [old, now] = [shared(before, new Set(after)), shared(after, new Set(before))];
  const textsOf = (lines: typeof old) => lines.map(({ text }) => text);

  const pairs: Pair[] = [];
  let [oldAt, at] = [0, 0];
  // A file that was shuffled past the limit reads as rewritten.
  const parts = diffArrays(textsOf(old), textsOf(now), { maxEditLength: MAX_EDITS }) ?? [];
  for (const { added, removed, count } of parts) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.push([old[oldAt + step]?.index ?? 0, now[at + step]?.index ?? 0]);
    if (!added) oldAt += count;
    if (!removed) at += count;
  }
  return pairs;
}
