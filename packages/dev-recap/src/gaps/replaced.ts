// Code of the project's own may give way to a new dependency of the same name, and then nothing is broken.
import type { DanglingImport } from "@amk/core";
import { pythonName } from "@amk/core/manifests";
import type { Work } from "../work/work.js";
import { newDependencies } from "./dependencies.js";

/** Where an import is written with its package's name. */
const ECOSYSTEMS = [
  {
    manifest: /(^|\/)package\.json$/,
    source: /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
    packageOf: (specifier: string) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"),
  },
  {
    manifest: /(\.txt|\.in|pyproject\.toml|Pipfile)$/,
    source: /\.pyi?$/,
    packageOf: (specifier: string) => pythonName(specifier.split(".")[0] ?? ""),
  },
];

/** The imports that lost their file, and lead to a new dependency instead. */
export function replacedImports({ danglingImports, files }: Work): DanglingImport[] {
  return ECOSYSTEMS.flatMap(({ manifest, source, packageOf }) => {
    const manifests = files.filter(({ path }) => manifest.test(path));
    const added = new Set(manifests.flatMap((file) => newDependencies(file) ?? []));
    return danglingImports.filter(
      ({ path, specifier }) => source.test(path) && added.has(packageOf(specifier)),
    );
  });
}
