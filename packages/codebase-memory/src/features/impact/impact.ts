import { page, type Page, type PageRequest } from "@amk/core/output";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { languageOf } from "../../languages/catalog.js";
import { findFiles } from "../../model/files.js";
import { limitsOfReach } from "../../model/gaps.js";
import { symbolsWithin } from "../../model/hierarchy.js";
import { unfollowedImportsOf } from "../../model/imports.js";
import { lookUpSymbol } from "../../model/lookup.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { pastPrototypes } from "../../model/prototypes.js";
import { withFate, type SymbolWithFate } from "../../model/schema/tables.js";
import { listedPaths } from "../../model/test-setup.js";
import { unknownNameLimits } from "../../model/usage/limits.js";
import type { Mention } from "../../model/usage/tiers.js";
import { statusOf } from "../coverage.js";
import { notIndexed } from "../outline.js";
import { limitsOfRoutes } from "../routes/request-gaps.js";
import { browserSuitesBeside } from "./browser-tests.js";
import { componentOf } from "./components.js";
import { DATA_LIMIT, originOfData } from "./data-files.js";
import { looseEnds } from "./loose-ends.js";
import { dependentsAmong, depthLimit, oncePerFile, reachOf, type Reach } from "./reach.js";
import { possibleImport, ReverseGraph } from "./reverse-graph.js";
import { routesAmong } from "./routes.js";
import { TestSearch } from "./test-search.js";
import { unaccountedFor } from "./unaccounted.js";
import { originAt, originNamed, originOf, originOfPart, walk } from "./walk.js";

export interface ImpactOptions extends PageRequest {
  /** The most steps to follow. Defaults to all. */
  depth?: number;
}

/** For a symbol, each dependent is a symbol; for a file or a folder, each is a file. */
export interface Impact extends Reach {
  /** What the target was taken to be. */
  paths: Page<string>;
  definitions: Page<SymbolWithFate>;
  /** Its names in strings, templates, settings and other languages, from which the walk cannot go on. */
  mentions: Page<Mention>;
  /** If no test is known: the folders of the browser tests, which may reach it unseen. */
  browserSuites: string[];
  /** More may depend on it than the certain dependents. */
  lowerBound: boolean;
  /** Why there may be more. */
  limits: string[];
  suggestions: string[];
}

export function impact(
  model: Model,
  target: string,
  { depth = Infinity, ...request }: ImpactOptions,
): Impact {
  const { files, symbols, suggestions, data = [] } = lookUpTarget(model, target);
  const graph = new ReverseGraph(model);
  const parts = [
    ...files.flatMap(({ id }) => graph.symbolsIn(id)),
    ...symbols.flatMap((each) => symbolsWithin(model, each)),
  ];
  model.symbols.preload({ ids: [...symbols, ...parts].map(({ id }) => id) });
  graph.readUsers([...symbols, ...parts].map(({ id }) => graph.node(id)));
  const origins = [
    ...files.map(({ id }) => originAt(graph, topLevelOf(id))),
    ...data.map((path) => originOfData(graph, path)),
    ...symbols.map((symbol) => originOf(graph, symbol)),
    ...parts.map((part) => originOfPart(graph, part)),
    originNamed(graph, target, unfollowedImportsOf(model, files).map(possibleImport)),
  ];

  const reached = walk(graph, origins, depth);
  const loose = looseEnds(graph, origins, reached, depth);
  const code = dependentsAmong([...reached, ...loose.callers]);
  const tests = new TestSearch(graph).all(origins, depth);
  const routes = routesAmong(graph, origins, reached, depth);
  const homes = [...files, ...symbols.flatMap(({ id }) => graph.fileOf(id) ?? [])];
  const paths = [...files.map(({ path }) => path), ...data];
  const sought = [
    ...symbols,
    ...parts.filter((part) => !part.isLocal && part.kind !== "property" && !componentOf(model, part)),
  ];
  const unaccounted =
    homes.length > 0
      ? unaccountedFor(model, sought, paths)
      : { mentions: [], limits: data.length > 0 ? [DATA_LIMIT] : unknownNameLimits(model, target) };
  const limits = [
    ...new Set([
      ...loose.limits,
      ...unaccounted.limits,
      ...limitsOfReach(model, homes),
      ...limitsOfRoutes(model, routes, homes),
      ...depthLimit(depth, reached),
    ]),
  ];
  return {
    ...reachOf(paths.length > 0 ? oncePerFile(code) : code, tests, routes, request),
    paths: page(paths, { limit: request.limit }),
    definitions: page(
      symbols.map((symbol) => withFate(model, symbol)),
      { limit: request.limit },
    ),
    mentions: page(unaccounted.mentions, request),
    browserSuites: tests.length === 0 && homes.length + data.length > 0 ? browserSuitesBeside(model, []) : [],
    lowerBound: limits.length > 0 || [...reached, ...tests].some(({ certain }) => !certain),
    limits,
    suggestions,
  };
}

interface Target {
  files: readonly FileRow[];
  symbols: SymbolRow[];
  suggestions: string[];
  /** Files that are listed, but not parsed. */
  data?: string[];
}

/** A file, or else a symbol, or else a folder. */
function lookUpTarget(model: Model, target: string): Target {
  const files = findFiles(model, target);
  if (files.length > 0) return { files, symbols: [], suggestions: [] };

  const { matches, suggestions } = lookUpSymbol(model, target);
  if (matches.length > 0) return { files: [], symbols: pastPrototypes(model, matches), suggestions: [] };

  if (listedPaths(model).has(target)) return { files: [], symbols: [], suggestions: [], data: [target] };

  const inFolder = model.files.under(target);
  if (inFolder.length > 0) return { files: inFolder, symbols: [], suggestions: [] };

  const isPath = target.includes("/") || languageOf(target) || statusOf(model, target).status !== "missing";
  if (isPath && !target.includes("#")) throw notIndexed(model, target);
  return { files: [], symbols: [], suggestions };
}
