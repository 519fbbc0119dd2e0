import { join } from "node:path";
import { isAmkError } from "@amk/core";
import { readText } from "@amk/core/text";

export const MAX_SEARCHED_BYTES = 32_000_000;

/** The text of a listed file. It is empty for a binary file, and `undefined` for one that is too large or unreadable. */
export function readSearchable(root: string, path: string): string | undefined {
  try {
    return readText(join(root, path), { maxBytes: MAX_SEARCHED_BYTES });
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return error.code === "file_binary" ? "" : undefined;
  }
}
