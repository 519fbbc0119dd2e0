import { isUtf8 } from "node:buffer";
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import { redact } from "../redact/redact.js";

/** What is to become of one file. No bytes means no file. */
export interface PlannedChange {
  /** Relative to the root, or absolute for a file outside the project. */
  path: string;
  /** Where the bytes are, once links have been followed. */
  file: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** Permissions for a new file. One that exists keeps its own. */
  mode?: number;
}

/** A unified diff. The user's settings may hold keys beside the changed lines, so it is redacted. */
export function describeChange({ path, before, after }: PlannedChange): string {
  const name = (side: string, bytes: Buffer | undefined) =>
    bytes ? `${side}/${path.replace(/^\//, "")}` : "/dev/null";
  const [from, to] = [name("a", before), name("b", after)];
  if ([before, after].some((bytes) => bytes && !isUtf8(bytes)))
    return `Binary files ${from} and ${to} differ\n`;

  const [old, next] = [before?.toString() ?? "", after?.toString() ?? ""];
  const patch = structuredPatch(from, to, old, next, undefined, undefined, { context: 3 });
  return redact(formatPatch(patch, FILE_HEADERS_ONLY));
}
