import type { Project } from "../description.js";
import { folderOf, foldersUpFrom, joinPath } from "../paths.js";
import { matchPatterns, readTsconfig } from "./manifests.js";

/** Folders are project paths. */
export interface CompilerOptions {
  baseUrl?: string;
  outDir?: string;
  rootDir?: string;
  paths?: { patterns: Record<string, unknown>; folder: string };
}

/** The `tsconfig.json` and `jsconfig.json` files of a project. */
export class Tsconfigs {
  readonly #byFolder = new Map<string, CompilerOptions[]>();

  /** `inPackage` gives the path that a specifier such as `@scope/config/base.json` means in the workspace. */
  constructor(
    private readonly project: Project,
    private readonly inPackage: (specifier: string, from: string) => string | undefined,
  ) {}

  /** The paths that a specifier may mean under `paths`, and those that it may mean under `baseUrl`. */
  candidates(specifier: string, importer: string): { mapped: string[]; based: string[] } {
    const all = foldersUpFrom(folderOf(importer)).flatMap((folder) => this.in(folder));
    return {
      mapped: all.flatMap(({ paths, baseUrl }) =>
        paths
          ? matchPatterns(paths.patterns, specifier).map((to) => joinPath(baseUrl ?? paths.folder, to))
          : [],
      ),
      based: all.flatMap(({ baseUrl }) => (baseUrl === undefined ? [] : [joinPath(baseUrl, specifier)])),
    };
  }

  /** The options of a folder's own configuration, and of those beside it that it refers to. */
  in(folder: string): CompilerOptions[] {
    let options = this.#byFolder.get(folder);
    if (!options) {
      const own = ["tsconfig.json", "tsconfig.base.json", "jsconfig.json"]
        .map((name) => joinPath(folder, name))
        .filter((path) => this.project.paths.has(path));
      const referenced = own
        .flatMap((path) => readTsconfig(this.project, path)?.references ?? [])
        .map(({ path }) => joinPath(folder, path))
        .filter((path) => folderOf(path) === folder && path.endsWith(".json"));
      options = [...own, ...referenced].map((path) => this.#read(path, new Set()));
      this.#byFolder.set(folder, options);
    }
    return options;
  }

  #read(path: string, seen: Set<string>): CompilerOptions {
    const config = seen.has(path) ? undefined : readTsconfig(this.project, path);
    seen.add(path);
    const folder = folderOf(path);

    const options: CompilerOptions = {};
    for (const parent of [config?.extends ?? []].flat()) {
      const base = parent.startsWith(".") ? joinPath(folder, parent) : this.inPackage(parent, path);
      const file = ["", ".json", "/tsconfig.json"]
        .map((end) => base + end)
        .find((each) => this.project.paths.has(each));
      if (base !== undefined && file !== undefined) Object.assign(options, this.#read(file, seen));
    }

    const own = config?.compilerOptions ?? {};
    for (const key of ["baseUrl", "outDir", "rootDir"] as const) {
      if (own[key] !== undefined) options[key] = joinPath(folder, own[key]);
    }
    if (own.paths) options.paths = { patterns: own.paths, folder };
    return options;
  }
}
