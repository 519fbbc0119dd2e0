import type { Database, SqlValue } from "@amk/core/sqlite";
import { USE_ROLES } from "../facts/occurrences.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { Family } from "../languages/catalog.js";
import type { FileTable } from "./files.js";
import { bitsOf } from "./occurrences.js";
import { fileOf, idRange, SYMBOLS_OF_FILES } from "./schema.js";
import { SymbolCache, type Named } from "./symbol-cache.js";

/** A symbol, with what queries need to know of its file. */
export interface SymbolRow {
  id: number;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  path: string;
  line: number;
  startLine: number;
  endLine: number;
  signature: string;
  fingerprint: string;
  family: Family;
  unit: string;
  isExported: number;
  isLocal: number;
  isTest: number;
  isGenerated: number;
}

/** A symbol must meet every condition that is given. Give `ids`, `name`, `names`, `file` or `unit`, or all are scanned. */
export interface SymbolFilter {
  ids?: readonly number[];
  name?: string;
  names?: readonly string[];
  qualifiedName?: string;
  qualifiedNames?: readonly string[];
  /** The qualified name of a symbol that it is declared in, at any depth. */
  within?: string;
  fingerprints?: readonly string[];
  kind?: SymbolKind;
  isLocal?: boolean;
  file?: number;
  family?: Family;
  unit?: string;
}

/** The cheap part of a symbol, for the questions that go through many. */
export type SymbolSummary = Pick<SymbolRow, "id" | "name" | "qualifiedName" | "line" | "endLine" | "isLocal">;

export interface SymbolTerms extends Pick<
  SymbolRow,
  "id" | "name" | "qualifiedName" | "kind" | "line" | "startLine" | "endLine" | "isLocal"
> {
  /** For `documentationTerms` to read. */
  documentation: string;
}

export interface EmbeddedSymbol extends Pick<
  SymbolRow,
  "id" | "kind" | "path" | "name" | "qualifiedName" | "startLine" | "endLine"
> {
  /** The digest of its file. */
  digest: string;
  /** It changes with the symbol's code or comment, and not when the symbol only moves. */
  identity: string;
}

export interface SymbolColumns {
  ids: number[];
  names: string[];
  /** 0 where it is the same as the name. */
  qualifiedNames: (string | 0)[];
  lines: number[];
  areLocal: number[];
}

export interface SharedSymbol extends Pick<SymbolRow, "qualifiedName" | "kind" | "path" | "line"> {
  /** How many other files use it, tests aside. */
  dependents: number;
}

// CROSS JOIN makes SQLite start from the symbols, whose indexes are the selective ones.
const WITH_FILES = `symbols s CROSS JOIN files f ON f.id = ${fileOf("s.id")}`;
const IN_LIST = "IN (SELECT value FROM json_each(?))";
const SUMMARY =
  "s.id, s.name, s.qualified_name AS qualifiedName, s.line, s.end_line AS endLine, s.is_local AS isLocal";
const TERMS = `s.id, s.name, s.kind, s.line, s.start_line AS startLine, s.end_line AS endLine, s.is_local AS isLocal,
  s.qualified_name AS qualifiedName, s.documentation`;
/** A documentation's terms, or else the hash that comes before its place. */
const DOCUMENTED_AS =
  "iif(s.documentation LIKE ' %', s.documentation, substr(s.documentation, 1, instr(s.documentation, ' ')))";

/** Up to this many lookups, SQLite's own filters are quicker than reading all the candidates to keep them. */
const FEW_LOOKUPS = 50;
/** After this many, a scan of the whole table costs less than it saves. */
const MANY_LOOKUPS = 1_000;

export class SymbolTable {
  readonly #summaries = new Map<number, SymbolSummary | undefined>();
  readonly #cache: SymbolCache;
  #lookups = 0;

  constructor(
    private readonly database: Database,
    files: FileTable,
  ) {
    this.#cache = new SymbolCache(database, files);
  }

  /** `undefined` for the top level of a file. */
  withId(id: number): SymbolRow | undefined {
    return this.#cache.withId(id);
  }

  /** Reads in one batch the symbols that will be asked for one by one. */
  preload({ ids = [], named = [] }: { ids?: readonly number[]; named?: readonly Named[] }): void {
    this.#cache.load(ids);
    this.#cache.loadNamed(named);
  }

