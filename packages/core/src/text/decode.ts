import { isAscii, isUtf8 } from "node:buffer";
import { analyse } from "chardet";

/** As far as git looks for a NUL before it calls a file text. */
const BINARY_PROBE_LENGTH = 8_000;
const DETECTION_SAMPLE_BYTES = 16_000;

/** A file's text with `\n` line endings and no byte order mark, or `undefined` if it is binary. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeCharacters(bytes);
  return text?.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function decodeCharacters(bytes: Uint8Array): string | undefined {
  const marked = markedEncoding(bytes);
  if (marked) {
    const text = new TextDecoder(marked).decode(bytes);
    return text.slice(0, BINARY_PROBE_LENGTH).includes("\0") ? undefined : text;
  }
  if (bytes.subarray(0, BINARY_PROBE_LENGTH).includes(0)) return undefined;
  // Most code is ASCII, which needs only to be copied.
  if (isAscii(bytes)) return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
  return isUtf8(bytes) ? new TextDecoder().decode(bytes) : decodeLegacy(bytes);
}

function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  return first === 0xef && second === 0xbb && third === 0xbf ? "utf-8" : undefined;
}

function decodeLegacy(bytes: Uint8Array): string {
  for (const { name } of analyse(detectionSample(bytes))) {
    if (name.startsWith("UTF") || name === "ASCII") continue;
    try {
      return decodeAs(name, bytes);
    } catch {
      // Not this encoding after all, or not one that Node knows.
    }
  }
  return decodeAs("windows-1252", bytes);
}

/** Code reads as English to a detector, which drowns a short comment in another script. */
function detectionSample(bytes: Uint8Array): Uint8Array {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - 100);
  const sample = Buffer.from(bytes.subarray(start, start + DETECTION_SAMPLE_BYTES));
  // The second byte of a two-byte character may be ASCII. Accents seldom stand side by side.
  const runs = sample.toString("latin1").match(/(?:[\x80-\xff][\x40-\xff]?)+/g) ?? [];
  const words = runs.filter((run) => run.length >= 4 && /[\x80-\xff]{2}/.test(run));
  if (words.length <= runs.length / 2) return sample;
  // Repeated, because the detector will not judge a two-byte encoding on a handful of characters.
  return Buffer.alloc(DETECTION_SAMPLE_BYTES / 4, `${words.join(" ")} `, "latin1");
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, and loses the euro sign and curly quotes.
  const decoder = new TextDecoder(encoding, { fatal: true });
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
