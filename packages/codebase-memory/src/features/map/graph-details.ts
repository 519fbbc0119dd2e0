// The summary of the graph, with what a reader asks next about each of its symbols and dependencies.
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { importLinks } from "../../model/imports.js";
import type { FileRow, Model, ModelSource } from "../../model/model.js";
import { lineHistory, type LineHistory } from "../history/lines/line-history.js";
import { graphSummary, type GraphSummary } from "./graph-summary.js";
import { symbolUses, type SymbolUses } from "./symbol-uses.js";

export interface GraphDetails {
  /** In the order of the symbols. */
  uses: SymbolUses[];
  /** The paths and symbols that the uses name by number. */
  names: string[];
  /** For each file, and each file that it uses: the line of the import, or else of the first use. */
  lines: number[][];
  history?: LineHistory;
}

export async function detailedSummary(
  index: ModelSource,
  top: number,
  first: readonly string[],
): Promise<GraphSummary & { details: GraphDetails }> {
  const { summary, spans, ...details } = await index.query(
    (model) => {
      const { summary, files, symbols, byRank } = graphSummary(model, top, first);
      const spans = symbols.map(({ path, startLine, endLine }) => ({ path, line: startLine, endLine }));
      return {
        summary,
        spans,
        ...symbolUses(
          model,
          symbols,
          byRank,
          new Set(first),
          summary.symbols.items.map(({ callers }) => callers),
        ),
        lines: linesOf(model, files, summary),
      };
    },
    { text: true },
  );
  return { ...summary, details: { ...details, history: await lineHistory(index.root, spans) } };
}

function linesOf(model: Model, rows: readonly FileRow[], { files }: GraphSummary): number[][] {
  const imports = new Map<string, number>();
  for (const { importer, line, files: imported } of importLinks(model, rows))
    for (const { id } of imported)
      imports.set(`${importer} ${id}`, Math.min(line, imports.get(`${importer} ${id}`) ?? line));

  function firstUsesIn(user: number): Map<number, number> {
    const lines = new Map<number, number>();
    for (const { symbol, line } of model.occurrences.readTracedIn(user, USE_ROLES))
      lines.set(fileIdOf(symbol), Math.min(line, lines.get(fileIdOf(symbol)) ?? line));
    return lines;
  }
  return rows.map(({ id: user }, number) => {
    let firstUses: Map<number, number> | undefined;
    return (files[number]?.uses ?? []).map((other) => {
      const used = rows[other]?.id ?? 0;
      return imports.get(`${user} ${used}`) ?? (firstUses ??= firstUsesIn(user)).get(used) ?? 0;
    });
  });
}
