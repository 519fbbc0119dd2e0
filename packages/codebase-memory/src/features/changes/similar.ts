// Older code that resembles new code, and so shows how such things are written here.
import type { SimilarSymbol } from "@amk/core";
import { tokenize } from "@amk/core/search";
import { CALL_ROLES, REFERENCE_ROLES, type OccurrenceRole } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { folderOf } from "../../languages/paths.js";
import { byPathAndLine } from "../../model/lists.js";
import type { SymbolRow } from "../../model/model.js";
import type { ReverseGraph } from "../impact/reverse-graph.js";

const KINDS = new Set(["function", "method", "class", "struct", "interface"]);
const MAX_SIMILAR = 2;
/** A name or a callee that more symbols than this share does not make two of them similar. */
const MAX_SHARERS = 60;
/** One shared callee or one shared word scores below this, because it may be a coincidence. */
const MIN_SCORE = 1;

const KINDS_OF_USE: (readonly OccurrenceRole[])[] = [CALL_ROLES, REFERENCE_ROLES, ["supertype"]];

interface Candidate {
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
      .sort((a, b) => b.score - a.score || byPathAndLine(a, b))
      .slice(0, MAX_SIMILAR)
      .map(({ qualifiedName, path, line, reason }) => ({ qualifiedName, path, line, reason }));
  };
}

/** Its neighbours, its namesakes, and whatever uses or extends the same things. */
function candidatesFor(graph: ReverseGraph, symbol: SymbolRow): Candidate[] {
  const { model } = graph;
  const found = new Map<number, Candidate>();
  const entryOf = (other: SymbolRow) => {
    const entry = found.get(other.id) ?? { symbol: other, score: 0, extended: [], used: [] };
    found.set(other.id, entry);
    return entry;
  };

  for (const other of graph.symbolsIn(fileIdOf(symbol.id))) entryOf(other);
  const { name } = symbol;
  if (model.symbols.count({ name }) <= MAX_SHARERS)
    for (const other of model.symbols.where({ name })) entryOf(other);

  for (const roles of KINDS_OF_USE) {
    const own = model.occurrences
      .tracedIn(fileIdOf(symbol.id), roles)
      .filter(({ enclosing }) => enclosing === symbol.id);
    for (const target of new Set(own.map((each) => each.symbol))) {
      const users = [...new Set(model.occurrences.of(target, roles).map(({ enclosing }) => enclosing))];
      const isBase = roles.includes("supertype");
      if (users.length > MAX_SHARERS && !isBase) continue;
      const sharers = model.symbols.where({ ids: users.slice(0, MAX_SHARERS + 1) });
      for (const entry of sharers.map(entryOf)) {
        entry.score += isBase ? 1 : 1 / Math.log2(2 + sharers.length);
        (isBase ? entry.extended : entry.used).push(graph.node(target).name);
      }
    }
  }
  return [...found.values()];
}

function judge(symbol: SymbolRow, { symbol: other, score, extended, used }: Candidate) {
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
