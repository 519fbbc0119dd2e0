import type { Database } from "@amk/core/sqlite";
import { isWithin } from "../../languages/paths.js";
import { tally } from "../coverage.js";
import type { FileRow } from "../../model/files.js";
import { ownerNameOf, symbolsInFile, type SymbolRow } from "../../model/symbols.js";
import { fileOf, idRange } from "../../store/schema.js";
import { fileDependencies, groupDependencies, groupsOf, type FilePair } from "./dependencies.js";
import { divideIntoModules, mappedFiles, STANDARD_MODULES, type ModuleFiles } from "./modules.js";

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

/** Everything that a shard could say, each list with its most telling items first. */
export interface ShardContent {
  path: string;
  /** Of the whole folder. */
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

  constructor(private readonly database: Database) {
    this.#files = mappedFiles(database);
    this.modules = divideIntoModules(this.#files, STANDARD_MODULES);
    this.#pairs = fileDependencies(database, this.#files);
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
    const symbols = symbolsInFile(this.database, file.id).filter(({ isLocal }) => !isLocal);
    const namespaces = new Set(
      symbols.filter(({ kind }) => kind === "namespace").map((each) => each.qualifiedName),
    );
    // A namespace that many files open around their classes says nothing of this one.
    const isWrapper = ({ kind, qualifiedName }: SymbolRow) =>
      kind === "namespace" &&
      (file.family === "c" ||
        symbols.some((each) => ownerNameOf(each) === qualifiedName && each.kind === "class"));
    const top = symbols.filter(
      (each) => !isWrapper(each) && (ownerNameOf(each) === "" || namespaces.has(ownerNameOf(each))),
    );
    const exported = top.filter(({ isExported }) => isExported);

    const sql = `SELECT target, count(DISTINCT ${fileOf("source")}) AS users FROM edges WHERE target BETWEEN ? AND ? GROUP BY target`;
    const rows = this.database.query<{ target: number; users: number }>(sql).all(...idRange(file.id));
    const users = new Map(rows.map((row) => [row.target, row.users]));
    const main = (exported.length > 0 ? exported : top).sort(
      (a, b) => (users.get(b.id) ?? 0) - (users.get(a.id) ?? 0),
    );
    return [...new Set(main.map(({ name }) => name))];
  }

  #externalImports(files: readonly FileRow[]): string[] {
    const imports = this.database.query<{ specifier: string }>(
      "SELECT specifier FROM imports WHERE file = ? AND status = 'external' AND NOT is_tentative",
    );
    const specifiers = files.filter(({ isTest }) => !isTest).flatMap(({ id }) => imports.all(id));
    return Object.keys(tally(specifiers.map(({ specifier }) => specifier)));
  }
}
