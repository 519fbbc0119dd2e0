// Where a walk starts for each kind of change.
import type { FileChange } from "@amk/core/changes";
import type { Outlined } from "../../facts/describe-symbols.js";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { languageOf, type Family } from "../../languages/catalog.js";
import { overriders } from "../../model/hierarchy.js";
import { definitionsBehind, prototypesOf } from "../../model/prototypes.js";
import type { Link, ReverseGraph } from "../impact/reverse-graph.js";
import { originAt, originOf, type Origin } from "../impact/walk.js";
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
    const former = overriders(graph.model, { ...now, name, qualifiedName, signature });
    const links = former.map(({ id, line }): Link => ({ source: id, line, relation: "overrides" }));
    origins.push({ name: qualifiedName, links, isCertain: true });
  }
  const gone = originOfGoneName(graph, edit, leftovers);
  return gone ? [...origins, gone] : origins;
}

/** The calls that led to such a name can no longer be traced, or end at a prototype that was left behind. */
export function originOfGoneName(
  graph: ReverseGraph,
  { before, now }: Edit,
  leftovers: Leftovers,
): Origin | undefined {
  const family = before && languageOf(before.path)?.family;
  if (!before || !family || before.name === now?.name) return undefined;
  const links = [...leftovers.of(before, family), ...callsOfPrototypes(graph, before, family)];
  return { name: before.qualifiedName, links, isCertain: false };
}

function callsOfPrototypes(graph: ReverseGraph, { name, qualifiedName }: Outlined, family: Family): Link[] {
  return prototypesOf(graph.model, { name, qualifiedName, family })
    .flatMap(({ id }) => graph.linksTo(id))
    .filter(({ relation }) => relation === "calls")
    .map((link) => ({ ...link, relation: "name" }));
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
    ...(gone === undefined ? [] : [{ name: gone, links, isCertain: false }]),
  ];
}
