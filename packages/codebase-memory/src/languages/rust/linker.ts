import type { Link, Linker, Project } from "../description.js";
import { fileNameOf, folderOf, isWithin, joinPath, nearestTo } from "../paths.js";
import { cratesOf, type Crate } from "./crates.js";

const OWNS_FOLDER = /^(mod|lib|main)\.rs$/;

/** A specifier is a path of modules as the file would write it, or `./` and the value of a `path` attribute. */
export function rustLinker(project: Project): Linker {
  const tree = new ModuleTree(project);

  return (specifier, importer): Link => {
    if (specifier.startsWith("./")) {
      const unit = joinPath(folderOf(importer), specifier);
      return project.paths.has(unit) ? { unit } : "missing";
    }
    const [start = "", ...names] = specifier.split("::");
    // A single name here must be a crate, because the reader has already bound the file's own modules.
    let file = tree.start(start, importer) ?? (names.length > 0 ? tree.child(importer, [start]) : undefined);
    if (file === undefined) return start === "super" ? "missing" : "external";

    // A name that has no file is an inline module, or an item of the last file.
    let inline: string[] = [];
    for (const name of names) {
      const next: string | undefined =
        name === "super" ? tree.parent(file) : tree.child(file, [...inline, name]);
      inline = next === undefined ? [...inline, name] : [];
      file = next ?? file;
    }
    return file === importer && names.length > 0 ? "missing" : { unit: file };
  };
}

/** Finds the file of each module. The paths are usually enough, and otherwise the `mod` declarations are read. */
class ModuleTree {
  readonly #crates: Crate[];
  readonly #roots: Set<string>;
  readonly #filesByFolder = new Map<string, string[]>();
  readonly #parents = new Map<string, string | undefined>();

  constructor(private readonly project: Project) {
    this.#crates = cratesOf(project);
    this.#roots = new Set(this.#crates.flatMap(({ roots }) => roots));
    for (const path of [...project.paths].filter((each) => each.endsWith(".rs")).sort()) {
      const files = this.#filesByFolder.get(folderOf(path)) ?? [];
      files.push(path);
      this.#filesByFolder.set(folderOf(path), files);
    }
  }

  start(name: string, importer: string): string | undefined {
    if (name === "self") return importer;
    if (name === "super") return this.parent(importer);
    return name === "crate" ? this.#root(importer) : this.#library(name, importer);
  }

  child(file: string, names: readonly string[]): string | undefined {
    // A root file with any name, such as `tests/api.rs`, has its modules beside it.
    const beside = OWNS_FOLDER.test(fileNameOf(file)) || this.parent(file) === undefined;
    const folders = [...(beside ? [folderOf(file)] : []), file.slice(0, -".rs".length)];
    return folders
      .map((folder) => joinPath(folder, ...names))
      .flatMap((stem) => [`${stem}.rs`, `${stem}/mod.rs`])
      .find((path) => path !== file && this.project.paths.has(path));
  }

  parent(file: string): string | undefined {
    if (!this.#parents.has(file)) this.#parents.set(file, this.#findParent(file));
    return this.#parents.get(file);
  }

  #findParent(file: string): string | undefined {
    if (this.#roots.has(file) || /^(lib|main)\.rs$/.test(fileNameOf(file))) return undefined;
    const stem = file.replace(/(\/mod)?\.rs$/, "");
    const folder = folderOf(stem);
    const [owner] = [`${folder}/mod.rs`, `${folder}.rs`].filter((path) => this.project.paths.has(path));
    if (owner) return owner;

    const siblings = (this.#filesByFolder.get(folder) ?? []).filter((path) => path !== file);
    const roots = siblings.filter((path) => this.#roots.has(path) || OWNS_FOLDER.test(fileNameOf(path)));
    if (roots.length === 1 && fileNameOf(folder) === "src") return roots[0];

    const declares = (path: string) => this.project.read(path)?.includes(`mod ${fileNameOf(stem)};`);
    return (file.endsWith("/mod.rs") && roots.length === 0 ? siblings : roots).find(declares);
  }

  #root(file: string): string {
    const parent = this.parent(file);
    if (parent !== undefined) return this.#root(parent);

    // If only a `path` attribute or a macro names a file, it is assumed to belong to the library around it.
    const library = this.#cratesAround(file)[0]?.library?.path;
    const isRoot = this.#roots.has(file) || /(^|\/)(main\.rs|build\.rs|bin\/[^/]+)$/.test(file);
    return library && !isRoot && isWithin(file, folderOf(library)) ? library : file;
  }

  #library(name: string, importer: string): string | undefined {
    const renamed = this.#cratesAround(importer).flatMap(({ packages }) => packages.get(name) ?? [])[0];
    const libraries = this.#crates
      .filter((crate) => (renamed === undefined ? crate.library?.name === name : crate.name === renamed))
      .flatMap(({ library }) => library?.path ?? []);
    const folder = nearestTo(importer, libraries.map(folderOf));
    return libraries.find((path) => folderOf(path) === folder);
  }

  /** The result is ordered from the innermost to the outermost. */
  #cratesAround(file: string): Crate[] {
    return this.#crates
      .filter(({ folder }) => isWithin(file, folder))
      .sort((a, b) => b.folder.length - a.folder.length);
  }
}
