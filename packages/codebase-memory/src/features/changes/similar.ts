// Older code that resembles new code, and so shows how such things are written here.
import type { SimilarSymbol } from "@amk/core";
import { tokenize } from "@amk/core/search";
import type { ReverseGraph } from "../impact/reverse-graph.js";
import { folderOf } from "../../languages/paths.js";
import { selectSymbols, type SymbolRow } from "../../model/symbols.js";
import { EDGE_KIND, fileIdOf } from "../../store/schema.js";

const KINDS = new Set(["function", "method", "class", "struct", "interface"]);
const MAX_SIMILAR = 2;
/** Whatever more places than this use, or are named, says nothing about any two of them. */
const MAX_SHARERS = 60;
/** One common callee or one common word is chance. */
const MIN_SCORE = 1;

interface Likeness {
  symbol: SymbolRow;
  score: number;
  extended: string[];
  used: string[];
}

export function similarFinder(graph: ReverseGraph, added: readonly SymbolRow[]) {
  const isNew = new Set(added.map(({ id }) => id));

  return (symbol: SymbolRow): SimilarSymbol[] => {
    if (!KINDS.has(symbol.kind)) return [];
    const users = new Set(graph.linksTo(symbol.id).map(({ source }) => source));
    const isPeer = (other: SymbolRow) =>
      other.kind === symbol.kind &&
      other.family === symbol.family &&
      !(other.isTest || other.isGenerated || other.isLocal || isNew.has(other.id) || users.has(other.id));

    return candidatesFor(graph, symbol)
      .filter((each) => isPeer(each.symbol))
      .map((each) => judge(symbol, each))
      .filter(({ score }) => score >= MIN_SCORE)
      .sort((a, b) => b.score - a.score || (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1))
      .slice(0, MAX_SIMILAR)
      .map(({ qualifiedName, path, line, reason }) => ({ qualifiedName, path, line, reason }));
  };
}

/** Its neighbours, its namesakes, and whatever uses or extends the same things. */
function candidatesFor(graph: ReverseGraph, symbol: SymbolRow): Likeness[] {
  const { database } = graph;
  const found = new Map<number, Likeness>();
  const entryOf = (other: SymbolRow) => {
    const entry = found.get(other.id) ?? { symbol: other, score: 0, extended: [], used: [] };
    found.set(other.id, entry);
    return entry;
  };

  for (const other of graph.symbolsIn(fileIdOf(symbol.id))) entryOf(other);
  const fewNamesakes = `s.name = ? AND (SELECT count(*) FROM symbols WHERE name = ?) <= ${MAX_SHARERS}`;
  for (const other of selectSymbols(database, fewNamesakes, symbol.name, symbol.name)) entryOf(other);

  const targets = database
    .query<{ target: number; kind: number }>("SELECT DISTINCT target, kind FROM edges WHERE source = ?")
    .all(symbol.id);
  for (const { target, kind } of targets) {
    const sharing = "s.id IN (SELECT DISTINCT source FROM edges WHERE target = ? AND kind = ? LIMIT ?)";
    const sharers = selectSymbols(database, sharing, target, kind, MAX_SHARERS + 1);
    const isBase = kind === EDGE_KIND.supertype;
    if (sharers.length > MAX_SHARERS && !isBase) continue;
    for (const entry of sharers.map(entryOf)) {
      entry.score += isBase ? 1 : 1 / Math.log2(2 + sharers.length);
      (isBase ? entry.extended : entry.used).push(graph.nameOf(target));
    }
  }
  return [...found.values()];
}

function judge(symbol: SymbolRow, { symbol: other, score, extended, used }: Likeness) {
  const [own, theirs] = [new Set(tokenize(symbol.name)), new Set(tokenize(other.name))];
  const common = [...own].filter((term) => theirs.has(term)).length;
  const byName = common / Math.max(1, own.size, theirs.size);
  const byPlace = other.path === symbol.path ? 0.5 : folderOf(other.path) === folderOf(symbol.path) ? 0.3 : 0;

  const listed = (names: string[]) => [...new Set(names)].sort().slice(0, 3).join(", ");
  const reasons = [
    extended.length > 0 && `also extends ${listed(extended)}`,
    used.length > 0 && `also uses ${listed(used)}`,
    common > 0 && (other.name === symbol.name ? "the same name" : "a like name"),
  ];
  return { ...other, score: score + 0.9 * byName + byPlace, reason: reasons.filter(Boolean).join("; ") };
}
