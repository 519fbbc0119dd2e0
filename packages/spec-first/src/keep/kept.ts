// Every hook and command sees that the private specs have been copied. With many specs, a table of their files' stamps
// and their copies' says so without opening any.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks, FileTable, PRIVATE_FOLDERS } from "@amk/core/project";
import { WORK_FOLDER } from "../store/files.js";
import { namesIn } from "../store/folder.js";

const MIN_SPECS = 12;

const newTable = (root: string) => new FileTable(root, `${PRIVATE_FOLDERS.hooks}/kept-specs`, "1");

export const isAllKept = (root: string): boolean => newTable(root).load().isCurrent(WORK_FOLDER);

/** The table holds the names of private specs and their files, which may have been deleted since. */
export const dropKeptTable = (root: string): void => newTable(root).remove();

/** A table of all that is in the folder of specs, or `undefined` if there are too few to need one. */
export function stampSpecs(root: string): FileTable | undefined {
  assertNoLinks(root, WORK_FOLDER);
  if (namesIn(join(root, WORK_FOLDER)).length < MIN_SPECS) return undefined;
  const table = newTable(root);
  function visit(folder: string): void {
    table.add(folder);
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (entry.name === ".git") continue;
      if (entry.isDirectory()) visit(`${folder}/${entry.name}`);
      else table.add(`${folder}/${entry.name}`);
    }
  }
  try {
    visit(WORK_FOLDER);
    return table;
  } catch {
    // The copying meets the same fault, and reports it.
    return undefined;
  }
}
