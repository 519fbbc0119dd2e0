import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FOLDERS, privateDataBase, projectPath } from "@amk/core/project";
import { fail, pass, skip, warn, type Finding } from "./check.js";
import { packagersOf } from "./packagers.js";

const SPECS = ".agent/work";
/** These are made from the code, and hold nothing that someone said. */
const FROM_CODE: readonly string[] = [PRIVATE_FOLDERS.graph, PRIVATE_FOLDERS.history];

/** Names each of amk's ignored folders that one of the project's packagers would take. */
export function checkPackaging(root: string): Finding | Finding[] {
  const packagers = packagersOf(root);
  if (packagers.length === 0) return skip("The root has no packager's settings that amk knows.");

  const folders = ignoredFolders(root).map((path) => ({ path, files: filesIn(root, path) }));
  const findings = packagers.flatMap((packager) => {
    const taken = folders
      .filter(({ files }) => files.some((file) => packager.takes(file)))
      .map(({ path }) => path);
    if (taken.length === 0) return [];
    const report = taken.every((path) => FROM_CODE.includes(path)) ? warn : fail;
    return report(`${packager.name} would take ${taken.join(", ")}.`, packager.fix(taken));
  });
  return findings.length > 0 ? findings : pass("No packager would take an ignored folder of amk's.");
}

function ignoredFolders(root: string): string[] {
  const specs = entriesIn(root, SPECS)
    .map(({ name }) => `${SPECS}/${name}`)
    .filter((path) => existsSync(join(root, path, ".gitignore")));
  // An image's build takes git's own folder too.
  const privateData = projectPath(root, privateDataBase(root).location);
  return [...Object.values(PRIVATE_FOLDERS), ...specs, ...(privateData ? [privateData] : [])];
}

function filesIn(root: string, folder: string): string[] {
  return entriesIn(root, folder).flatMap((entry) => {
    if (entry.name === ".gitignore" || entry.name === ".npmignore") return [];
    return entry.isDirectory() ? filesIn(root, `${folder}/${entry.name}`) : `${folder}/${entry.name}`;
  });
}

function entriesIn(root: string, folder: string) {
  const isFolder = existsSync(join(root, folder)) && lstatSync(join(root, folder)).isDirectory();
  return isFolder ? readdirSync(join(root, folder), { withFileTypes: true }) : [];
}
