import { USE_ROLES } from "../../facts/occurrences.js";
import { conventionsOf } from "../../languages/catalog.js";
import { isWithin } from "../../languages/paths.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { ownerNameOf } from "../../model/symbols.js";
import { tally } from "../coverage.js";
import { fileDependencies, groupDependencies, groupsOf, type FilePair } from "./dependencies.js";
import { STANDARD_MODULES, divideIntoModules, mappedFiles, type ModuleFiles } from "./modules.js";

export interface ShardFile {
  path: string;
  lines: number;
  /** What it exports, or else all that it defines at its top; the most used first. */
  symbols: string[];
}

export interface Neighbour {
  path: string;
  /** How many files make the dependency. */
  files: number;
}

/** Everything that a shard could say, each list with its most important items first. */
export interface ShardContent {
  path: string;
  /** The totals of the whole folder. */
  size: { files: number; lines: number; symbols: number };
  /** The map's modules that lie below it, and have shards of their own. */
  submodules: { path: string; files: number; lines: number }[];
  /** Those outside its submodules. */
  files: ShardFile[];
  dependsOn: Neighbour[];
  usedBy: Neighbour[];
  /** What it imports from outside the project. */
  external: string[];
}

/** The map's modules and what joins them, from which any folder's shard can be drawn. */
export class Atlas {
  readonly modules: ModuleFiles[];
  readonly #files: FileRow[];
  readonly #pairs: FilePair[];

  constructor(private readonly model: Model) {
    this.#files = mappedFiles(model);
    this.modules = divideIntoModules(this.#files, STANDARD_MODULES);
    this.#pairs = fileDependencies(model, this.#files);
  }

  shardOf(path: string): ShardContent {
    const inside = this.#files.filter((file) => isWithin(file.path, path));
    const below = this.modules.filter((module) => module.path !== path && isWithin(module.path, path));
    const theirs = groupsOf(below);
    const own = inside.filter(({ id }) => !theirs.has(id));
    const dependencies = groupDependencies(this.#pairs, groupsOf([...this.modules, { path, files: own }]));

    const users = tally(this.#pairs.map(([, used]) => String(used)));
    const total = (key: "lines" | "symbols") => inside.reduce((sum, file) => sum + file[key], 0);
    return {
      path,
      size: { files: inside.length, lines: total("lines"), symbols: total("symbols") },
      submodules: below.map((module) => ({
        path: module.path,
        files: module.files.length,
        lines: module.lines,
      })),
      files: own
        .sort((a, b) => a.isTest - b.isTest || (users[b.id] ?? 0) - (users[a.id] ?? 0) || b.lines - a.lines)
        .map((file) => ({ path: file.path, lines: file.lines, symbols: this.#mainSymbols(file) })),
      dependsOn: dependencies
        .filter(({ from }) => from === path)
        .map(({ to, files }) => ({ path: to, files })),
      usedBy: dependencies.filter(({ to }) => to === path).map(({ from, files }) => ({ path: from, files })),
      external: this.#externalImports(own),
    };
  }

  #mainSymbols(file: FileRow): string[] {
    const symbols = this.model.symbols.where({ file: file.id }).filter(({ isLocal }) => !isLocal);
    const namespaces = new Set(
      symbols.filter(({ kind }) => kind === "namespace").map((each) => each.qualifiedName),
    );
    // A namespace that many files open around their classes is not a main symbol of this file.
    const isWrapper = ({ kind, qualifiedName }: SymbolRow) =>
      kind === "namespace" &&
      (conventionsOf(file).reopensNamespaces ||
        symbols.some((each) => ownerNameOf(each) === qualifiedName && each.kind === "class"));
    const top = symbols.filter(
      (each) => !isWrapper(each) && (ownerNameOf(each) === "" || namespaces.has(ownerNameOf(each))),
    );
    const exported = top.filter(({ isExported }) => isExported);

    const users = this.model.occurrences.fileCounts(file.id, USE_ROLES);
    const main = (exported.length > 0 ? exported : top).sort(
      (a, b) => (users.get(b.id) ?? 0) - (users.get(a.id) ?? 0),
    );
    return [...new Set(main.map(({ name }) => name))];
  }

  #externalImports(files: readonly FileRow[]): string[] {
    const specifiers = files
      .filter(({ isTest }) => !isTest)
      .flatMap(({ id }) => this.model.imports.inFile(id))
      .filter(({ status, isTentative }) => status === "external" && !isTentative);
    return Object.keys(tally(specifiers.map(({ specifier }) => specifier)));
  }
}
