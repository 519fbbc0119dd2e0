// The whole project as numbered lists, of a size that another program can draw.
import type { Page } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { allFiles } from "../../model/files.js";
import type { CodeSymbol } from "../../model/symbols.js";
import { EDGE_KIND, fileIdOf, fileOf, idRange } from "../../store/schema.js";
import { fileDependencies } from "./dependencies.js";

/** A number that stands for a file or a symbol is its position in `files` or `symbols.items`. */
export interface GraphSummary {
  files: SummaryFile[];
  /** The most connected ones, by file and line. Tests and generated code are the first to be left out. */
  symbols: Page<SummarySymbol>;
  /** The certain calls among those symbols, each pair once. `from` is `null` at the top level of a file. */
  calls: { file: number; line: number; from: number | null; to: number }[];
}

interface SummaryFile {
  path: string;
  language: string;
  lines: number;
  symbols: number;
  isTest: boolean;
  generated: boolean;
  /** The files that it imports or uses. Tests have none. */
  uses: number[];
}

interface SummarySymbol extends Omit<CodeSymbol, "name" | "path" | "exported"> {
  file: number;
  /** How many there are in the whole project. */
  callers: number;
  callees: number;
}

type SymbolRow = Omit<SummarySymbol, "file"> & { id: number };

const PAIRS = `SELECT source, target, min(line) AS line FROM edges WHERE kind = ${EDGE_KIND.call} GROUP BY source, target`;

const MOST_CONNECTED = `
  WITH pairs AS MATERIALIZED (${PAIRS}),
    called AS (SELECT target AS id, count(*) AS callers FROM pairs GROUP BY target),
    calling AS (SELECT source AS id, count(*) AS callees FROM pairs GROUP BY source)
  SELECT s.id, qualified_name AS qualifiedName, kind, line, end_line AS endLine, signature,
    ifnull(callers, 0) AS callers, ifnull(callees, 0) AS callees
  FROM symbols s JOIN files f ON f.id = ${fileOf("s.id")}
    LEFT JOIN called ON called.id = s.id LEFT JOIN calling ON calling.id = s.id
  ORDER BY is_test OR is_generated, ifnull(callers, 0) + ifnull(callees, 0) DESC, end_line - line DESC, path, line
  LIMIT ?`;

export function graphSummary(database: Database, top: number): GraphSummary {
  const rows = allFiles(database).filter((file) => file.digest !== null);
  const fileNumbers = numbered(rows);
  const fileNumber = (id: number) => fileNumbers.get(id) ?? -1;

  const uses = rows.map(() => new Set<number>());
  for (const [user, used] of fileDependencies(database, rows))
    if (user !== used) uses[fileNumber(user)]?.add(fileNumber(used));

  const kept = database
    .query<SymbolRow>(MOST_CONNECTED)
    .all(top)
    .map((row) => ({ ...row, file: fileNumber(fileIdOf(row.id)) }))
    .sort((a, b) => a.file - b.file || a.line - b.line || b.endLine - a.endLine);
  const symbolNumbers = numbered(kept);

  const pairs = database.query<{ source: number; target: number; line: number }>(PAIRS).all();
  const calls = pairs.flatMap(({ source, target, line }) => {
    const [topLevel] = idRange(fileIdOf(source));
    const from = source === topLevel ? null : symbolNumbers.get(source);
    const to = symbolNumbers.get(target);
    if (from === undefined || to === undefined) return [];
    return [{ file: fileNumber(fileIdOf(source)), line, from, to }];
  });

  return {
    files: rows.map(({ path, language, lines, symbols, isTest, isGenerated }, number) => ({
      path,
      language,
      lines,
      symbols,
      isTest: isTest === 1,
      generated: isGenerated === 1,
      uses: [...(uses[number] ?? [])].sort((a, b) => a - b),
    })),
    symbols: {
      items: kept.map(({ id: _id, ...symbol }) => symbol),
      total: rows.reduce((sum, { symbols }) => sum + symbols, 0),
    },
    calls: calls.sort((a, b) => a.file - b.file || a.line - b.line || a.to - b.to),
  };
}

function numbered(rows: readonly { id: number }[]): Map<number, number> {
  return new Map(rows.map(({ id }, number) => [id, number]));
}
