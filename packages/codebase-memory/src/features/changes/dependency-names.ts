// In several languages, the graph takes a type that the project does not have for a dependency's. Only the imports
// tell the two apart.
import { conventionsOf } from "../../languages/catalog.js";
import type { FileRow, Model } from "../../model/model.js";
import { wordsIn } from "../../model/project-text.js";
import type { Match } from "../../model/text/search.js";
import type { TextFile } from "../../model/text/text-file.js";
import type { BrokenImport } from "./broken-imports.js";

const QUALIFIER = /\b\w+(?:[./\\]|::)/g;
/** The end of a line after which an import's list of names goes on. */
const CONTINUES = /[{(,\\]\s*$/;

/** Whether a name is imported from a dependency, or follows a dependency's name as in `collections.Counter`. */
export function isFromDependency(
  model: Model,
  source: FileRow,
  match: Match,
  broken: readonly BrokenImport[],
): boolean {
  const { file, offset, line, spelling } = match;
  const head = /(\w+)(?:(?:\.|::)\w+)*(?:\.|::)$/.exec(
    file.text.slice(Math.max(file.startOfLine(line), offset - 200), offset),
  )?.[1];
  const { importSource = QUALIFIER, namesDependenciesInline } = conventionsOf(source);

  return model.imports
    .inFile(source.id)
    .filter(
      ({ status, line: at }) =>
        status === "external" && !broken.some((each) => each.file === source.id && each.line === at),
    )
    .some(({ specifier, line: at, isTentative }) => {
      if (isTentative) return namesDependenciesInline === true && wordsIn(specifier)[0] === head;
      const names = wordsIn(statementAt(file, at).replace(importSource, " "));
      return names.includes(head ?? spelling);
    });
}

function statementAt(file: TextFile, line: number): string {
  let last = line;
  while (CONTINUES.test(file.lineText(last))) last++;
  return file.text.slice(file.startOfLine(line), file.startOfLine(last + 1));
}
