/** A symbol's slot numbers it within its file and survives edits. Slot 0 is the file's top level. */
export const SLOTS_PER_FILE = 2 ** 22;

export function symbolId(file: number, slot: number): number {
  return file * SLOTS_PER_FILE + slot;
}

export function fileIdOf(symbol: number): number {
  return Math.floor(symbol / SLOTS_PER_FILE);
}

/** The id that stands for the code outside every symbol of a file. */
export function topLevelOf(file: number): number {
  return symbolId(file, 0);
}
