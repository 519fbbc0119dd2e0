import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pypiName } from "../../package-spec.js";
import { IS_WINDOWS, namesIn } from "../../system/programs.js";

export function programsFolder(prefix: string): string {
  return join(prefix, IS_WINDOWS ? "Scripts" : "bin");
}

/** The `.dist-info` folder of the package `name`, in the Python or virtual environment at `prefix`. */
export function findDistribution(prefix: string, name: string): string | undefined {
  const versions = namesIn(join(prefix, "lib")).filter((folder) => /^(python|pypy)3/.test(folder));
  const libraries = [join(prefix, "Lib"), ...versions.map((folder) => join(prefix, "lib", folder))];
  const isWanted = (entry: string) =>
    entry.endsWith(".dist-info") && pypiName(entry.replace(/-.*/, "")) === name;

  for (const library of libraries) {
    for (const packages of [join(library, "site-packages"), join(library, "dist-packages")]) {
      const entry = namesIn(packages).find(isWanted);
      if (entry) return join(packages, entry);
    }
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
