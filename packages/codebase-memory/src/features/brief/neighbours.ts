import { posix } from "node:path";
import type { CodePlace } from "@amk/core";
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { familiesWithCalls } from "../../model/gaps.js";
import { symbolsWithin } from "../../model/hierarchy.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { placesOf } from "../../model/uses.js";
import { importsOfUnits } from "../../model/imports.js";
import type { TestSearch } from "../impact/test-search.js";
import { originOf, originOfPart } from "../impact/walk.js";

/** The files that use a symbol or test it, each at its first such line, and the likeliest to matter first. */
export interface Neighbours {
  callers: CodePlace[];
  tests: CodePlace[];
}

export interface Survey {
  files: ReadonlyMap<string, FileRow>;
  /** For each file that matches the task at all: its best match, and how good that is. */
  matches: ReadonlyMap<string, { symbol: SymbolRow; score: number }>;
  search: TestSearch;
}

// What each sign that a test file is about a symbol is worth, beside 1 for the best match of the task's words.
const USES_SYMBOL = 0.6;
const NAMED_AFTER_FILE = 0.5;
const IMPORTS_FILE = 0.2;
/** Beyond this, only the nearest tests are sought. */
const TEST_DEPTH = 3;

export function neighboursOf(
  model: Model,
  symbol: SymbolRow,
  { files, matches, search }: Survey,
): Neighbours {
  const uses = model.occurrences.of(symbol.id, USE_ROLES).filter(({ enclosing }) => enclosing !== symbol.id);
  const firstInEachFile = uses.filter(
    ({ enclosing }, at) => fileIdOf(enclosing) !== fileIdOf(uses[at - 1]?.enclosing ?? -1),
  );
  const users = placesOf(model, firstInEachFile).map(({ path, line, from }): CodePlace => ({
    path,
    line,
    symbol: from ?? undefined,
  }));
  const isTest = ({ path }: { path: string }) => files.get(path)?.isTest === 1;
  const matchOf = ({ path }: CodePlace) => matches.get(path)?.score ?? 0;

  const tests = new Map<string, { place: CodePlace; score: number }>();
  const credit = (place: CodePlace, score: number) => {
    const known = tests.get(place.path) ?? { place, score: matchOf(place) };
    tests.set(place.path, { ...known, score: known.score + score });
  };
  const bestPlaceIn = (path: string): CodePlace => ({ path, line: matches.get(path)?.symbol.line ?? 1 });
  for (const user of users.filter(isTest)) credit(user, USES_SYMBOL);

  const own = files.get(symbol.path);
  const importers = new Set(
    importsOfUnits(model, own ? [own] : [])
      .filter(isTest)
      .map(({ path }) => path),
  );
  for (const { path } of [...files.values()].filter(isTest)) {
    const isNear = importers.has(path) || posix.dirname(path) === posix.dirname(symbol.path);
    if (isNear && subjectOf(path) === subjectOf(symbol.path)) credit(bestPlaceIn(path), NAMED_AFTER_FILE);
    // Many tests import a module that they do not test.
    if (importers.has(path) && (matches.has(path) || tests.has(path)))
      credit(bestPlaceIn(path), IMPORTS_FILE);
  }

  // The signs only rank the tests. Which of them run the symbol is decided as for any other question.
  const { graph } = search;
  const origins = [
    originOf(graph, symbol),
    ...symbolsWithin(model, symbol).map((part) => originOfPart(graph, part)),
  ];
  const near = search.all(origins, TEST_DEPTH);
  const reached = near.length > 0 ? near : search.nearest(origins);
  for (const { path, line } of reached) credit({ path, line }, 0);
  const isReached = new Set(reached.map(({ path }) => path));
  const isTraced = model.callsAreOn && familiesWithCalls(model).has(symbol.family);

  return {
    callers: users.filter((user) => !isTest(user)).sort((a, b) => matchOf(b) - matchOf(a)),
    tests: [...tests.values()]
      .filter(({ place }) => !isTraced || isReached.has(place.path))
      .sort((a, b) => b.score - a.score)
      .map(({ place }) => place),
  };
}

/** `retry`, for retry.ts, retry.test.ts, test_retry.py and retry_test.go alike. */
function subjectOf(path: string): string {
  return posix
    .basename(path)
    .replace(/\.\w+$/, "")
    .replace(/^tests?_|[._-]?(tests?|spec)$/i, "")
    .toLowerCase();
}
