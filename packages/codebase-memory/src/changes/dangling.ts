// What a removal or a rename left behind.
import type { DanglingUse } from "@amk/core";
import type { FileChange } from "@amk/core/changes";
import { dependentsAmong, isInlineTest } from "../impact/reach.js";
import type { ReverseGraph } from "../impact/reverse-graph.js";
import { walk, type Origin } from "../impact/walk.js";
import { isTestPath } from "../languages/catalog.js";
import type { Edit } from "./edits.js";
import type { Leftovers } from "./leftovers.js";
import { originOfGoneFile, originOfGoneName } from "./origins.js";

export function danglingCalls(graph: ReverseGraph, edit: Edit, leftovers: Leftovers): DanglingUse[] {
  const { before, now } = edit;
  if (!before || isTestPath(before.path) || isInlineTest(before.qualifiedName)) return [];
  const gone = { path: before.path, symbol: before.qualifiedName };
  return placesOf(graph, originOfGoneName(graph, edit, leftovers)).map((place) => ({
    ...place,
    gone,
    renamedTo: now?.qualifiedName,
  }));
}

export function danglingImports(graph: ReverseGraph, change: FileChange): DanglingUse[] {
  const { path, was } = change;
  return placesOf(graph, originOfGoneFile(graph, change)).map((place) => ({
    ...place,
    gone: { path: was ?? path },
    renamedTo: was === undefined ? undefined : path,
  }));
}

function placesOf(graph: ReverseGraph, origin: Origin | undefined): { path: string; line: number }[] {
  if (!origin) return [];
  const { code, tests } = dependentsAmong(graph, walk(graph, [origin], 1));
  return [...code, ...tests].map(({ path, line }) => ({ path, line }));
}
