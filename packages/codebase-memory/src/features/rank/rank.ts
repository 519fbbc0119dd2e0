// The one ranker of `find` and the brief. It scores files by their signals, and then symbols by theirs and their file's.
import { compareText } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { useCount } from "../../model/uses.js";
import { changeCounts, type CommitLog } from "../history/log.js";
import { recencies, scoreCommits } from "./commits.js";
import { graphSignals, NO_GRAPH_SIGNALS, type GraphSignals } from "./graph.js";
import { findMatches, type FileMatch, type SymbolMatch } from "./matches.js";
import type { NearnessTo } from "./nearness.js";
import { isAside, subjectOf } from "./paths.js";
import type { Query } from "./query.js";
import {
  FILE_WEIGHTS,
  LOOKUP_WEIGHTS,
  SYMBOL_WEIGHTS,
  weigh,
  type FileSignals,
  type SymbolSignals,
} from "./weights.js";
import type { WordScores } from "./words.js";

/** What the ranker uses beside the index. */
export interface Sources {
  log: CommitLog;
  nearnessTo: NearnessTo | undefined;
}

export interface ScoredFile {
  match: FileMatch;
  signals: FileSignals;
  score: number;
}

export interface ScoredSymbol {
  id: number;
  match: SymbolMatch;
  /** Only the best have their rows read. A file's top level has none. */
  row?: SymbolRow;
  signals: SymbolSignals;
  score: number;
}

/** Each list has the best first. */
export interface Ranking {
  files: ScoredFile[];
  symbols: ScoredSymbol[];
  words: WordScores;
}

/** Only this many of the best symbols are ranked again by their size, and fewer by how much they are used. */
const RERANKED = 300;
const COUNTED = 30;
/** A path's score is a share of at least this, so that one common word does not make a path the best. */
const STRONG_PATH = 3.3;
/** A file without tests of its own is taken to have tests that match a little less well than it does. */
const WITHOUT_TESTS = 0.7;
const IN_TEST = 0.6;
const GENERATED = 0.3;

export function rank(
  model: Model,
  query: Query,
  { log, nearnessTo }: Sources,
  isWanted = (_id: number) => true,
): Ranking {
  const { files: matches, words } = findMatches(model, query, nearnessTo, isWanted);
  const graph = query.isLookup ? NO_GRAPH_SIGNALS : graphSignals(model, matches);
  const files = rankFiles(matches, query, log, graph);
  return { files, symbols: rankSymbols(model, files, query, graph, isWanted), words };
}

function highest<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let most = 0;
  for (const item of items) most = Math.max(most, valueOf(item));
  return most;
}

function rankFiles(
  all: readonly FileMatch[],
  { terms, focus, wantsTests }: Query,
  log: CommitLog,
  graph: GraphSignals,
): ScoredFile[] {
  const matches = all.filter(({ symbols }) => symbols.size > 0);
  const best = (match: FileMatch, signal: "passage" | "named" | "phrase") =>
    highest(match.symbols.values(), (each) => each[signal]);
  /** Gives a value as a share of the highest that written code has. Tests set the scale only if they match far better. */
  const shareOf = (valueOf: (match: FileMatch) => number, least = Number.MIN_VALUE) => {
    const values = new Map(matches.map((match) => [match, valueOf(match) * match.fit]));
    const most = highest(values, ([{ file }, value]) =>
      file.isTest || file.isGenerated ? value / 2 : value,
    );
    return (match: FileMatch) => Math.min((values.get(match) ?? 0) / Math.max(most, least), 1.5);
  };
  const [byCommits, counts] = [scoreCommits(log, terms, all.length), changeCounts(log)];
  const passage = shareOf((match) => best(match, "passage"));
  const text = shareOf((match) => match.text);
  const title = shareOf((match) => match.title);
  const recent = recencies(log);
  const path = shareOf((match) => match.path.score, STRONG_PATH);
  const commits = shareOf(({ file }) => byCommits.get(file.path) ?? 0, 1);
  const changes = shareOf(({ file }) => Math.log1p(counts.get(file.path) ?? 0));

  const tested = new Map<string, number>();
  for (const match of all.filter(({ file }) => file.isTest)) {
    const subject = subjectOf(match.file.path);
    tested.set(subject, Math.max(tested.get(subject) ?? 0, match.text + best(match, "passage") / 2));
  }
  const bestTested = highest(tested.values(), (score) => score);

  const scored = matches.map((match) => {
    const { file, places } = match;
    const ownTests = bestTested > 0 && !file.isTest ? tested.get(subjectOf(file.path)) : undefined;
    const byPath = highest(places, ({ weight, isFrame }) => (isFrame && places.length > 1 ? 0 : weight));
    const signals: FileSignals = {
      passage: passage(match),
      text: text(match),
      title: title(match),
      path: path(match),
      fileName: match.path.nameShare,
      place: highest(places, ({ weight }) => weight),
      named: focus ** 2 * Math.max(best(match, "named"), byPath),
      phrase: Math.sqrt(focus) * best(match, "phrase"),
      commits: commits(match),
      changes: changes(match),
      recent: recent.get(file.path) ?? 0,
      tests: ownTests === undefined ? WITHOUT_TESTS * text(match) : ownTests / bestTested,
      usedByTests: graph.filesUsedByTests.get(file.id) ?? 0,
      usedByNamed: graph.filesUsedByNamed.get(file.id) ?? 0,
      isAside: Number(isAside(file.path)),
      isTest: wantsTests ? 1 - file.isTest : file.isTest,
      isGenerated: file.isGenerated,
    };
    return { match, signals, score: weigh(signals, FILE_WEIGHTS) };
  });
  return scored.sort((a, b) => b.score - a.score);
}

