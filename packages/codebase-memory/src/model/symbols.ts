import type { Database, SqlValue } from "@amk/core/sqlite";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { Family } from "../languages/catalog.js";
import { fileOf, idRange } from "../store/schema.js";

export interface CodeSymbol {
  name: string;
  /** With the names of the symbols around it, such as `Class.method`. */
  qualifiedName: string;
  kind: SymbolKind;
  path: string;
  line: number;
  endLine: number;
  /** One line, with secrets removed. */
  signature: string;
  exported: boolean;
}

/** A symbol with what only the queries need to know of it. */
export interface SymbolRow extends Omit<CodeSymbol, "exported"> {
  id: number;
  startLine: number;
  fingerprint: string;
  family: Family;
  unit: string;
  isExported: number;
  isLocal: number;
  isTest: number;
  isGenerated: number;
}

/** The symbols that meet a condition on `s`, the symbol, and `f`, its file. */
export function selectSymbols(database: Database, condition: string, ...parameters: SqlValue[]): SymbolRow[] {
  const sql = `
    SELECT s.id, s.name, s.qualified_name AS qualifiedName, s.kind, f.path, s.line, s.start_line AS startLine,
      s.end_line AS endLine, s.signature, s.fingerprint, f.family, f.unit, s.is_exported AS isExported,
      s.is_local AS isLocal, f.is_test AS isTest, f.is_generated AS isGenerated
    FROM symbols s JOIN files f ON f.id = ${fileOf("s.id")}
    WHERE ${condition}
    ORDER BY f.path, s.start_line, s.end_line DESC, s.qualified_name`;
  return database.query<SymbolRow>(sql).all(...parameters);
}

export function symbolsInFile(database: Database, file: number): SymbolRow[] {
  return selectSymbols(database, "s.id BETWEEN ? AND ?", ...idRange(file));
}

/** `Class` for `Class.method`; empty at the top of a file. */
export function ownerNameOf({ name, qualifiedName }: Pick<CodeSymbol, "name" | "qualifiedName">): string {
  return qualifiedName.slice(0, -name.length - 1);
}

export function toCodeSymbol({
  name,
  qualifiedName,
  kind,
  path,
  line,
  endLine,
  signature,
  isExported,
}: SymbolRow): CodeSymbol {
  return { name, qualifiedName, kind, path, line, endLine, signature, exported: isExported === 1 };
}

/** How many places use a symbol. */
export function useCount(database: Database, id: number): number {
  return (
    database.query<{ uses: number }>("SELECT count(*) AS uses FROM edges WHERE target = ?").get(id)?.uses ?? 0
  );
}
