import { page, type Page, type PageRequest } from "@amk/core/output";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { languageOf } from "../../languages/catalog.js";
import { findFiles } from "../../model/files.js";
import { limitsOfReach } from "../../model/gaps.js";
import { symbolsWithin } from "../../model/hierarchy.js";
import { lookUpSymbol } from "../../model/lookup.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { pastPrototypes } from "../../model/prototypes.js";
import { toCodeSymbol, type CodeSymbol } from "../../model/symbols.js";
import { statusOf } from "../coverage.js";
import { notIndexed } from "../outline.js";
import { dependentsAmong, depthLimit, oncePerFile, reachOf, type Reach } from "./reach.js";
import { ReverseGraph } from "./reverse-graph.js";
import { routesAmong } from "./routes.js";
import { originAt, originOf, walk, type Origin } from "./walk.js";

export interface ImpactOptions extends PageRequest {
  /** The most steps to follow. Defaults to all. */
  depth?: number;
}

/** For a symbol, each dependent is a symbol; for a file or a folder, each is a file. */
export interface Impact extends Reach {
  /** What the target was taken to be. */
  paths: Page<string>;
  definitions: Page<CodeSymbol>;
  /** Why there may be more. */
  limits: string[];
  suggestions: string[];
}

export function impact(
  model: Model,
  target: string,
  { depth = Infinity, ...request }: ImpactOptions,
): Impact {
  const { files, symbols, suggestions } = lookUpTarget(model, target);
  const graph = new ReverseGraph(model);
  const origins = [
    ...files.flatMap((file) => originsOfFile(graph, file)),
    ...symbols.flatMap((symbol) => [
      originOf(graph, symbol),
      ...symbolsWithin(model, symbol).map(({ id }) => originAt(graph, id)),
    ]),
  ];

  const reached = walk(graph, origins, depth);
  const { code, tests } = dependentsAmong(graph, reached);
  const routes = routesAmong(graph, origins, reached, depth);
  const homes = [...files, ...symbols.flatMap(({ id }) => graph.fileOf(id) ?? [])];
  const paths = files.map(({ path }) => path);
  return {
    ...reachOf(files.length > 0 ? oncePerFile(code) : code, tests, routes, request),
    paths: page(paths, { limit: request.limit }),
    definitions: page(symbols.map(toCodeSymbol), { limit: request.limit }),
    limits: [...limitsOfReach(model, homes), ...depthLimit(depth, reached)],
    suggestions,
  };
}

function originsOfFile(graph: ReverseGraph, file: FileRow): Origin[] {
  const nodes = [topLevelOf(file.id), ...graph.symbolsIn(file.id).map(({ id }) => id)];
  return nodes.map((node) => originAt(graph, node));
}

interface Target {
  files: readonly FileRow[];
  symbols: SymbolRow[];
  suggestions: string[];
}

/** A file, or else a symbol, or else a folder. */
function lookUpTarget(model: Model, target: string): Target {
  const files = findFiles(model, target);
  if (files.length > 0) return { files, symbols: [], suggestions: [] };

  const { matches, suggestions } = lookUpSymbol(model, target);
  if (matches.length > 0) return { files: [], symbols: pastPrototypes(model, matches), suggestions: [] };

  const inFolder = model.files.under(target);
  if (inFolder.length > 0) return { files: inFolder, symbols: [], suggestions: [] };

  const isPath = target.includes("/") || languageOf(target) || statusOf(model, target).status !== "missing";
  if (isPath && !target.includes("#")) throw notIndexed(model, target);
  return { files: [], symbols: [], suggestions };
}
