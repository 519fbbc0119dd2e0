// The documents and build files that `find` gives beside its symbols.
import type { Model } from "../model/model.js";
import { excerptAt } from "../model/text/excerpt.js";
import { textFile } from "../model/text/text-file.js";
import { matchDocuments } from "./brief/documents.js";
import { matchBuildFiles } from "./rank/build-files.js";
import { readQuery, type Query } from "./rank/query.js";
import type { Ranking } from "./rank/rank.js";
import { coverageOf, termsIn } from "./rank/words.js";

export interface FoundDocument {
  path: string;
  line: number;
  /** The line that matches best, with secrets removed. */
  text: string;
}

/** These say where to look, and not what for. */
const ASKS_FOR_DOCUMENT = /\b(docs?|documentation|documented|readme|guide|manual)\b/gi;
/** The plan of a past task quotes much code, and says nothing of how things are now. */
const PLAN = /(^|\/)plans?\/|\b\d{4}-\d\d-\d\d\b/;
const MIN_COVERAGE = 0.45;
const MAX_EACH = 2;
const COMPARED_SYMBOLS = 3;

/** Unless the words ask for a document, one is given only if it has more of them than the best symbols do. */
export function findDocuments(model: Model, query: Query, { symbols, words }: Ranking): FoundDocument[] {
  const rest = query.text.replace(ASKS_FOR_DOCUMENT, " ").trim();
  const isAsked = rest !== query.text && rest !== "";
  const inSymbols = symbols.slice(0, COMPARED_SYMBOLS).map(({ match: { home, position } }) => {
    const own = position === undefined ? [] : termsIn(home.terms, position, query.subject);
    return coverageOf([...own, ...home.path.terms], query.subject, words);
  });
  const toBeat = Math.max(0, ...inSymbols);
  if (!isAsked && toBeat >= 1) return [];

  const sought = isAsked ? readQuery(rest, { isTask: false }) : query;
  const sections = matchDocuments(model, sought, {
    minCoverage: MIN_COVERAGE,
    lines: 1,
    isWanted: (path) => !PLAN.test(path),
  })
    .filter(({ coverage }) => isAsked || coverage > toBeat)
    .map(({ path, item, coverage }) => ({ path, line: item.excerpt?.[0]?.line ?? 1, coverage }));
  const blocks = matchBuildFiles(model, query, words)
    .filter(({ coverage }) => coverage >= MIN_COVERAGE && coverage > toBeat)
    .slice(0, MAX_EACH);
  return [...sections, ...blocks]
    .sort((a, b) => b.coverage - a.coverage)
    .map(({ path, line }) => ({ path, line, text: excerptAt(textFile(model, path), line, 1) }));
}
