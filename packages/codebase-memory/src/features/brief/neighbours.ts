import type { CodePlace } from "@amk/core";
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { folderOf } from "../../languages/paths.js";
import { familiesWithCalls } from "../../model/gaps.js";
import { symbolsWithin } from "../../model/hierarchy.js";
import { importsOfUnits } from "../../model/imports.js";
import { uniqueBy } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { placesOf } from "../../model/uses.js";
import { ReverseGraph } from "../impact/reverse-graph.js";
import { TestSearch } from "../impact/test-search.js";
import { originOf, originOfPart } from "../impact/walk.js";
import { subjectOf } from "../rank/paths.js";

/** How well each file matches the task, by path: about 1 for the best. */
export type Relevance = ReadonlyMap<string, number>;

/** What it is worth that a test file is named after the symbol's. */
const NAMED_AFTER_FILE = 0.7;

const testSearch = memoize((model) => new TestSearch(new ReverseGraph(model)));

/** The files that use a symbol, tests aside, each at its first such line. The likeliest to matter come first. */
export function usersOf(model: Model, symbol: SymbolRow, relevance: Relevance): CodePlace[] {
  const uses = model.occurrences.of(symbol.id, USE_ROLES).filter(({ enclosing }) => enclosing !== symbol.id);
  return placesOf(
    model,
    uniqueBy(uses, ({ enclosing }) => fileIdOf(enclosing)),
  )
    .filter(({ file }) => !file.isTest)
    .map(({ path, line, from }) => ({ path, line, symbol: from ?? undefined }))
    .sort((a, b) => (relevance.get(b.path) ?? 0) - (relevance.get(a.path) ?? 0));
}

/** The nearest test files that run a symbol, as for any other question. The task only orders them. */
export function testsOf(model: Model, symbol: SymbolRow, relevance: Relevance): CodePlace[] {
  const isNamedAfter = (path: string) => subjectOf(path) === subjectOf(symbol.path);
  const worth = ({ path }: CodePlace) =>
    (relevance.get(path) ?? 0) + (isNamedAfter(path) ? NAMED_AFTER_FILE : 0);
  const search = testSearch(model);
  const parts = () => symbolsWithin(model, symbol).map((part) => originOfPart(search.graph, part));
  const own = search.nearest([originOf(search.graph, symbol)]);
  const reached = (own.length > 0 ? own : search.nearest(parts()))
    // A test that only has a word which is also a member's name is no test of the symbol.
    .filter(({ isCall, on }) => isCall !== false || on === symbol.qualifiedName)
    .map(({ path, line }) => ({ path, line }));
  if (reached.length > 0 || (model.callsAreOn && familiesWithCalls(model).has(symbol.family)))
    return reached.sort((a, b) => worth(b) - worth(a));

  // Where calls are not traced, a test's name is all that there is to go by.
  const file = model.files.at(symbol.path);
  const importers = new Set(importsOfUnits(model, file ? [file] : []).map(({ path }) => path));
  return model.files
    .all()
    .filter(({ path, isTest }) => isTest && isNamedAfter(path))
    .filter(({ path }) => importers.has(path) || folderOf(path) === folderOf(symbol.path))
    .map(({ path }) => ({ path, line: 1 }));
}
