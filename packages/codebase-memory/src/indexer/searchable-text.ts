import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { sep } from "node:path";
import { isAmkError } from "@amk/core";
import { decodeText, readFileBytes } from "@amk/core/text";
import { languageOf } from "../languages/catalog.js";
import { sourceText } from "../languages/notebooks.js";

export const MAX_SEARCHED_BYTES = 32_000_000;
const HEAD_BYTES = 8_000;
const SPACE = 0x20;

/** A listed file as it was read once. Its text is decoded only if it is asked for. */
export interface Searchable {
  /** Of its bytes. `undefined` if it is too large or unreadable. */
  digest(): string | undefined;
  /** It is empty for a binary file, and `undefined` for one that is too large or unreadable. */
  text(): string | undefined;
}

export function readSearchable(root: string, path: string): string | undefined {
  return openSearchable(root, path).text();
}

export function openSearchable(root: string, path: string): Searchable {
  const file = root + sep + path;
  try {
    const bytes = readFileBytes(file, MAX_SEARCHED_BYTES);
    return { digest: () => hash("sha1", bytes, "base64url"), text: () => textOf(path, bytes) };
  } catch (error) {
    if (!isAmkError(error)) throw error;
    const text = error.code === "file_too_large" && startsAsBinary(file) ? "" : undefined;
    return { digest: () => undefined, text: () => text };
  }
}

function textOf(path: string, bytes: Uint8Array): string | undefined {
  const decoded = decodeText(bytes);
  // Source code can have a NUL character in a string. It is then not parsed, but it still uses other code.
  if (decoded === undefined)
    return languageOf(path) && isUtf8(bytes) ? decodeText(bytes.map((byte) => byte || SPACE)) : "";
  try {
    const text = sourceText(path, decoded);
    return text.length > MAX_SEARCHED_BYTES ? undefined : text;
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return undefined;
  }
}

/** A large binary file holds no uses, so it must not make every answer a lower bound. */
function startsAsBinary(file: string): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, constants.O_RDONLY);
    const head = new Uint8Array(HEAD_BYTES);
    return decodeText(head.subarray(0, readSync(descriptor, head))) === undefined;
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
