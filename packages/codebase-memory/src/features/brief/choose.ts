// Which of the ranked files and symbols a brief has room for.
import { groupBy } from "../../model/lists.js";
import type { Query } from "../rank/query.js";
import type { Ranking, ScoredFile, ScoredSymbol } from "../rank/rank.js";
import { coverageOf, termsIn } from "../rank/words.js";

export interface Choice {
  file: ScoredFile;
  best: ScoredSymbol;
  others: ScoredSymbol[];
}

const MAX_FILES = 8;
/** The first files share this many symbols. Each later file has one. */
const LEADING_FILES = 5;
const LEADING_SYMBOLS = 10;
/** A score is the logarithm of odds, so a file this far below the best is about one in a few hundred. */
const FILE_MARGIN = 5.5;
const SYMBOL_MARGIN = 4;
const MIN_SHARE = 0.35;
/** Imports repeat the names that a file's symbols use, so its top level must do clearly better than they do. */
const TOP_LEVEL_MARGIN = 2;
/** A report has words of many kinds, so a passage that has several rare ones is on its subject. */
const TELLING = { terms: 4, rarity: 12 };

export function choose({ files: all, symbols }: Ranking, { isVague }: Query): Choice[] {
  // In "This looks wrong", followed by a link, only the link says anything.
  const pointedTo = isVague ? all.filter(({ signals }) => signals.place > 0) : [];
  const files = pointedTo.length > 0 ? pointedTo : all;
  const least = (files[0]?.score ?? 0) - FILE_MARGIN;
  const shown = files.slice(0, MAX_FILES).filter((file) => file.score >= least && isMoreThanChance(file));
  const homes = new Set(shown.map(({ match }) => match));
  const byFile = groupBy(
    symbols.filter(({ match }) => homes.has(match.home)),
    ({ match }) => match.home,
  );

  const choices = shown.flatMap((file): Choice | never[] => {
    const [first, ...rest] = byFile.get(file.match) ?? [];
    const symbol = [first, ...rest].find(
      (each) => each?.row && each.score >= (first?.score ?? 0) - TOP_LEVEL_MARGIN,
    );
    const best = first?.match.lines ? first : (symbol ?? first);
    return best ? { file, best, others: [] } : [];
  });
  const leading = new Map(choices.slice(0, LEADING_FILES).map((choice) => [choice.file.match, choice]));
  const leastSymbol = (symbols[0]?.score ?? 0) - SYMBOL_MARGIN;
  let room = LEADING_SYMBOLS - leading.size;
  for (const symbol of symbols) {
    if (room === 0 || symbol.score < leastSymbol) break;
    const choice = leading.get(symbol.match.home);
    if (!choice || !symbol.row || symbol === choice.best) continue;
    choice.others.push(symbol);
    room--;
  }
  return choices;
}

/** Commits and tests may order the files that match, but cannot make a match. */
function isMoreThanChance({ signals: { passage, text, path, place, named } }: ScoredFile): boolean {
  return place > 0 || Math.max(passage, text, path, named) >= MIN_SHARE;
}

/** How much of the task a choice accounts for, from 0 to 1. Unlike a score, it is not relative to the other files. */
export function evidenceFor(
  { file: { signals }, best, others }: Choice,
  { terms, subject, isVague }: Query,
  { words }: Ranking,
): number {
  if (isVague) return Number(signals.place > 0 || best.match.named > 0);
  const inSymbol = ({ match: { home, position } }: ScoredSymbol) =>
    position === undefined ? [] : termsIn(home.terms, position, terms.keys());
  const own = inSymbol(best);
  const found = [...own, ...others.flatMap(inSymbol), ...best.match.home.path.terms];
  const coverage = Math.max(
    coverageOf(found, subject, words),
    ...[best, ...others].map(({ match }) => match.phrase),
  );

  const told = own.reduce((sum, term) => sum + (terms.get(term) ?? 0) * (words.rarity.get(term) ?? 0), 0);
  // What a task adds is not in the code yet, so it is enough that a file and its symbol are named for what it adds to.
  const isNamesake =
    signals.fileName === 1 &&
    best.match.home.path.terms.some((term) => subject.includes(term) && own.includes(term));
  const isPointedTo = isNamesake || signals.place > 0 || best.match.named > 0 || best.match.byMeaning;
  return isPointedTo || (own.length >= TELLING.terms && told >= TELLING.rarity)
    ? Math.max(coverage, 0.5)
    : coverage;
}
