import { isUtf8 } from "node:buffer";
import { closeSync, constants, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { isAmkError } from "@amk/core";
import { decodeText } from "@amk/core/text";
import { languageOf } from "../languages/catalog.js";
import { readSource } from "./source-files.js";

export const MAX_SEARCHED_BYTES = 32_000_000;
const HEAD_BYTES = 8_000;
const SPACE = 0x20;

/** The text of a listed file. It is empty for a binary file, and `undefined` for one that is too large or unreadable. */
export function readSearchable(root: string, path: string): string | undefined {
  const file = join(root, path);
  try {
    return readSource(file, MAX_SEARCHED_BYTES);
  } catch (error) {
    if (!isAmkError(error)) throw error;
    try {
      if (error.code === "file_binary") return languageOf(path) ? withoutNuls(file) : "";
      return error.code === "file_too_large" && startsAsBinary(file) ? "" : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Source code can have a NUL character in a string. It is then not parsed, but it still uses other code. */
function withoutNuls(file: string): string | undefined {
  const bytes = readFileSync(file);
  return isUtf8(bytes) ? decodeText(bytes.map((byte) => byte || SPACE)) : "";
}

/** A large binary file holds no uses, so it must not make every answer a lower bound. */
function startsAsBinary(file: string): boolean {
  const descriptor = openSync(file, constants.O_RDONLY);
  try {
    const head = new Uint8Array(HEAD_BYTES);
    return decodeText(head.subarray(0, readSync(descriptor, head))) === undefined;
  } finally {
    closeSync(descriptor);
  }
}
