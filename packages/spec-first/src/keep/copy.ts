import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isDraftName } from "@amk/core/project";
import { IGNORE_FILE } from "../store/ignore-file.js";

export const COPY_VERSION = 1;

/** Ten times the largest document that amk reads. Only an attachment is larger. */
const MAX_FILE_BYTES = 5_000_000;
const MAX_COPY_BYTES = 20_000_000;

export interface CopiedFile {
  /** From the spec's folder. */
  path: string;
  encoding: "utf8" | "base64";
  content: string;
}

/** A private spec as amk last saw it. */
export interface Copy {
  version: number;
  /** The names, sizes and times of its files, which show whether it has changed since. */
  signature: string;
  /** Its folder's name. */
  name: string;
  /** The root that it was in. */
  root: string;
  savedAt: string;
  /** Whether it is still the templates that `scaffold` wrote. */
  isTemplate: boolean;
  files: CopiedFile[];
  /** Files that were too large to keep. */
  leftOut: string[];
}

export type Listing = { path: string; stats: Stats }[];

/** A spec's files, the smallest first. Links are not followed. */
export function listFiles(folder: string, inner = ""): Listing {
  const listing = readdirSync(join(folder, inner)).flatMap((name) => {
    const path = inner + name;
    const stats = lstatSync(join(folder, path), { throwIfNoEntry: false });
    if (path === IGNORE_FILE || name === ".git" || isDraftName(name)) return [];
    if (stats?.isDirectory()) return listFiles(folder, `${path}/`);
    return stats?.isFile() ? [{ path, stats }] : [];
  });
  return listing.sort((a, b) => a.stats.size - b.stats.size || (a.path < b.path ? -1 : 1));
}

export function signatureOf(listing: Listing): string {
  return listing.map(({ path, stats }) => `${path} ${stats.size} ${stats.ctimeMs}`).join("\n");
}

export function readFiles(folder: string, listing: Listing): Pick<Copy, "files" | "leftOut"> {
  const files: CopiedFile[] = [];
  const leftOut: string[] = [];
  let total = 0;
  for (const { path, stats } of listing) {
    total += stats.size;
    if (stats.size > MAX_FILE_BYTES || total > MAX_COPY_BYTES) {
      leftOut.push(path);
      continue;
    }
    const bytes = readFileSync(join(folder, path));
    const encoding = isUtf8(bytes) ? "utf8" : "base64";
    files.push({ path, encoding, content: bytes.toString(encoding) });
  }
  return { files, leftOut };
}

export const bytesOf = ({ content, encoding }: CopiedFile): Buffer => Buffer.from(content, encoding);

/** Whether `folder` has this file, with the same bytes. */
export function holds(folder: string, file: CopiedFile): boolean {
  const path = join(folder, file.path);
  return (
    lstatSync(path, { throwIfNoEntry: false })?.isFile() === true && readFileSync(path).equals(bytesOf(file))
  );
}
