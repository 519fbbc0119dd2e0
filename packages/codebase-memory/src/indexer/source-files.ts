import { join } from "node:path";
import { AmkError } from "@amk/core";
import { assertNoLinks } from "@amk/core/project";
import { readProjectText, readText } from "@amk/core/text";
import { MAX_NOTEBOOK_BYTES, cellHeadings, isNotebook, sourceText } from "../languages/notebooks.js";

/** A file's text as the index counts its lines. `maxBytes` limits a notebook's cells, and not its outputs. */
export function readSource(file: string, maxBytes: number): string {
  if (!isNotebook(file)) return readText(file, { maxBytes });
  const text = sourceText(file, readText(file, { maxBytes: Math.max(maxBytes, MAX_NOTEBOOK_BYTES) }));
  if (text.length <= maxBytes) return text;
  throw new AmkError("file_too_large", `The cells of ${file} have over ${maxBytes} bytes.`, {
    hint: "Split the notebook.",
  });
}

/** `readSource` for a path that must not pass through a link. */
export function readProjectSource(root: string, path: string, maxBytes: number): string {
  assertNoLinks(root, path);
  return readSource(join(root, path), maxBytes);
}

/** The lines of a notebook's script on which its cells start. There are none if it cannot be read. */
export function readCellHeadings(root: string, path: string): number[] {
  try {
    return cellHeadings(readProjectText(root, path, { maxBytes: MAX_NOTEBOOK_BYTES }));
  } catch {
    return [];
  }
}
