import { isAmkError, type ForgetRequest, type PrivateCopy, type PrivateData } from "@amk/core";
import { erasePhrase } from "@amk/core/forget";
import { PrivateFiles } from "@amk/core/project";
import { COPIES, WORK_FOLDER } from "../store/files.js";
import { listFolders } from "../store/folder.js";
import { copyPathOf, keepPrivateSpecs } from "./keep.js";
import { dropKeptTable } from "./kept.js";

export function privateData(root: string): PrivateData[] {
  return [
    {
      name: "specs",
      description: "specs and their evidence",
      scope: "project",
      folder: WORK_FOLDER,
      kind: "files",
      mayBeCommitted: true,
      collect() {
        keepPrivateSpecs({ root, shared: false, now: Date.now, warn() {} });
        return true;
      },
    },
    {
      name: "spec-copies",
      description: "private specs that are gone, or in other worktrees",
      scope: "private",
      folder: COPIES,
      kind: "files",
      // A backup has the specs themselves, and so needs no copies of them.
      get caches() {
        return copiesInUse(root);
      },
      collect: () => PrivateFiles.collect(root, COPIES),
      copyTo: (folder) => new PrivateFiles(root, COPIES).copy("", folder),
    },
  ];
}

function copiesInUse(root: string): string[] {
  try {
    const folders = listFolders({ root, shared: false }).filter(({ isPrivate }) => isPrivate);
    return folders.map((folder) => copyPathOf(root, folder));
  } catch (error) {
    // The backup reports specs that cannot be read, unless the user has excluded them.
    if (isAmkError(error)) return [];
    throw error;
  }
}

/** The specs themselves are the user's documents, and stay as they are. */
export function forget(request: ForgetRequest): PrivateCopy[] {
  if (!request.dryRun) dropKeptTable(request.root);
  return erasePhrase(new PrivateFiles(request.root, COPIES).everyCopy(""), "amk's copy of a spec", request);
}
