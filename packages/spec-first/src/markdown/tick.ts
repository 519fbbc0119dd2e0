import { closeSync, fsyncSync, openSync, readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks } from "@amk/core/project";
import type { Place } from "../model.js";

/**
 * Turns the `[ ]` on a line into `[x]` by writing one byte. The file keeps its encoding and its line endings, and
 * several processes may tick boxes in it at once.
 */
export function tick(root: string, { path, line }: Place): void {
  assertNoLinks(root, path);
  const file = openSync(join(root, path), "r+");
  try {
    const { text, byteOf } = viewOf(readFileSync(file));
    const lines = text.split(/(?<=\n|\r(?!\n))/);
    const column = lines[line - 1]?.indexOf("[ ]") ?? -1;
    if (column >= 0) writeSync(file, "x", byteOf(lines.slice(0, line - 1).join("").length + column + 1));
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** The bytes as units of one width. That garbles all but ASCII, which is all that is looked for. */
function viewOf(bytes: Buffer): { text: string; byteOf: (unit: number) => number } {
  const mark = bytes.subarray(0, 2).toString("hex");
  if (mark === "fffe") return { text: bytes.toString("utf16le"), byteOf: (unit) => unit * 2 };
  if (mark === "feff")
    return {
      text: new TextDecoder("utf-16be", { ignoreBOM: true }).decode(bytes),
      byteOf: (unit) => unit * 2 + 1,
    };
  return { text: bytes.toString("latin1"), byteOf: (unit) => unit };
}
