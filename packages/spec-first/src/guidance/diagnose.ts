import { isAmkError, type Check } from "@amk/core";
import { counted } from "@amk/core/output";
import { unreadableFiles } from "../check/prose.js";
import { readSpec } from "../read/spec.js";
import { FILE_KINDS } from "../store/files.js";
import { listFolders } from "../store/folder.js";
import { templateOf } from "../store/templates.js";

const name = "files";

/** Whether the specs and their templates can be read. How far each has come is for `amk spec check`. */
export function diagnose(root: string): Check[] {
  try {
    for (const kind of FILE_KINDS) templateOf(root, kind);
    const folders = listFolders({ root, shared: false });
    const [first] = folders.flatMap((folder) => unreadableFiles(readSpec(root, folder)));
    if (!first) return [{ name, status: "PASS", detail: `${counted(folders.length, "spec")}, all readable` }];
    return [
      { name, status: "WARN", detail: `${first.path}:${first.line}: ${first.message}`, fix: first.fix },
    ];
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return [{ name, status: "FAIL", detail: error.message, fix: error.hint }];
  }
}
