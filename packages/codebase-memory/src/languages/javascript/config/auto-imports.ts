// How the tools of Vue's world find the functions and the components that they import for a project.
import { componentKey } from "../../../facts/model.js";
import type { Project } from "../../description.js";
import type { AutoImports } from "../../import-rules.js";
import { fileNameOf, folderOf, isWithin, stemOf } from "../../paths.js";
import { globalComponentName, wordsOf } from "../component-names.js";

type Names = AutoImports["names"];

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** The scripts that each place names: a file, those at the top of a folder, or those that a glob matches. */
export function scriptsAt(places: readonly string[], project: Project): Pick<AutoImports, "files" | "names"> {
  const scripts = [...project.paths].filter((path) => SCRIPT.test(path) && !/\.(test|spec)\.\w+$/.test(path));
  const found = places.flatMap((place) => {
    const [, folder = "", glob = ""] = /^([^*{]*?)(?:\/([^/]*[*{].*))?$/.exec(place) ?? [];
    const depth = glob.includes("**") ? Infinity : glob.split("/").length;
    const inner = (path: string) => path.slice(folder.length + 1).split("/");
    return scripts.filter(
      (path) =>
        folder !== "" &&
        isWithin(path, folder) &&
        inner(path).length <= depth &&
        (!glob.includes("index.") || stemOf(path) === "index"),
    );
  });
  const files = [...new Set(found)];
  // A default export is named after its file.
  const names = files.map((path): Names[number] => {
    const name = wordsOf(stemOf(path) === "index" ? fileNameOf(folderOf(path)) : stemOf(path)).join("");
    return [name.charAt(0).toLowerCase() + name.slice(1), path, "default"];
  });
  return { files, names };
}

export interface ComponentFolder {
  folder: string;
  prefix?: string;
  /** Whether a component's name starts with the names of the folders that it is in. */
  namesFolders: boolean;
}

export function componentsIn(
  { folder, prefix = "", namesFolders }: ComponentFolder,
  project: Project,
): Names {
  return [...project.paths]
    .filter((path) => isWithin(path, folder) && /\.(vue|[jt]sx)$/.test(path))
    .map((path) => [
      componentKey(globalComponentName(path.slice(folder.length + 1), prefix, namesFolders)),
      path,
      "default",
    ]);
}
