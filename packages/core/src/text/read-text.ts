import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError, systemErrorCode } from "../errors.js";
import { assertNoLinks } from "../paths.js";
import { decodeText } from "./decode.js";

export interface ReadTextOptions {
  /** Defaults to 8 MB. */
  maxBytes?: number;
}

// Without O_NONBLOCK, opening a named pipe waits for a writer. Windows has neither flag.
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/**
 * Reads a regular file as text, in any encoding. Throws `file_too_large`, `file_binary` or `file_unreadable`.
 */
export function readText(file: string, { maxBytes = 8_000_000 }: ReadTextOptions = {}): string {
  const text = decodeText(readFileBytes(file, maxBytes));
  if (text !== undefined) return text;
  throw new AmkError("file_binary", `${file} is binary, not text.`, { hint: "Save it as UTF-8 text." });
}

/** `readText` for a path inside a project, which must neither leave it nor pass through a link. */
export function readProjectText(root: string, path: string, options?: ReadTextOptions): string {
  assertNoLinks(root, path);
  return readText(join(root, path), options);
}

/** Reads a regular file that is no link. Throws `file_too_large` or `file_unreadable`. */
export function readFileBytes(file: string, maxBytes: number): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, OPEN_FLAGS);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw unreadable(file, "not a regular file");
    if (stats.size > maxBytes) {
      throw new AmkError("file_too_large", `${file} has ${stats.size} bytes; the limit is ${maxBytes}.`, {
        hint: "Use a smaller file.",
      });
    }
    // `readFileSync` would ask for the size again. Some files, such as those of /proc, have none.
    return stats.size > 0 ? readUpTo(descriptor, stats.size) : readFileSync(descriptor);
  } catch (error) {
    throw isAmkError(error) ? error : unreadable(file, systemErrorCode(error) ?? "unknown cause", error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readUpTo(descriptor: number, size: number): Uint8Array {
  const bytes = Buffer.allocUnsafe(size);
  let length = 0;
  for (let count = 1; count > 0 && length < size; length += count)
    count = readSync(descriptor, bytes, length, size - length, null);
  return length === size ? bytes : bytes.subarray(0, length);
}

function unreadable(file: string, why: string, cause?: unknown): AmkError {
  return new AmkError("file_unreadable", `${file} cannot be read (${why}).`, {
    hint: "Check that it exists and that you may read it.",
    cause,
  });
}
