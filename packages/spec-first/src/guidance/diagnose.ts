import { isAmkError, type Check } from "@amk/core";
import { counted } from "@amk/core/output";
import { checkSettingsSection } from "@amk/core/project";
import { unreadableFiles } from "../check/prose.js";
import { settingsSchema } from "../context.js";
import { findLost } from "../keep/lost.js";
import { readSpec } from "../read/spec.js";
import { FILE_KINDS } from "../store/files.js";
import { listFolders, type SpecFolder } from "../store/folder.js";
import { IGNORE_FILE, isExposed } from "../store/ignore-file.js";
import { templateOf } from "../store/templates.js";

const name = "files";

export async function diagnose(root: string): Promise<Check[]> {
  return [...(await checkSettingsSection(root, "spec", settingsSchema)), ...checkFiles(root)];
}

/** Whether the specs and their templates can be read, and private ones are hidden and still there. How far each has come is for `amk spec check`. */
function checkFiles(root: string): Check[] {
  try {
    for (const kind of FILE_KINDS) templateOf(root, kind);
    const folders = listFolders({ root, shared: false });
    return [checkReadable(root, folders), ...checkHidden(root, folders), ...checkLost(root)];
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return [{ name, status: "FAIL", detail: error.message, fix: error.hint }];
  }
}

function checkReadable(root: string, folders: readonly SpecFolder[]): Check {
  const [first] = folders.flatMap((folder) => unreadableFiles(readSpec(root, folder)));
  if (!first) return { name, status: "PASS", detail: `${counted(folders.length, "spec")}, all readable` };
  return { name, status: "WARN", detail: `${first.path}:${first.line}: ${first.message}`, fix: first.fix };
}

function checkHidden(root: string, folders: readonly SpecFolder[]): Check[] {
  return folders
    .filter(({ isPrivate, path }) => isPrivate && isExposed(root, path))
    .map(({ path }) => ({
      name: "privacy",
      status: "FAIL",
      detail: `Git can see the private spec ${path}, because its ${IGNORE_FILE} is empty.`,
      fix: 'Run "amk spec list", which writes that file again.',
    }));
}

function checkLost(root: string): Check[] {
  const { lost, unreadable } = findLost({ root, shared: false });
  const warning = (detail: string, fix: string): Check => ({
    name: "lost specs",
    status: "WARN",
    detail,
    fix,
  });
  return [
    ...lost.map(({ spec: { slug, id, root: from } }) =>
      warning(
        `The private spec ${slug} is gone from ${from}, but amk kept a copy.`,
        `Run "amk spec restore ${slug} --id ${id}", or "amk spec discard ${slug} --id ${id}".`,
      ),
    ),
    ...unreadable.map((file) =>
      warning(
        `${file} is a spec's copy that is damaged, or that a newer amk wrote.`,
        "Update amk, or delete the file.",
      ),
    ),
  ];
}
