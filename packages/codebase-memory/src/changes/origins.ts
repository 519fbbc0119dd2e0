// Where a walk starts for each kind of change.
import type { FileChange } from "@amk/core/changes";
import { topLevelOf, type Link, type ReverseGraph } from "../impact/reverse-graph.js";
import { originAt, originOf, type Origin } from "../impact/walk.js";
import { languageOf } from "../languages/catalog.js";
import { fileAt } from "../queries/file-lookup.js";
import { overriders } from "../queries/hierarchy.js";
import { definitionsBehind } from "../queries/prototypes.js";
import { selectSymbols } from "../queries/symbols.js";
import type { Outlined } from "./compare.js";
import type { Edit } from "./edits.js";
import { moduleNameOf, type Leftovers } from "./leftovers.js";

export function originsOfEdit(graph: ReverseGraph, { before, now }: Edit, leftovers: Leftovers): Origin[] {
  const current = now ? [now, ...definitionsBehind(graph.database, now)] : [];
  const origins = current.map((symbol) => originOf(graph, symbol));
  const family = before && languageOf(before.path)?.family;
  if (!before || !family) return origins;

  if (now?.kind === "method" && before.signature !== now.signature) {
    // What overrode it may no longer fit.
    const { name, qualifiedName, signature } = before;
    const former = overriders(graph.database, { ...now, name, qualifiedName, signature });
    const links = former.map(({ id, line }): Link => ({ source: id, line, relation: "overrides" }));
    origins.push({ name: qualifiedName, links, isCertain: true });
  }
  if (before.name === now?.name) return origins;

  // The calls that led to it can no longer be traced, or end at a prototype that was left behind.
  const links = [...leftovers(before, family), ...(family === "c" ? callsOfPrototypes(graph, before) : [])];
  return [...origins, { name: before.qualifiedName, links, isCertain: false }];
}

function callsOfPrototypes(graph: ReverseGraph, { name, qualifiedName }: Outlined): Link[] {
  const condition = "s.name = ? AND s.qualified_name = ? AND f.family = 'c' AND f.path NOT LIKE '%.c'";
  return selectSymbols(graph.database, condition, name, qualifiedName)
    .flatMap(({ id }) => graph.linksTo(id))
    .filter(({ relation }) => relation === "calls")
    .map((link) => ({ ...link, relation: "name" }));
}

/** Most changes to a top level only add an import, so its importers are no more than possibly affected. */
export function originsOfFileChange(
  graph: ReverseGraph,
  change: FileChange & { topLevel: boolean },
): Origin[] {
  const file = change.topLevel ? fileAt(graph.database, change.path) : undefined;
  const gone = change.status === "removed" ? change.path : change.was;
  return [
    ...(file ? [{ ...originAt(graph, topLevelOf(file.id)), isCertain: false }] : []),
    ...(gone === undefined ? [] : [{ name: gone, links: brokenImports(graph, gone), isCertain: false }]),
  ];
}

/** The imports that lead nowhere, and that end with the name of a file that is gone. */
function brokenImports(graph: ReverseGraph, path: string): Link[] {
  const family = languageOf(path)?.family;
  const name = moduleNameOf(path);
  const sql = `SELECT file, line, specifier FROM imports JOIN files ON id = file
    WHERE status = 'missing' AND family = ? AND instr(specifier, ?)`;
  return graph.database
    .query<{ file: number; line: number; specifier: string }>(sql)
    .all(family ?? "", name)
    .filter(
      ({ specifier }) =>
        specifier
          .split(/[/.:\\]/)
          .slice(-2)
          .includes(name) || specifier.endsWith(name),
    )
    .map(({ file, line }) => ({ source: topLevelOf(file), line, relation: "imports" }));
}
