// A use of a type that is gone looks to the graph like a use of a dependency's, so only the text can show it.
import { isType } from "../facts/symbol-kinds.js";
import { topLevelOf, type Link, type ReverseGraph } from "../impact/reverse-graph.js";
import { languageOf } from "../languages/catalog.js";
import { fileAt } from "../queries/file-lookup.js";
import { COMMENT_LINE, ProjectText } from "../queries/project-text.js";
import { selectSymbols } from "../queries/symbols.js";
import type { Edit } from "./edits.js";

/** For each type that the edits removed or renamed, and that has no namesake left: the lines that still name it. */
export function leftoversOf(graph: ReverseGraph, root: string, edits: readonly Edit[]): Map<string, Link[]> {
  const { database } = graph;
  const families = new Map<string, string>();
  for (const { before } of edits) {
    const family = before && isType(before) && languageOf(before.path)?.family;
    if (family && selectSymbols(database, "s.name = ? AND f.family = ?", before.name, family).length === 0)
      families.set(before.name, family);
  }

  const leftovers = new Map([...families.keys()].map((name): [string, Link[]] => [name, []]));
  if (families.size === 0) return leftovers;
  for (const { name, path, line, text } of new ProjectText(database, root).mentionsOf(
    new Set(families.keys()),
  )) {
    const file = fileAt(database, path);
    if (!file || file.family !== families.get(name) || COMMENT_LINE.test(text)) continue;
    const around = graph
      .symbolsIn(file.id)
      .findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
    leftovers.get(name)?.push({ source: around?.id ?? topLevelOf(file.id), line, relation: "name" });
  }
  return leftovers;
}
