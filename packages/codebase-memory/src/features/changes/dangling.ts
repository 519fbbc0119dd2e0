// What a removal, a rename or a move left behind.
import type { DanglingImport, DanglingUse } from "@amk/core";
import type { FileChange } from "@amk/core/changes";
import { isInlineTest, isTestAt } from "../../model/tests.js";
import type { ReverseGraph } from "../impact/reverse-graph.js";
import { byPlace } from "./changed.js";
import type { Edit } from "./edits.js";
import type { Leftovers } from "./leftovers.js";
import { originOfGoneName } from "./origins.js";

export function danglingUses(graph: ReverseGraph, edit: Edit, leftovers: Leftovers): DanglingUse[] {
  const { before, now } = edit;
  if (!before || isTestAt(graph.model, before.path) || isInlineTest(before.path, before.qualifiedName))
    return [];
  const was = { qualifiedName: before.qualifiedName, path: before.path };
  const renamed = now && { qualifiedName: now.qualifiedName, path: now.path };

  const byLine = new Map<string, DanglingUse>();
  for (const { source, line } of originOfGoneName(graph, edit, leftovers)?.links ?? []) {
    const path = graph.fileOf(source)?.path;
    if (path !== undefined) byLine.set(`${path}:${line}`, { path, line, was, now: renamed });
  }
  return [...byLine.values()].sort(byPlace(graph.model));
}

export function danglingImports(files: readonly FileChange[], { imports }: Leftovers): DanglingImport[] {
  const changes = new Map(files.map((file) => [file.was ?? file.path, file]));
  return imports.map(({ path, line, specifier, target }) => {
    const change = changes.get(target);
    const now = change?.status === "removed" ? undefined : (change?.path ?? target);
    return { path, line, specifier, was: target, now };
  });
}
