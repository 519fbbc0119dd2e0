import { lstatSync, lutimesSync } from "node:fs";
import { join } from "node:path";
import { ensurePrivateFolder, readSmallFile } from "@amk/core/project";

export const IGNORE_FILE = ".gitignore";

/** A line that covers a spec's documents. */
const HIDES_DOCUMENTS = /^\/?(?:(?:\*\*\/)?\*\*?|\*\.(?:md|\*)|(?:PRD|SPEC)\.md)\s*$/m;

/** A full disk leaves a file empty, and a power cut can fill it with zeros. */
const isBlank = (text: string) => /^[\s\0]*$/.test(text);

/** Git does not follow a link to an ignore file, so one that is a link hides nothing. */
function textOf(root: string, folder: string): string {
  const file = join(root, folder, IGNORE_FILE);
  return (lstatSync(file, { throwIfNoEntry: false })?.isFile() && readSmallFile(file)) || "";
}

/** Whether the folder's ignore file was meant to hide any of the spec. A shared spec may have one for logs and the like. */
export function marksPrivate(root: string, folder: string): boolean {
  const text = textOf(root, folder);
  return isBlank(text) || HIDES_DOCUMENTS.test(text) || /\.md\b|evidence/i.test(text);
}

/** Whether the ignore file hides the spec's documents now. */
export function isHidden(root: string, folder: string): boolean {
  return HIDES_DOCUMENTS.test(textOf(root, folder));
}

/** Whether a private spec's ignore file has lost its content, so that git sees the spec. */
export function isExposed(root: string, folder: string): boolean {
  return isBlank(textOf(root, folder));
}

/** Makes a private spec's folder, or writes its ignore file again. One that the user has edited stays. */
export function ensureIgnoreFile(root: string, folder: string, { sync = true } = {}): void {
  if (isExposed(root, folder)) ensurePrivateFolder(root, folder, { sync });
}

/** A spec's copy is known by the time of its ignore file, so a new spec in an emptied folder needs a new time. */
export function renewIgnoreFile(root: string, folder: string): void {
  lutimesSync(join(root, folder, IGNORE_FILE), new Date(), new Date());
}
