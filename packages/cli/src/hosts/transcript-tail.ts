import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";

const TAIL_BYTES = 2_000_000;

/** The last lines of a transcript. The first may be cut short. */
export function tailOf(file: string | undefined): string[] {
  if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
  const descriptor = openSync(file, "r");
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    readSync(descriptor, tail, { position: size - tail.length });
    return tail.toString().split("\n");
  } finally {
    closeSync(descriptor);
  }
}
