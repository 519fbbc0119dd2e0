import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isAmkError } from "@amk/core";
import { decodeText, readText } from "@amk/core/text";
import { languageOf } from "../languages/catalog.js";

export const MAX_SEARCHED_BYTES = 32_000_000;
const SPACE = 0x20;

/** The text of a listed file. It is empty for a binary file, and `undefined` for one that is too large or unreadable. */
export function readSearchable(root: string, path: string): string | undefined {
  try {
    return readText(join(root, path), { maxBytes: MAX_SEARCHED_BYTES });
  } catch (error) {
    if (!isAmkError(error)) throw error;
    if (error.code !== "file_binary") return undefined;
    return languageOf(path) ? withoutNuls(join(root, path)) : "";
  }
}

/** Source code can have a NUL character in a string. It is then not parsed, but it still uses other code. */
function withoutNuls(file: string): string | undefined {
  try {
    const bytes = readFileSync(file);
    return isUtf8(bytes) ? decodeText(bytes.map((byte) => byte || SPACE)) : "";
  } catch {
    return undefined;
  }
}
