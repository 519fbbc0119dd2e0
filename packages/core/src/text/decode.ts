import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";

/** As far as git looks for a NUL byte before it calls a file text. */
const BINARY_PROBE_BYTES = 8_000;
const DETECTION_SAMPLE_BYTES = 16_000;

/** A file's text with `\n` line endings and no byte order mark, or `undefined` if it is binary. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeCharacters(bytes);
  return text?.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function decodeCharacters(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return undefined;
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeLegacy(bytes);
}

function decodeLegacy(bytes: Uint8Array): string {
  // Code is mostly ASCII, which tells a detector nothing: show it the part where other bytes begin.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 100);
  for (const { name } of analyse(bytes.subarray(start, start + DETECTION_SAMPLE_BYTES))) {
    if (name.startsWith("UTF") || name === "ASCII") continue;
    try {
      return new TextDecoder(name, { fatal: true }).decode(bytes);
    } catch {
      // Not this encoding after all, or not one that Node knows.
    }
  }
  return new TextDecoder("windows-1252").decode(bytes);
}
