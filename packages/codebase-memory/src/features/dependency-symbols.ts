// The package that a name comes from, when the project does not define it. Nothing need be installed.
import { dependencyReader, type Dependency } from "@amk/core/manifests";
import { readProjectText } from "@amk/core/text";
import { LOCKFILE_NAMES, lockedVersions } from "../languages/lockfiles.js";
import { folderOf, foldersUpFrom, isWithin, joinPath } from "../languages/paths.js";
import { externalNames } from "../model/external-names.js";
import { byPathAndLine, groupBy } from "../model/lists.js";
import { memoize } from "../model/memoize.js";
import type { Model } from "../model/model.js";
import { textFile } from "../model/text/text-file.js";

export interface DependencySymbol {
  /** The module that the project imports it from, or its qualified name. */
  from: string;
  /** Absent if no manifest lists a package for it, as with the standard library. */
  package?: string;
  /** As the lockfile has it, or else as the manifest asks for it. */
  version?: string;
  manifest?: string;
  /** False when the package's name only resembles the import's. */
  certain: boolean;
  /** How many files use it, and the first place. */
  files: number;
  path: string;
  line: number;
}

interface Declared extends Dependency {
  manifest: string;
}

export function dependencySymbols(model: Model, name: string): DependencySymbol[] {
  const found = externalNames(model, name).flatMap(({ file, line, origins }) => {
    const all = declaredIn(model).filter(({ manifest }) => isWithin(file.path, projectOf(manifest)));
    const [best] = origins
      .flatMap((from) => all.map((dependency) => ({ from, dependency, fit: fitOf(from, dependency.name) })))
      .filter(({ fit }) => fit > 0)
      .sort((a, b) => b.fit - a.fit || b.dependency.manifest.length - a.dependency.manifest.length);
    // Of several qualified names, none is known to be the one.
    const from = best?.from ?? (origins.length === 1 ? origins[0] : undefined);
    return from === undefined ? [] : [{ ...best, from, path: file.path, line }];
  });

  const groups = groupBy(
    found.sort(byPathAndLine),
    ({ from, dependency }) => `${from} ${dependency?.manifest}`,
  );
  const symbols = [...groups.values()].flatMap((group): DependencySymbol[] => {
    if (!group[0]) return [];
    const { from, path, line, dependency, fit = EXACT } = group[0];
    const source = dependency && {
      package: dependency.name,
      version: versionOf(model, dependency),
      manifest: dependency.manifest,
    };
    return [{ from, ...source, certain: fit >= EXACT, files: group.length, path, line }];
  });
  return symbols.sort((a, b) => b.files - a.files);
}

/** A project keeps its lists of requirements in a folder of their own. */
function projectOf(manifest: string): string {
  return folderOf(manifest).replace(/(^|\/)requirements$/, "");
}

const declaredIn = memoize((model): Declared[] =>
  model.listing.files.flatMap(({ path }) => {
    try {
      const dependencies = dependencyReader(path)?.(textFile(model, path).text) ?? [];
      return dependencies.map((dependency) => ({ ...dependency, manifest: path }));
    } catch {
      // `coverage` reports a broken manifest.
      return [];
    }
  }),
);

const EXACT = 100;
const COMMON_WORDS = new Set(["com", "org", "net", "io", "github", "api", "core", "client", "util", "utils"]);
const wordsOf = (name: string) =>
  name
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);

/** How well an import fits a package: it starts with the package's name, or shares its first word and perhaps more. */
function fitOf(specifier: string, packageName: string): number {
  const [written, listed] = [specifier, packageName].map((each) => each.toLowerCase().replaceAll("_", "-"));
  if (written?.startsWith(`${listed}`) && !/[\w-]/.test(written[packageName.length] ?? ""))
    return EXACT + packageName.length;
  if (packageName.startsWith("@") || specifier.includes("/")) return 0;

  const [ours, theirs] = [wordsOf(specifier).filter((word) => !COMMON_WORDS.has(word)), wordsOf(packageName)];
  const [head = ""] = specifier
    .split(/[.:\\]/)
    .map((part) => wordsOf(part).join(""))
    .filter((part) => !COMMON_WORDS.has(part));
  const isRenamed = [`py${head}`, `python${head}`, `django${head}`, `${head}py`].includes(theirs.join(""));
  if (!isRenamed && !(theirs.includes(head) && /[:/]/.test(packageName))) return 0;
  return 1 + ours.filter((word) => theirs.includes(word)).length - theirs.length / EXACT;
}

const MAX_LOCKFILE_BYTES = 32_000_000;

function versionOf(model: Model, { name, version, manifest }: Declared): string | undefined {
  const lockfiles = new Set(
    model.listing.excluded.flatMap(({ path, reason }) => (reason === "lockfile" ? path : [])),
  );
  for (const folder of foldersUpFrom(folderOf(manifest))) {
    for (const fileName of LOCKFILE_NAMES.filter((each) => lockfiles.has(joinPath(folder, each)))) {
      const locked = lockedVersions(fileName, readLockfile(model, joinPath(folder, fileName)), name);
      // With several, the manifest's own range says more.
      if (locked.length === 1) return locked[0];
    }
  }
  return version;
}

function readLockfile(model: Model, path: string): string {
  try {
    return readProjectText(model.root, path, { maxBytes: MAX_LOCKFILE_BYTES });
  } catch {
    return "";
  }
}
