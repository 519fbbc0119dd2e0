// A use of a type that is gone looks to the graph like a use of a dependency's, so only the text can show it.
import { isType } from "../facts/symbol-kinds.js";
import { topLevelOf, type Link, type ReverseGraph } from "../impact/reverse-graph.js";
import type { Family } from "../languages/catalog.js";
import { fileNameOf, folderOf } from "../languages/paths.js";
import { fileAt } from "../queries/file-lookup.js";
import { COMMENT_LINE, ProjectText, type Mention } from "../queries/project-text.js";
import { selectSymbols } from "../queries/symbols.js";
import type { Edit } from "./edits.js";

type Gone = NonNullable<Edit["before"]>;

/** The places that may still use a symbol that was removed or renamed. */
export type Leftovers = (gone: Gone, family: Family) => Link[];

export function leftoversOf(graph: ReverseGraph, root: string, edits: readonly Edit[]): Leftovers {
  const { database } = graph;
  const goneTypes = edits.flatMap(({ before, now }) =>
    before && isType(before) && before.name !== now?.name ? before : [],
  );

  const names = new Set(goneTypes.flatMap(namesThatLeadTo));
  const mentions = new Map([...names].map((name): [string, Mention[]] => [name, []]));
  for (const mention of new ProjectText(database, root).mentionsOf(names))
    if (!COMMENT_LINE.test(mention.text)) mentions.get(mention.name)?.push(mention);

  /** The lines that still name a type that has no namesake left. */
  function usesOfType({ name }: Gone, family: Family): Link[] {
    if (selectSymbols(database, "s.name = ? AND f.family = ?", name, family).length > 0) return [];
    return (mentions.get(name) ?? []).flatMap(({ path, line }): Link[] => {
      const file = fileAt(database, path);
      if (file?.family !== family) return [];
      const around = graph
        .symbolsIn(file.id)
        .findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
      return [{ source: around?.id ?? topLevelOf(file.id), line, relation: "name" }];
    });
  }

  /** When a type goes with its methods, a call of `encode` counts only in a file that still knows of the type. */
  function callsOf(gone: Gone, family: Family): Link[] {
    const calls = graph.callsByName({ ...gone, family });
    const owner = goneTypes.find(
      ({ path, qualifiedName }) => path === gone.path && gone.qualifiedName.startsWith(`${qualifiedName}.`),
    );
    if (!owner) return calls;
    const aware = new Set(
      namesThatLeadTo(owner)
        .flatMap((name) => mentions.get(name) ?? [])
        .map(({ path }) => path),
    );
    return calls.filter(({ source }) => aware.has(graph.fileOf(source)?.path ?? ""));
  }

  return (gone, family) => [...callsOf(gone, family), ...(isType(gone) ? usesOfType(gone, family) : [])];
}

/** Its own name, and that of its module, which may hand out instances. */
function namesThatLeadTo({ name, path }: Gone): string[] {
  return [name, moduleNameOf(path)];
}

/** What an import calls the file. */
export function moduleNameOf(path: string): string {
  const stem = fileNameOf(path).replace(/\.\w+$/, "");
  return /^(index|__init__|mod)$/.test(stem) ? fileNameOf(folderOf(path)) : stem;
}
