import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pypiName } from "../package-spec.js";
import { IS_WINDOWS, namesIn } from "./programs.js";

export function programsFolder(prefix: string): string {
  return join(prefix, IS_WINDOWS ? "Scripts" : "bin");
}

/** The folders in which the Python installation or virtual environment at `prefix` keeps its packages. */
export function packageFolders(prefix: string): string[] {
  const versions = namesIn(join(prefix, "lib")).filter((folder) => /^(python|pypy)3/.test(folder));
  const libraries = [join(prefix, "Lib"), ...versions.map((folder) => join(prefix, "lib", folder))];
  return libraries
    .flatMap((library) => [join(library, "site-packages"), join(library, "dist-packages")])
    .filter(existsSync);
}

/** The `.dist-info` folder of the package `name`. */
export function findDistribution(prefix: string, name: string): string | undefined {
  const isWanted = (entry: string) =>
    entry.endsWith(".dist-info") && pypiName(entry.replace(/-.*/, "")) === name;
  for (const packages of packageFolders(prefix)) {
    const entry = namesIn(packages).find(isWanted);
    if (entry) return join(packages, entry);
  }
  return undefined;
}

/** The programs that the package `name` itself put there, rather than its dependencies. */
export function programsOf(prefix: string, name: string): string[] {
  const distribution = findDistribution(prefix, name);
  if (!distribution) return [];
  const files = readFileSync(join(distribution, "RECORD"), "utf8");
  return [...files.matchAll(/^(?:\.\.\/)+(?:bin|Scripts)\/([^/,]+?)(?:\.exe)?,/gm)].flatMap(
    ([, program]) => program ?? [],
  );
}

/** The SPDX expression in a package's own metadata. Older versions of pip leave it out of their report. */
export function licenseExpressionOf(prefix: string, name: string): string | undefined {
  const distribution = findDistribution(prefix, name);
  if (!distribution) return undefined;
  const [headers = ""] = readFileSync(join(distribution, "METADATA"), "utf8").split(/\r?\n\r?\n/, 1);
  return /^License-Expression: *(.+)/im.exec(headers)?.[1];
}
