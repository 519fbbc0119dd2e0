// What can be told of a file without a parser.
import { isAmkError, systemErrorCode } from "@amk/core";
import { isGenerated, isMinified } from "@amk/core/files";
import { skip, type SkippedFile } from "../../facts/parsed-file.js";
import { fileDigest } from "./file-digest.js";
import type { ParseRequest } from "./protocol.js";

interface Examined {
  outcome: "examined";
  digest: string;
  generated: boolean;
}

export function examine(
  text: string,
  { isTracked, isReincluded }: Pick<ParseRequest, "isTracked" | "isReincluded">,
): Examined | SkippedFile {
  const generated = !isReincluded && isGenerated(text);
  if (generated && !isTracked)
    return skip("generated", "says that it is generated, and git does not track it");
  if (!isReincluded && isMinified(text)) return skip("minified", "is packed into very long lines");
  return { outcome: "examined", digest: fileDigest(text, generated), generated };
}

/** Why a file is skipped, if the error is the file's fault. */
export function explain(error: unknown, maxFileBytes: number): SkippedFile | undefined {
  if (!isAmkError(error)) return undefined;
  switch (error.code) {
    case "file_binary":
      return skip("binary", "holds binary data");
    case "file_too_large":
      return skip("too-large", `is over ${maxFileBytes} bytes (codebase.maxFileBytes in .agent/amk.json)`);
    case "file_too_slow":
      return skip("too-slow", `is ${error.message}`);
    case "file_too_deep":
      return skip("too-deep", `is ${error.message}`);
    default:
      return skip("unreadable", `cannot be read (${systemErrorCode(error.cause) ?? "not a regular file"})`);
  }
}
