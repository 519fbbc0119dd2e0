import type { Database } from "@amk/core/sqlite";
import { allFiles, type FileRow } from "../queries/file-lookup.js";
import { directSubtypes } from "../queries/hierarchy.js";
import { importLinks } from "../queries/import-links.js";
import {
  classConstructedBy,
  isCalledImplicitly,
  overriddenBy,
  ownerOf,
  variantsOf,
} from "../queries/relatives.js";
import { symbolsInFile, type SymbolRow } from "../queries/symbols.js";
import { EDGE_KIND, fileIdOf, symbolId } from "../store/schema.js";

/**
 * How one piece of code depends on another. The last three are not certain: a call of a supertype's method or of
 * another platform's definition, a use of a type whose method the language calls, and an untraced call by name.
 */
export type Relation =
  "calls" | "uses" | "extends" | "overrides" | "imports" | "dispatch" | "implicit" | "name";

const UNCERTAIN: ReadonlySet<Relation> = new Set(["dispatch", "implicit", "name"]);

export function isCertain({ relation }: Link): boolean {
  return !UNCERTAIN.has(relation);
}

/** A node is a symbol's id, or that of a file's top level. */
export interface Link {
  source: number;
  line: number;
  relation: Relation;
}

export function topLevelOf(file: number): number {
  return symbolId(file, 0);
}

/** The code graph with its arrows turned round, read from the index as a walk needs it. */
export class ReverseGraph {
  readonly #files: Map<number, FileRow>;
  readonly #symbols = new Map<number, Map<number, SymbolRow>>();
  readonly #links = new Map<number, Link[]>();
  readonly #interfaceMethods = new Map<string, SymbolRow[]>();
  #importers: Map<number, Link[]> | undefined;

  constructor(readonly database: Database) {
    this.#files = new Map(allFiles(database).map((file) => [file.id, file]));
  }

  fileOf(node: number): FileRow | undefined {
    return this.#files.get(fileIdOf(node));
  }

  /** `undefined` for a file's top level. */
  symbol(node: number): SymbolRow | undefined {
    return this.#symbolsIn(fileIdOf(node)).get(node);
  }

  symbolsIn(file: number): SymbolRow[] {
    return [...this.#symbolsIn(file).values()];
  }

  nameOf(node: number): string {
    return this.symbol(node)?.qualifiedName ?? this.fileOf(node)?.path ?? "";
  }

  /** For what is declared inside a function, that function; any other node is its own host. */
  hostOf(node: number): number {
    const local = this.symbol(node);
    if (!local?.isLocal) return node;
    const host = this.symbolsIn(fileIdOf(node)).findLast(
      ({ isLocal, qualifiedName, startLine }) =>
        !isLocal && startLine <= local.startLine && local.qualifiedName.startsWith(`${qualifiedName}.`),
    );
    return host?.id ?? topLevelOf(fileIdOf(node));
  }

  /** What depends directly on a node. A file's top level runs when it is imported. */
  linksTo(node: number): Link[] {
    let links = this.#links.get(node);
    if (!links) {
      const symbol = this.symbol(node);
      links = symbol ? this.#usersOf(symbol) : this.#importersOf(fileIdOf(node));
      this.#links.set(node, links);
    }
    return links;
  }

  /** The calls that could not be traced, and that may mean a symbol of this name. It need no longer exist. */
  callsByName({ name, kind, family }: Pick<SymbolRow, "name" | "kind" | "family">): Link[] {
    const sql = "SELECT source, line FROM loose_calls WHERE name = ? AND has_receiver >= ?";
    return this.database
      .query<{ source: number; line: number }>(sql)
      .all(name, Number(kind === "method" || kind === "property"))
      .filter(({ source }) => this.fileOf(source)?.family === family)
      .map(({ source, line }) => ({ source, line, relation: "name" }));
  }

  #usersOf(symbol: SymbolRow): Link[] {
    const { database } = this;
    const as = (relation: Relation, others: readonly SymbolRow[]) =>
      others.flatMap(({ id }) => this.#edgesTo(id)).map((link) => ({ ...link, relation }));

    const constructed = classConstructedBy(database, symbol);
    const owner = !constructed && isCalledImplicitly(symbol) ? ownerOf(database, symbol) : undefined;
    return [
      ...this.#edgesTo(symbol.id),
      ...(constructed ? this.#constructions(constructed, symbol.name) : []),
      ...as("dispatch", overriddenBy(database, symbol, this.#interfaceMethods)),
      ...as("dispatch", variantsOf(database, symbol)),
      ...as("implicit", owner ? [owner] : []),
    ];
  }

  /** Of a class, and of those that inherit its constructor. */
  #constructions(type: SymbolRow, constructorName: string): Link[] {
    const types = new Map([[type.id, type]]);
    for (const each of types.values()) {
      for (const subtype of directSubtypes(this.database, each)) {
        const own = `${subtype.qualifiedName}.${constructorName}`;
        const siblings = this.symbolsIn(fileIdOf(subtype.id));
        if (!siblings.some(({ qualifiedName }) => qualifiedName === own)) types.set(subtype.id, subtype);
      }
    }
    return [...types.keys()]
      .flatMap((id) => this.#edgesTo(id))
      .filter(({ relation }) => relation === "calls");
  }

  #edgesTo(id: number): Link[] {
    const relationOf = (kind: number): Relation =>
      kind === EDGE_KIND.call ? "calls" : kind === EDGE_KIND.supertype ? "extends" : "uses";
    return this.database
      .query<{ source: number; line: number; kind: number }>(
        "SELECT source, line, kind FROM edges WHERE target = ?",
      )
      .all(id)
      .map(({ source, line, kind }) => ({ source, line, relation: relationOf(kind) }));
  }

  #importersOf(file: number): Link[] {
    if (!this.#importers) {
      this.#importers = new Map();
      for (const { importer, line, files } of importLinks(this.database, [...this.#files.values()])) {
        // An import of a whole package says nothing of one file in it; the uses of its symbols do.
        const [named] = files;
        if (!named || files.length > 1) continue;
        const links = this.#importers.get(named.id) ?? [];
        links.push({ source: topLevelOf(importer), line, relation: "imports" });
        this.#importers.set(named.id, links);
      }
    }
    return this.#importers.get(file) ?? [];
  }

  #symbolsIn(file: number): Map<number, SymbolRow> {
    let symbols = this.#symbols.get(file);
    if (!symbols) {
      symbols = new Map(symbolsInFile(this.database, file).map((symbol) => [symbol.id, symbol]));
      this.#symbols.set(file, symbols);
    }
    return symbols;
  }
}
