import type { Database, SqlValue } from "@amk/core/sqlite";
import type { ParsedFile, SkippedFile } from "../facts/parsed-file.js";
import { symbolId } from "../facts/symbol-ids.js";
import type { Language } from "../languages/catalog.js";
import { bulkInsert } from "./bulk-insert.js";
import { writeFormerReading } from "./former-outlines.js";
import { eraseResolution } from "./resolutions.js";
import { idRange } from "./schema.js";
import { writeWordFilter } from "./word-filters.js";

export interface FileIdentity {
  id: number;
  path: string;
  language: Language;
  unit: string;
}

export function writeFile(
  database: Database,
  { id, path, language, unit }: FileIdentity,
  result: ParsedFile | SkippedFile,
): void {
  const parsed = result.outcome === "parsed" ? result : undefined;
  const [problem, detail] = problemOf(result);
  database
    .query("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, NULL)")
    .run(
      id,
      path,
      language.family,
      language.name,
      unit,
      parsed?.digest ?? null,
      parsed?.lines ?? 0,
      parsed?.symbols.length ?? 0,
      problem,
      detail,
      Number(parsed?.isGenerated ?? false),
      Number(parsed?.isEntryPoint ?? false),
      parsed?.testSign ?? "none",
    );
  if (!parsed) return;

  writeWordFilter(database, path, parsed.wordFilter);
  database
    .query("INSERT INTO facts VALUES (?, ?, ?, ?, ?)")
    .run(id, parsed.surface, parsed.inside, parsed.sites, parsed.locals);
  if (parsed.formerReading) writeFormerReading(database, id, parsed.formerReading);
  const values: SqlValue[] = [];
  for (const symbol of parsed.symbols.toSorted((a, b) => a.slot - b.slot)) {
    values.push(symbolId(id, symbol.slot), symbol.name, symbol.qualifiedName, symbol.kind);
    values.push(symbol.line, symbol.startLine, symbol.endLine, symbol.signature);
    values.push(Number(symbol.isExported), Number(symbol.isLocal), symbol.fingerprint);
    values.push(symbol.documentation);
  }
  bulkInsert(database, "symbols", 12, values);
}

function problemOf(result: ParsedFile | SkippedFile): [problem: string | null, detail: string | null] {
  if (result.outcome === "skipped") return [result.reason, result.detail];
  if (result.brokenAt === undefined) return [null, null];
  return ["syntax-error", `does not parse at line ${result.brokenAt}; the code around that is indexed`];
}

/** Removes all that came from a file's text but its imports, which are compared before they are replaced. */
export function eraseFile(database: Database, id: number): void {
  database.query("DELETE FROM word_filters WHERE path = (SELECT path FROM files WHERE id = ?)").run(id);
  database.query("DELETE FROM terms WHERE path = (SELECT path FROM files WHERE id = ?)").run(id);
  database.query("DELETE FROM files WHERE id = ?").run(id);
  database.query("DELETE FROM facts WHERE file = ?").run(id);
  database.query("DELETE FROM former_readings WHERE file = ?").run(id);
  database.query("DELETE FROM sketches WHERE file = ?").run(id);
  database.query("DELETE FROM symbols WHERE id BETWEEN ? AND ?").run(...idRange(id));
  eraseResolution(database, id);
}
