// The stamps of many files, as one flat list of numbers, which is quick to store and to compare.
import type { Stats } from "node:fs";

/** The parts of a file's or a folder's status that change with its contents. */
type Stamp = Pick<Stats, "mtimeMs" | "ctimeMs" | "size" | "ino">;

/** Time of last write, time of last change of any kind, size, inode. */
export const STAMP_LENGTH = 4;

// A second change within one tick of the file system's clock would leave the same stamp, so a stamp that recent is
// not trusted. Whole seconds mean a coarse clock.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2_000;

/** The numbers for a path that is read at some time after `since`. Those of a recent change equal no others. */
export function stampNumbers({ mtimeMs, ctimeMs, size, ino }: Stamp, since: number): number[] {
  const tick = ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return [ctimeMs + tick < since ? mtimeMs : Number.NaN, ctimeMs, size, ino];
}

export function hasStampAt(list: ArrayLike<number>, position: number, stamp: Stamp): boolean {
  const at = position * STAMP_LENGTH;
  return (
    stamp.mtimeMs === list[at] &&
    stamp.ctimeMs === list[at + 1] &&
    stamp.size === list[at + 2] &&
    stamp.ino === list[at + 3]
  );
}

export function haveSameStamp(
  list: ArrayLike<number>,
  position: number,
  other: ArrayLike<number>,
  otherPosition: number,
): boolean {
  for (let part = 0; part < STAMP_LENGTH; part++)
    if (list[position * STAMP_LENGTH + part] !== other[otherPosition * STAMP_LENGTH + part]) return false;
  return true;
}
