// To the graph, a use of a type that is gone looks like one of a dependency's, so only the text can show it.
import { topLevelOf } from "../../facts/symbol-ids.js";
import type { Family } from "../../languages/catalog.js";
import { conventionsOf } from "../../languages/catalog.js";
import type { FileRow } from "../../model/model.js";
import { COMMENT_LINE, projectText, wordsIn } from "../../model/project-text.js";
import { symbolAround } from "../../model/symbols.js";
import { withoutProse } from "../../model/without-prose.js";
import type { Link, ReverseGraph } from "../impact/reverse-graph.js";
import type { BrokenImport } from "./broken-imports.js";

const QUALIFIER = /\b\w+(?:[./\\]|::)/g;

/** The end of a line after which an import's list of names goes on. */
const CONTINUES = /[{(,\\]$/;

/** The lines of code that still spell the names of some types. */
export class TypeUses {
  readonly #mentions = new Map<string, { file: FileRow; line: number }[]>();

  constructor(
    private readonly graph: ReverseGraph,
    names: ReadonlySet<string>,
    private readonly brokenImports: readonly BrokenImport[],
  ) {
    const text = projectText(graph.model);
    for (const name of names) this.#mentions.set(name, []);
    for (const path of new Set(Array.from(text.mentionsOf(names), (mention) => mention.path))) {
      const file = graph.model.files.at(path);
      if (file) this.#search(file, withoutProse(text.linesOf(path) ?? [], file));
    }
  }

  of(name: string, family: Family): Link[] {
    const mentions = this.#mentions.get(name)?.filter(({ file }) => file.family === family) ?? [];
    return mentions.map(({ file, line }) => {
      const around = symbolAround(this.graph.symbolsIn(file.id), line);
      return { source: around?.id ?? topLevelOf(file.id), line, relation: "name" };
    });
  }

  #search(file: FileRow, code: readonly string[]): void {
    const external = this.#externalNames(file, code);
    for (const [index, text] of code.entries()) {
      if (COMMENT_LINE.test(text)) continue;
      // In `collections.Counter`, the first word shows that the type is a dependency's.
      for (const chain of text.replaceAll("::", ".").split(/[^\p{L}\p{M}\p{N}_$.]+/u)) {
        const words = wordsIn(chain);
        if (external.has(words[0] ?? "")) continue;
        for (const word of words)
          if (!external.has(word)) this.#mentions.get(word)?.push({ file, line: index + 1 });
      }
    }
  }

  /** The names by which a file knows its dependencies, and what it takes from them. */
  #externalNames(file: FileRow, code: readonly string[]): Set<string> {
    const imports = this.graph.model.imports
      .inFile(file.id)
      .filter(({ status }) => status === "external")
      .filter(({ line }) => !this.brokenImports.some((each) => each.file === file.id && each.line === line));

    const { importSource = QUALIFIER, namesDependenciesInline } = conventionsOf(file);
    const words = imports.flatMap(({ specifier, line, isTentative }) => {
      if (!isTentative) return wordsIn(statementAt(code, line).replace(importSource, " "));
      // A path in the code may start with a dependency's name, or with a type's.
      const [head = ""] = wordsIn(specifier);
      return namesDependenciesInline && !this.#mentions.has(head) ? [head] : [];
    });
    return new Set(words);
  }
}

function statementAt(code: readonly string[], line: number): string {
  let last = line;
  while (CONTINUES.test(code[last - 1]?.trimEnd() ?? "")) last++;
  return code.slice(line - 1, last).join("\n");
}
