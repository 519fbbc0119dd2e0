// To the graph, a use of a type that is gone looks like one of a dependency's, so only the text can show it.
import { topLevelOf, type Link, type ReverseGraph } from "../impact/reverse-graph.js";
import type { Family } from "../../languages/catalog.js";
import { fileAt, type FileRow } from "../../model/files.js";
import { COMMENT_LINE, wordsIn, type ProjectText } from "../../model/project-text.js";
import type { BrokenImport } from "./broken-imports.js";
import { withoutProse } from "./without-prose.js";

/** The end of a line after which an import's list of names goes on. */
const GOES_ON = /[{(,\\]$/;

/** The part of an import that says where a name comes from, and binds none. */
const PATH_PREFIX = /\b\w+(?:[./\\]|::)/g;
const SOURCE: Partial<Record<Family, RegExp>> = { python: /\bfrom\s+\S+/g, javascript: /"[^"]*"|'[^']*'/g };

/** The lines of code that still spell the names of some types. */
export class TypeUses {
  readonly #mentions = new Map<string, { file: FileRow; line: number }[]>();

  constructor(
    private readonly graph: ReverseGraph,
    text: ProjectText,
    names: ReadonlySet<string>,
    private readonly brokenImports: readonly BrokenImport[],
  ) {
    for (const name of names) this.#mentions.set(name, []);
    for (const path of new Set(Array.from(text.mentionsOf(names), (mention) => mention.path))) {
      const file = fileAt(graph.database, path);
      if (file) this.#search(file, withoutProse(text.linesOf(path) ?? [], file.family));
    }
  }

  of(name: string, family: Family): Link[] {
    const mentions = this.#mentions.get(name)?.filter(({ file }) => file.family === family) ?? [];
    return mentions.map(({ file, line }) => {
      const around = this.graph
        .symbolsIn(file.id)
        .findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
      return { source: around?.id ?? topLevelOf(file.id), line, relation: "name" };
    });
  }

  #search(file: FileRow, code: readonly string[]): void {
    const borrowed = this.#borrowedWords(file, code);
    for (const [index, text] of code.entries()) {
      if (COMMENT_LINE.test(text)) continue;
      // In `collections.Counter`, the first word says whose the type is.
      for (const chain of text.replaceAll("::", ".").split(/[^\p{L}\p{M}\p{N}_$.]+/u)) {
        const words = wordsIn(chain);
        if (borrowed.has(words[0] ?? "")) continue;
        for (const word of words)
          if (!borrowed.has(word)) this.#mentions.get(word)?.push({ file, line: index + 1 });
      }
    }
  }

  /** The names by which a file knows its dependencies, and what it takes from them. */
  #borrowedWords(file: FileRow, code: readonly string[]): Set<string> {
    const sql = `SELECT specifier, line, is_tentative AS isTentative FROM imports
      WHERE file = ? AND status = 'external'`;
    const imports = this.graph.database
      .query<{ specifier: string; line: number; isTentative: number }>(sql)
      .all(file.id)
      .filter(({ line }) => !this.brokenImports.some((each) => each.file === file.id && each.line === line));

    const words = imports.flatMap(({ specifier, line, isTentative }) => {
      if (!isTentative)
        return wordsIn(statementAt(code, line).replace(SOURCE[file.family] ?? PATH_PREFIX, " "));
      // Rust names a crate in the midst of code, where the same form may be a type's.
      const [crate = ""] = wordsIn(specifier);
      return file.family === "rust" && !this.#mentions.has(crate) ? [crate] : [];
    });
    return new Set(words);
  }
}

function statementAt(code: readonly string[], line: number): string {
  let last = line;
  while (GOES_ON.test(code[last - 1]?.trimEnd() ?? "")) last++;
  return code.slice(line - 1, last).join("\n");
}
