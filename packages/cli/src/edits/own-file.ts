import { isUtf8 } from "node:buffer";
import { lineEndingOf, withLineEnding } from "@amk/core/edits";
import * as v from "valibot";
import { digestOf, type WholeFile } from "./part.js";

/** A file that amk wrote whole. */
export const OwnFileSchema = v.object({ digest: v.string() });

export type OwnFile = v.InferOutput<typeof OwnFileSchema>;

interface Revision {
  /** This is `undefined` if the file should not exist. */
  bytes: Buffer | undefined;
  record?: OwnFile;
  /** The file holds the user's work, so it stays as it is. */
  isTheirs?: boolean;
}

/** Writes, replaces or removes a file, but only while it holds nothing other than what amk wrote. */
export function reviseOwnFile(current: Buffer | undefined, wanted?: WholeFile, earlier?: OwnFile): Revision {
  const content = wanted && Buffer.from(wanted.content);
  const record = content && { digest: fingerprint(content) };
  if (!current) return { bytes: content, record };

  const found = fingerprint(current);
  if (found === record?.digest) return { bytes: current, record: earlier && record };
  if (found !== earlier?.digest) return { bytes: current, record: wanted && earlier, isTheirs: true };

  const isWindowsText = content && isUtf8(content) && lineEndingOf(current.toString()) === "\r\n";
  return { bytes: isWindowsText ? Buffer.from(withLineEnding(content.toString(), "\r\n")) : content, record };
}

/** The digest ignores line endings, because git may change them on checkout. */
export function fingerprint(content: string | Buffer): string {
  const bytes = Buffer.from(content);
  return digestOf(isUtf8(bytes) ? withLineEnding(bytes.toString(), "\n") : bytes);
}
