import type { Database } from "@amk/core/sqlite";
import { allFiles, type FileRow } from "../../model/files.js";
import { classesConstructedBy } from "../../model/constructions.js";
import { importLinks } from "../../model/import-links.js";
import { Lineage, isCalledImplicitly, overriddenBy, variantsOf } from "../../model/relatives.js";
import { symbolsInFile, type SymbolRow } from "../../model/symbols.js";
import { viaOf } from "../../model/uses.js";
import { EDGE_KIND, fileIdOf, symbolId } from "../../store/schema.js";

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
  readonly lineage: Lineage;
  readonly #files: Map<number, FileRow>;
  readonly #symbols = new Map<number, Map<number, SymbolRow>>();
  readonly #links = new Map<number, Link[]>();
  #importers: Map<number, Link[]> | undefined;

  constructor(readonly database: Database) {
    this.lineage = new Lineage(database);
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
    const as = (relation: Relation, others: readonly SymbolRow[], withSuper = true) =>
      others.flatMap(({ id }) => this.#edgesTo(id, withSuper)).map((link) => ({ ...link, relation }));

    const { surely, overloaded, inheriting } = classesConstructedBy(database, symbol);
    const constructed = [...surely, ...overloaded, ...inheriting];
    const owner =
      constructed.length === 0 && isCalledImplicitly(symbol) ? this.lineage.ownerOf(symbol) : undefined;
    return [
      ...this.#edgesTo(symbol.id),
      ...constructed.flatMap(({ id }) => this.#edgesTo(id)).filter(({ relation }) => relation === "calls"),
      // `super.f()` leads up, and never to another override.
      ...as("dispatch", overriddenBy(database, symbol, this.lineage), false),
      ...as("dispatch", variantsOf(database, symbol)),
      ...as("implicit", owner ? [owner] : []),
    ];
  }

  #edgesTo(id: number, withSuper = true): Link[] {
    const relationOf = (kind: number): Relation =>
      kind === EDGE_KIND.call ? "calls" : kind === EDGE_KIND.supertype ? "extends" : "uses";
    return this.database
      .query<{ source: number; line: number; kind: number; via: number }>(
        "SELECT source, line, kind, via FROM edges WHERE target = ?",
      )
      .all(id)
      .filter(({ via }) => withSuper || viaOf(via) !== "super")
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
