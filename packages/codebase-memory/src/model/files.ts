import { AmkError } from "@amk/core";
import { fileNameOf, folderOf, foldersUpFrom } from "../languages/paths.js";
import type { FileRow, Model } from "./model.js";
import { closest } from "./near-matches.js";

/** The source file at a path, or failing that those whose paths end with it. */
export function findFiles(model: Model, path: string): FileRow[] {
  const exact = model.files.at(path);
  return exact ? [exact] : model.files.endingWith(path);
}

/** The folder with source files that a path, or the end of one, names. */
export function findFolder(model: Model, path: string): string {
  if (path === "" || model.files.under(path).length > 0) return path;

  const folders = [...new Set(model.files.all().flatMap((file) => foldersUpFrom(folderOf(file.path))))];
  const [folder, ...others] = folders.filter((each) => each.endsWith(`/${path}`));
  if (folder !== undefined && others.length === 0) return folder;
  if (folder !== undefined) {
    throw new AmkError("ambiguous_path", `${others.length + 1} folders end with ${path}.`, {
      kind: "usage",
      hint: `Name one, such as: ${[folder, ...others.slice(0, 7)].join(", ")}`,
    });
  }

  const names = closest(fileNameOf(path), [...new Set(folders.map(fileNameOf))]).filter(Boolean);
  const near = names.flatMap((name) => folders.filter((each) => fileNameOf(each) === name)).slice(0, 5);
  throw new AmkError("module_not_found", `No folder ${path} holds indexed source files.`, {
    hint: near.length > 0 ? `Near matches: ${near.join(", ")}` : '"amk map" lists the modules.',
  });
}

/** The one file at a path, or else all the files in the folder that it names. */
export function filesOfModule(model: Model, module = ""): readonly FileRow[] {
  const file = model.files.at(module);
  return file ? [file] : model.files.under(findFolder(model, module));
}