  /** The symbols of a name, of which those that are no members of an interface may be left out. */
  maybeInInterfaces(name: string, family: Family): SymbolRow[] {
    return this.where(
      this.#lookups > MANY_LOOKUPS ? { ids: this.#cache.inInterfaces(name), family } : { name, family },
    );
  }

  /** By path, and then in source order with an owner before its members. */
  where(filter: SymbolFilter): SymbolRow[] {
    if (filter.ids?.length === 0) return [];
    this.#lookups += filter.ids?.length || 1;
    const known = this.#lookups > FEW_LOOKUPS && this.#cache.where(filter);
    if (known) return known;
    const columns = `s.id, s.name, s.qualified_name AS qualifiedName, s.kind, f.path, s.line, s.start_line AS startLine,
      s.end_line AS endLine, s.signature, s.fingerprint, f.family, f.unit, s.is_exported AS isExported,
      s.is_local AS isLocal, f.is_test AS isTest, f.is_generated AS isGenerated`;
    return this.#select(columns, filter, "ORDER BY f.path, s.start_line, s.end_line DESC, s.qualified_name");
  }

  count(filter: SymbolFilter): number {
    return this.#select<{ count: number }>("count(*) AS count", filter)[0]?.count ?? 0;
  }

  summaries(filter: SymbolFilter): SymbolSummary[] {
    const list = `json_group_array(json_object('id', s.id, 'name', s.name, 'qualifiedName', s.qualified_name,
      'line', s.line, 'endLine', s.end_line, 'isLocal', s.is_local)) AS list`;
    return JSON.parse(this.#select<{ list: string }>(list, filter)[0]?.list ?? "[]");
  }

  /** `undefined` for the top level of a file. */
  summaryOf(id: number): SymbolSummary | undefined {
    const loaded = this.#cache.ifLoaded(id);
    if (loaded) return loaded;
    if (!this.#summaries.has(id))
      this.#summaries.set(
        id,
        this.database.query<SymbolSummary>(`SELECT ${SUMMARY} FROM symbols s WHERE id = ?`).get(id),
      );
    return this.#summaries.get(id);
  }

  /** Only what tells which symbols of a file own which, in no set order. */
  namesIn(
    file: number,
  ): [id: number, qualifiedName: string, kind: SymbolKind, isLocal: number, line: number][] {
    const sql = `SELECT json_group_array(json_array(id, qualified_name, kind, is_local, line)) AS list FROM symbols
      WHERE id BETWEEN ? AND ?`;
    return JSON.parse(this.database.query<{ list: string }>(sql).get(...idRange(file))?.list ?? "[]");
  }

  /** In source order, with an owner before its members. */
  termsIn(file: number): SymbolTerms[] {
    return this.#select(TERMS, { file }, "ORDER BY s.start_line, s.end_line DESC, s.qualified_name");
  }

  /** All the symbols, or those of one kind, as one list for each column. */
  columns(kind?: SymbolKind): SymbolColumns {
    const sql = `SELECT json_group_array(id) AS ids, json_group_array(name) AS names,
      json_group_array(iif(qualified_name = name, 0, qualified_name)) AS qualifiedNames,
      json_group_array(line) AS lines, json_group_array(is_local) AS areLocal
      FROM symbols WHERE ?1 IS NULL OR kind = ?1`;
    const row = this.database.query<Record<keyof SymbolColumns, string>>(sql).get(kind ?? null);
    return {
      ids: JSON.parse(row?.ids ?? "[]"),
      names: JSON.parse(row?.names ?? "[]"),
      qualifiedNames: JSON.parse(row?.qualifiedNames ?? "[]"),
      lines: JSON.parse(row?.lines ?? "[]"),
      areLocal: JSON.parse(row?.areLocal ?? "[]"),
    };
  }

  distinctNames(): string[] {
    // SQLite returns one string much sooner than a row for each name.
    const sql =
      "SELECT group_concat(name, char(10)) AS names FROM (SELECT DISTINCT name FROM symbols ORDER BY name)";
    return this.database.query<{ names: string | null }>(sql).get()?.names?.split("\n") ?? [];
  }

  /** The top-level interfaces that declare a method with one of these names. */
  interfacesDeclaring(names: readonly string[]): number[] {
    const sql = `
      SELECT owner.id FROM symbols method CROSS JOIN symbols owner
        ON owner.name = substr(method.qualified_name, 1, length(method.qualified_name) - length(method.name) - 1)
        AND ${fileOf("owner.id")} = ${fileOf("method.id")}
      WHERE method.name ${IN_LIST} AND method.kind = 'method' AND owner.kind = 'interface' AND NOT owner.is_local`;
    return this.database
      .query<{ id: number }>(sql)
      .all(JSON.stringify(names))
      .map(({ id }) => id);
  }

  /** Locals, fields and generated code are many and say little, so they get no vector. Those in tests come first. */
  toEmbed(): EmbeddedSymbol[] {
    const sql = `
      SELECT s.id, s.kind, f.path, f.digest, s.name, s.qualified_name AS qualifiedName, s.start_line AS startLine,
        s.end_line AS endLine, s.qualified_name || ' ' || s.fingerprint || ${DOCUMENTED_AS} AS identity
      FROM ${WITH_FILES} WHERE NOT s.is_local AND NOT f.is_generated AND s.kind <> 'property'
      ORDER BY f.is_test DESC, s.id`;
    return this.database.query<EmbeddedSymbol>(sql).all();
  }

  /** The symbols that other files use, the most used first. Tests and generated code count on neither side. */
  mostShared(): SharedSymbol[] {
    const sql = `
      WITH used AS (
        SELECT symbol, count(*) AS dependents FROM occurrences
        WHERE symbol <> 0 AND roles & ? AND file <> ${fileOf("symbol")}
          AND file NOT IN (SELECT id FROM files WHERE is_test OR is_generated)
        GROUP BY symbol)
      SELECT s.qualified_name AS qualifiedName, s.kind, f.path, s.line, dependents
      FROM used CROSS JOIN ${WITH_FILES}
      WHERE s.id = symbol AND NOT f.is_test AND NOT f.is_generated AND s.kind NOT IN ('namespace', 'property')
      ORDER BY dependents DESC, f.path, s.line`;
    return this.database.query<SharedSymbol>(sql).all(bitsOf(USE_ROLES));
  }

  #select<Row>(columns: string, filter: SymbolFilter, order = ""): Row[] {
    if (filter.ids?.length === 0) return [];
    const conditions = ["TRUE"];
    const parameters: SqlValue[] = [];
    const add = (condition: string, ...values: SqlValue[]) => {
      conditions.push(condition);
      parameters.push(...values);
    };

    const { ids, name, names, qualifiedName, qualifiedNames, within, fingerprints, kind, isLocal } = filter;
    if (ids) add(`s.id ${IN_LIST}`, JSON.stringify(ids));
    if (name !== undefined) add("s.name = ?", name);
    if (names) add(`s.name ${IN_LIST}`, JSON.stringify(names));
    if (qualifiedName !== undefined) add("s.qualified_name = ?", qualifiedName);
    if (qualifiedNames) add(`s.qualified_name ${IN_LIST}`, JSON.stringify(qualifiedNames));
    // "/" is the character after the dot.
    if (within !== undefined)
      add("s.qualified_name > ? AND s.qualified_name < ?", `${within}.`, `${within}/`);
    if (fingerprints) add(`s.fingerprint ${IN_LIST}`, JSON.stringify(fingerprints));
    if (kind !== undefined) add("s.kind = ?", kind);
    if (isLocal !== undefined) add("s.is_local = ?", Number(isLocal));
    if (filter.file !== undefined) add("s.id BETWEEN ? AND ?", ...idRange(filter.file));
    if (filter.family !== undefined) add("f.family = ?", filter.family);
    if (filter.unit !== undefined) add("f.unit = ?", filter.unit);

    const isByUnit =
      filter.unit !== undefined && [ids, name, names, filter.file].every((each) => each === undefined);
    const sql = `SELECT ${columns} FROM ${isByUnit ? SYMBOLS_OF_FILES : WITH_FILES} WHERE ${conditions.join(" AND ")} ${order}`;
    return this.database.query<Row>(sql).all(...parameters);
  }
}