function rankSymbols(
  model: Model,
  files: readonly ScoredFile[],
  { focus, isLookup, wantsTests = false }: Query,
  graph: GraphSignals,
  isWanted: (id: number) => boolean,
): ScoredSymbol[] {
  const strengthOf = ({ passage, home: { file, fit } }: SymbolMatch) =>
    passage * fit * (Boolean(file.isTest) === wantsTests ? 1 : IN_TEST) * (file.isGenerated ? GENERATED : 1);
  const strongest = highest(files, ({ match }) => highest(match.symbols.values(), strengthOf)) || 1;
  const lowest = files.at(-1)?.score ?? 0;
  const weights = isLookup ? LOOKUP_WEIGHTS : SYMBOL_WEIGHTS;

  const symbols: ScoredSymbol[] = [];
  for (const { match: home, score: fileScore } of files) {
    const strongestHere = highest(home.symbols.values(), ({ passage }) => passage) || 1;
    for (const match of home.symbols.values()) {
      if (!isWanted(match.id)) continue;
      const { id, place, named } = match;
      // A few words of a description are often together by chance, so a lookup needs most of its phrases.
      const phrase = isLookup ? match.phrase ** 4 : Math.sqrt(focus) * match.phrase;
      const passage = strengthOf(match) / strongest;
      const signals = {
        file: fileScore - lowest,
        passage,
        inFile: match.passage / strongestHere,
        place,
        named: focus * named,
        phrase,
        usedByNamed: (1 - focus) * (graph.symbolsUsedByNamed.get(id) ?? 0),
        size: 0,
        uses: 0,
      };
      symbols.push({ id, match, signals, score: weigh(signals, weights) });
    }
  }
  symbols.sort(bestFirst);

  // Size and uses can only raise a score, so these symbols stay ahead of the rest.
  const best = symbols.splice(0, RERANKED);
  const rows = new Map(model.symbols.where({ ids: best.map(({ id }) => id) }).map((row) => [row.id, row]));
  for (const [at, symbol] of best.entries()) {
    const row = (symbol.row = rows.get(symbol.id));
    if (row?.kind === "function" || row?.kind === "method")
      symbol.signals.size = ((1 - focus) * Math.log(2 + row.endLine - row.startLine)) / 5;
    if (row && focus === 1 && at < COUNTED) symbol.signals.uses = Math.log1p(useCount(model, row.id)) / 3;
    symbol.score = weigh(symbol.signals, weights);
  }
  return best.sort(bestFirst).concat(symbols);
}

/** Ids depend on the order of edits, so ties go by path and then by place in the file. */
function bestFirst(a: ScoredSymbol, b: ScoredSymbol): number {
  return (
    b.score - a.score ||
    compareText(a.match.home.file.path, b.match.home.file.path) ||
    (a.row?.line ?? a.match.position ?? 0) - (b.row?.line ?? b.match.position ?? 0)
  );
}
