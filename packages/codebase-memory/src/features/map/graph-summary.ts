// The whole project as numbered lists, of a size that another program can draw.
import type { Page } from "@amk/core/output";
import { CALL_ROLES, type TracedOccurrence } from "../../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../../facts/symbol-ids.js";
import { byPathAndLine, uniqueBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import type { CodeSymbol } from "../../model/symbols.js";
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

/** The symbols that `first` names, as `path#name`, are kept before all others. The rows come with the summary. */
export function graphSummary(model: Model, top: number, first: readonly string[] = []) {
  const rows = model.files.all().filter((file) => file.digest !== null);
  const fileNumbers = numbered(rows);
  const fileNumber = (id: number) => fileNumbers.get(id) ?? -1;

  const uses = rows.map(() => new Set<number>());
  for (const [user, used] of fileDependencies(model, rows))
    if (user !== used) uses[fileNumber(user)]?.add(fileNumber(used));

  const pairs = callPairs(model);
  const { callers, callees, best } = mostConnected(model, pairs, top, new Set(first));
  const fileOf = ({ id }: SymbolRow) => fileNumber(fileIdOf(id));
  const kept = model.symbols
    .where({ ids: best.map(({ id }) => id) })
    .toSorted((a, b) => fileOf(a) - fileOf(b) || a.line - b.line || b.endLine - a.endLine);
  const symbolNumbers = numbered(kept);

  const calls = pairs.flatMap(({ enclosing: source, symbol: target, line }) => {
    const from = source === topLevelOf(fileIdOf(source)) ? null : symbolNumbers.get(source);
    const to = symbolNumbers.get(target);
    if (from === undefined || to === undefined) return [];
    return [{ file: fileNumber(fileIdOf(source)), line, from, to }];
  });

  const summary: GraphSummary = {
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
      items: kept.map((symbol) => {
        const { id, qualifiedName, kind, line, endLine, signature } = symbol;
        const counts = { callers: callers.get(id) ?? 0, callees: callees.get(id) ?? 0 };
        return { qualifiedName, kind, line, endLine, signature, ...counts, file: fileOf(symbol) };
      }),
      total: rows.reduce((sum, { symbols }) => sum + symbols, 0),
    },
    calls: calls.sort((a, b) => a.file - b.file || a.line - b.line || a.to - b.to),
  };
  const byRank = best.flatMap(({ id }) => kept[symbolNumbers.get(id) ?? -1] ?? []);
  return { summary, files: rows, symbols: kept, byRank };
}

/** The first call from each symbol to each other. */
function callPairs(model: Model): TracedOccurrence[] {
  return uniqueBy(
    model.occurrences.allTraced(CALL_ROLES),
    ({ enclosing, symbol }) => `${enclosing} ${symbol}`,
  );
}

function mostConnected(
  model: Model,
  pairs: readonly TracedOccurrence[],
  top: number,
  first: ReadonlySet<string>,
) {
  const [callers, callees] = [new Map<number, number>(), new Map<number, number>()];
  for (const { enclosing, symbol } of pairs) {
    callers.set(symbol, (callers.get(symbol) ?? 0) + 1);
    callees.set(enclosing, (callees.get(enclosing) ?? 0) + 1);
  }

  const ranked = model.symbols.summaries({}).map(({ id, qualifiedName, line, endLine }) => {
    const { path = "", isTest = 0, isGenerated = 0 } = model.files.withId(fileIdOf(id)) ?? {};
    const connections = (callers.get(id) ?? 0) + (callees.get(id) ?? 0);
    const tier = first.has(`${path}#${qualifiedName}`) ? -1 : isTest | isGenerated;
    return { id, path, line, length: endLine - line, tier, connections };
  });
  ranked.sort(
    (a, b) => a.tier - b.tier || b.connections - a.connections || b.length - a.length || byPathAndLine(a, b),
  );
  return { callers, callees, best: ranked.slice(0, top) };
}

function numbered(rows: readonly { id: number }[]): Map<number, number> {
  return new Map(rows.map(({ id }, number) => [id, number]));
}
