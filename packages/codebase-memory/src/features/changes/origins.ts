// Where a walk starts for each kind of change.
import type { FileChange } from "@amk/core/changes";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { definitionsBehind } from "../../model/prototypes.js";
import type { Link, ReverseGraph } from "../impact/reverse-graph.js";
import { originAt, originNamed, originOf, overrideLinks, type Origin } from "../impact/walk.js";
import { gonePathOf, type Edit } from "./edits.js";
import type { Leftovers } from "./leftovers.js";

export function originsOfEdit(graph: ReverseGraph, edit: Edit, leftovers: Leftovers): Origin[] {
  const { before, now } = edit;
  const current = now ? [now, ...definitionsBehind(graph.model, now)] : [];
  const origins = current.map((symbol) => originOf(graph, symbol));
  if (!before) return origins;

  if (now?.kind === "method" && before.signature !== now.signature) {
    // What overrode it may no longer fit.
    const { name, qualifiedName, signature } = before;
    const links = overrideLinks(graph, { ...now, name, qualifiedName, signature });
    origins.push({ ...originNamed(graph, qualifiedName, links), isCertain: true });
  }
  return [...origins, originNamed(graph, before.qualifiedName, leftovers.linksOf(edit))];
}

/** Most changes to a top level only add an import, so its importers are only possibly affected. */
export function originsOfFileChange(
  graph: ReverseGraph,
  change: FileChange & { topLevel: boolean },
  leftovers: Leftovers,
): Origin[] {
  const file = change.topLevel ? graph.model.files.at(change.path) : undefined;
  const gone = gonePathOf(change);
  const links = leftovers.imports
    .filter(({ path, target }) => target === gone || path === change.path)
    .map(({ file, line }): Link => ({ source: topLevelOf(file), line, relation: "imports" }));
  return [
    ...(file ? [{ ...originAt(graph, topLevelOf(file.id)), isCertain: false }] : []),
    ...(gone === undefined ? [] : [originNamed(graph, gone, links)]),
  ];
}
