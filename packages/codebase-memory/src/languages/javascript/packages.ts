import { isBuiltin } from "node:module";
import { isTestFile } from "@amk/core/source";
import type { Project } from "../description.js";
import { fileNameOf, folderOf, foldersUpFrom, isWithin, joinPath, nearestTo } from "../paths.js";
import { matchPatterns, readPackage, stringsIn, type PackageManifest } from "./manifests.js";
import { Tsconfigs } from "./tsconfigs.js";

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".vue"];
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const OUTPUT_FOLDERS = /^(dist|lib|build|out|esm|cjs|es)\/((esm|cjs|es|types|dts|src)\/)?/;

/** The package that a manifest would list for an import. What the runtime or a framework provides has none. */
export function packageOf(specifier: string): string | undefined {
  const isProvided = isBuiltin(specifier) || /^([#$]|(npm|jsr|astro|bun):)/.test(specifier);
  return isProvided ? undefined : /^(@[^/]*\/)?[^/?]*/.exec(specifier)?.[0];
}

/** The packages of a project, and the source files that their entry points are built from. */
export class Packages {
  readonly tsconfigs: Tsconfigs;
  readonly #manifests = new Map<string, PackageManifest>();
  readonly #foldersByName = new Map<string, string[]>();

  constructor(private readonly project: Project) {
    for (const path of project.paths) {
      const manifest = fileNameOf(path) === "package.json" ? readPackage(project, path) : undefined;
      if (!manifest) continue;
      this.#manifests.set(folderOf(path), manifest);
      const { name } = manifest;
      if (name) this.#foldersByName.set(name, [...(this.#foldersByName.get(name) ?? []), folderOf(path)]);
    }
    this.tsconfigs = new Tsconfigs(project, (specifier, from) => {
      const found = this.named(specifier, from);
      return found && joinPath(found.folder, found.subpath);
    });
  }

  get all(): ReadonlyMap<string, PackageManifest> {
    return this.#manifests;
  }

  /** The workspace package that a bare specifier names, and the subpath within it. */
  named(specifier: string, importer: string): { folder: string; subpath: string } | undefined {
    const parts = specifier.split("/");
    const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/");
    // A test fixture may have the same name as a real package.
    const folders = this.#foldersByName
      .get(name)
      ?.filter((folder) => isTestFile(importer) || !isTestFile(`${folder}/`));
    const folder = nearestTo(importer, folders ?? []);
    return folder === undefined ? undefined : { folder, subpath: [".", ...parts].join("/") };
  }

  /** Whether a specifier names a module of the runtime, or a package that a manifest around `importer` lists. */
  isDependency(specifier: string, importer: string): boolean {
    const name = packageOf(specifier);
    return foldersUpFrom(folderOf(importer)).some((folder) => {
      const { dependencies = {}, devDependencies = {} } = this.#manifests.get(folder) ?? {};
      return name === undefined || Object.hasOwn(dependencies, name) || Object.hasOwn(devDependencies, name);
    });
  }

  /** The source file of one of a package's exports. `subpath` is `.` or starts with `./`. */
  exported(folder: string, subpath: string): string | undefined {
    const { exports, source, types, module, main } = this.#manifests.get(folder) ?? {};
    const bySubpath =
      typeof exports === "object" && exports !== null && Object.keys(exports)[0]?.startsWith(".");
    const declared = matchPatterns(bySubpath ? { ...exports } : { ".": exports }, subpath);
    const classic = subpath === "." ? stringsIn([source, module, main, types]) : [];
    return this.sourceOf(folder, [...declared, ...classic, subpath, `src/${subpath}`]);
  }

  /** The source file of a `#specifier` in the package around `importer`. */
  imported(specifier: string, importer: string): string | undefined {
    const folder = this.#folderAround(importer);
    return this.sourceOf(folder, matchPatterns(this.#manifests.get(folder)?.imports ?? {}, specifier));
  }

  /** The source file that a built file comes from. Tests often import built files. */
  builtFrom(path: string, importer: string): string | undefined {
    const folder = this.#folderAround(path);
    const inner = folder === "" ? path : path.slice(folder.length + 1);
    // If the importer is itself in `lib`, that folder holds sources and not a build.
    const output = OUTPUT_FOLDERS.exec(inner)?.[1];
    if (output !== undefined && isWithin(importer, joinPath(folder, output))) return undefined;
    return this.sourceOf(folder, [inner]);
  }

  #folderAround(path: string): string {
    return foldersUpFrom(folderOf(path)).find((each) => this.#manifests.has(each)) ?? "";
  }

  /** The first of a package's files that is found, looking for its source before its build. */
  sourceOf(folder: string, targets: readonly string[]): string | undefined {
    for (const target of targets) {
      const built = joinPath(folder, target);
      const configured = this.tsconfigs
        .in(folder)
        .flatMap(({ outDir, rootDir = joinPath(folder, "src") }) =>
          outDir && isWithin(built, outDir) ? [joinPath(rootDir, built.slice(outDir.length + 1))] : [],
        );
      const inner = joinPath(target);
      const conventional = OUTPUT_FOLDERS.test(inner)
        ? [joinPath(folder, inner.replace(OUTPUT_FOLDERS, "src/"))]
        : [];
      const sources = [...configured, ...conventional].map((path) => path.replace(SCRIPT_EXTENSION, ""));

      const found = this.firstFile([...sources, built]);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** The first file that one of the paths names: as written, with an extension, or as a folder's index. */
  firstFile(paths: readonly string[]): string | undefined {
    for (const path of paths) {
      // TypeScript imports `a.ts` as `a.js`.
      const typed = /\.[cm]?jsx?$/.test(path)
        ? [path.replace(/js(x?)$/, "ts$1"), path.replace(/js$/, "tsx")]
        : [];
      const declared = path.replace(/\.([cm]?)js$/, ".d.$1ts");
      const completed = [path, joinPath(path, "index")].flatMap((stem) =>
        EXTENSIONS.map((end) => stem + end),
      );
      const found = [...typed, path, declared, ...completed].find(
        (each) => this.project.paths.has(each) && this.project.familyOf(each),
      );
      if (found !== undefined) return found;
    }
    return undefined;
  }
}
