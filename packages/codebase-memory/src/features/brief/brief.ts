import type { BriefItem, CodePlace } from "@amk/core";
import { clip, listed } from "@amk/core/output";
import { groupBy } from "../../model/lists.js";
import { isNotebook } from "../../languages/notebooks.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { ReverseGraph } from "../impact/reverse-graph.js";
import { TestSearch } from "../impact/test-search.js";
import { neighboursOf, type Survey } from "./neighbours.js";
import { relevantSymbols } from "./relevant.js";

const MAX_FILES = 24;
/** Only the best few are worth the tokens that a signature, callers and tests take. */
const DETAILED_FILES = 5;
const SYMBOLS_PER_FILE = 3;
const NEIGHBOURS = 2;
const SIGNATURE_LENGTH = 100;
/** A file's further matches add to its best one, so that many weak ones do not outweigh a strong one. */
const FURTHER_WEIGHT = 0.15;
/** Far below the best, a match is noise. */
const MIN_SHARE = 0.2;

/** The code that bears on a task: an item for each file, best first, and tests after the code they test. */
export function briefItems(model: Model, task: string): BriefItem[] {
  const byFile = groupBy(relevantSymbols(model, task), ({ symbol }) => symbol.path);
  const ranked = [...byFile.values()]
    .flatMap(([best, ...rest]) => {
      const further = rest.slice(0, SYMBOLS_PER_FILE - 1);
      const score = further.reduce((sum, each) => sum + FURTHER_WEIGHT * each.score, best?.score ?? 0);
      const others = further
        .filter((each) => each.score >= (best?.score ?? 0) / 2)
        .map(({ symbol }) => symbol);
      return best ? [{ symbol: best.symbol, others, score }] : [];
    })
    .sort((a, b) => b.score - a.score);
  const survey: Survey = {
    files: new Map(model.files.all().map((file) => [file.path, file])),
    matches: new Map(ranked.map((match) => [match.symbol.path, match])),
    search: new TestSearch(new ReverseGraph(model)),
  };

  const items: BriefItem[] = [];
  const namedTests = new Set<string>();
  let detailed = 0;
  for (const { symbol, others, score } of ranked) {
    if (items.length === MAX_FILES || score < MIN_SHARE * (ranked[0]?.score ?? 0)) break;
    if (namedTests.has(symbol.path)) continue;
    const isDetailed = symbol.isTest === 0 && detailed++ < DETAILED_FILES;
    const item = isDetailed ? detailedItem(model, symbol, others, survey) : plainItem(symbol);
    for (const { path } of item.related ?? []) if (survey.files.get(path)?.isTest) namedTests.add(path);
    items.push(item);
  }
  return items;
}

function plainItem(symbol: SymbolRow): BriefItem {
  const { path, line, qualifiedName } = symbol;
  return { place: `${path}:${line}`, freshness: "current", text: qualifiedName, code: [placeOf(symbol)] };
}

function detailedItem(
  model: Model,
  symbol: SymbolRow,
  others: readonly SymbolRow[],
  survey: Survey,
): BriefItem {
  const { name, qualifiedName, signature } = symbol;
  const { callers, tests } = neighboursOf(model, symbol, survey);
  const owner = qualifiedName.slice(0, -name.length - 1);
  const users = callers.map((caller) => `${caller.path}:${caller.line} ${caller.symbol ?? ""}`.trim());
  const testPlaces = tests.map(({ path, line }) => `${path}:${line}`);
  const details = [
    others.length > 0 && `also here: ${others.map(placeInFile).join(", ")}`,
    users.length > 0 && `used by: ${listed(users, NEIGHBOURS)}`,
    testPlaces.length > 0 && `tests: ${listed(testPlaces, NEIGHBOURS)}`,
  ];
  return {
    ...plainItem(symbol),
    text: clip(signature, SIGNATURE_LENGTH) + (owner && !signature.includes(owner) ? ` in ${owner}` : ""),
    details: details.flatMap((detail) => detail || []),
    code: [symbol, ...others].map(placeOf),
    related: [...callers.slice(0, NEIGHBOURS), ...tests.slice(0, NEIGHBOURS)],
  };
}

/** A line of a notebook gets its cell only beside its path. */
function placeInFile({ path, line, qualifiedName }: SymbolRow): string {
  return isNotebook(path) ? `${qualifiedName} ${path}:${line}` : `${qualifiedName}:${line}`;
}

function placeOf({ path, line, qualifiedName }: SymbolRow): CodePlace {
  return { path, line, symbol: qualifiedName };
}
