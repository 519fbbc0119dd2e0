// The graph no longer knows what led to a symbol that is gone, so its uses are told by name and by text.
import { tokenize } from "@amk/core/search";
import { isType } from "../facts/symbol-kinds.js";
import { topLevelOf, type Link, type ReverseGraph } from "../impact/reverse-graph.js";
import type { Family } from "../languages/catalog.js";
import { allFiles, fileAt } from "../queries/file-lookup.js";
import { importLinks } from "../queries/import-links.js";
import { COMMENT_LINE, ProjectText, wordsIn, type Mention } from "../queries/project-text.js";
import { selectSymbols } from "../queries/symbols.js";
import type { BrokenImport } from "./broken-imports.js";
import type { Edit, OldFile } from "./edits.js";

type Gone = NonNullable<Edit["before"]>;

const STRING = /"[^"]*"|'[^']*'/g;

/** The places that may still use a symbol or a file that was removed or renamed. */
export class Leftovers {
  readonly #text: ProjectText;
  readonly #newPaths: ReadonlyMap<string | undefined, string>;
  readonly #typeMentions = new Map<string, Mention[]>();
  readonly #acquaintances = new Map<string, ReadonlySet<number>>();

  constructor(
    private readonly graph: ReverseGraph,
    root: string,
    files: readonly OldFile[],
    edits: readonly Edit[],
    readonly imports: readonly BrokenImport[],
  ) {
    this.#text = new ProjectText(graph.database, root);
    this.#newPaths = new Map(files.map(({ was, path }) => [was, path]));

    for (const { before, now } of edits)
      if (before && isType(before) && before.name !== now?.name) this.#typeMentions.set(before.name, []);
    for (const mention of this.#text.mentionsOf(new Set(this.#typeMentions.keys())))
      if (isInCode(mention)) this.#typeMentions.get(mention.name)?.push(mention);
  }

  of(gone: Gone, family: Family): Link[] {
    return [...this.#callsOf(gone, family), ...(isType(gone) ? this.#usesOfType(gone, family) : [])];
  }

  /** `x.get()` could mean anything, so it counts only in a file that knows of the symbol's file or owner. */
  #callsOf(gone: Gone, family: Family): Link[] {
    const calls = this.graph.callsByName({ ...gone, family });
    if (calls.length === 0 || this.#hasTellingName(gone, family)) return calls;

    const withReceiver = this.graph.callsByName({ ...gone, kind: "method", family });
    const doubtful = new Set(withReceiver.map(placeOf));
    return calls.filter((call) => {
      const file = this.graph.fileOf(call.source);
      if (!file || !doubtful.has(placeOf(call))) return true;
      return this.#acquaintedWith(gone.path).has(file.id) || this.#names(file.path, ownerOf(gone));
    });
  }

  /** Several words that name nothing else. A type that goes whole takes `toString` and the like with it. */
  #hasTellingName(gone: Gone, family: Family): boolean {
    if (this.#typeMentions.has(ownerOf(gone) ?? "")) return false;
    return tokenize(gone.name).length > 1 && !this.#hasNamesake(gone, family);
  }

  /** The ids of a file, of those in its package, and of those that import it or still try to. */
  #acquaintedWith(formerPath: string): ReadonlySet<number> {
    let ids = this.#acquaintances.get(formerPath);
    if (!ids) {
      const { database } = this.graph;
      const home = fileAt(database, this.#newPaths.get(formerPath) ?? formerPath);
      const unit = allFiles(database).filter(
        ({ family, unit }) => family === home?.family && unit === home.unit,
      );
      ids = new Set([
        ...unit.map(({ id }) => id),
        ...importLinks(database, home ? [home] : []).map(({ importer }) => importer),
        ...this.imports.filter(({ target }) => target === formerPath).map(({ file }) => file),
      ]);
      this.#acquaintances.set(formerPath, ids);
    }
    return ids;
  }

  /** Only a type's name counts: an object's, such as `config`, is too often just a word. */
  #names(path: string, owner: string | undefined): boolean {
    if (owner === undefined || !/^_*\p{Lu}/u.test(owner)) return false;
    return (this.#text.linesOf(path) ?? []).some(
      (line) => line.includes(owner) && wordsIn(line).includes(owner),
    );
  }

  /** To the graph such a use looks like one of a dependency's type, so only the text can show it. */
  #usesOfType(gone: Gone, family: Family): Link[] {
    if (this.#hasNamesake(gone, family)) return [];
    const mentions = this.#typeMentions.get(gone.name) ?? [];
    const borrowers = new Set(
      mentions.filter((each) => this.#importsDependency(each)).map(({ path }) => path),
    );

    return mentions.flatMap(({ path, line }): Link[] => {
      const file = fileAt(this.graph.database, path);
      if (file?.family !== family || borrowers.has(path)) return [];
      const around = this.graph
        .symbolsIn(file.id)
        .findLast(({ startLine, endLine }) => startLine <= line && line <= endLine);
      return [{ source: around?.id ?? topLevelOf(file.id), line, relation: "name" }];
    });
  }

  #importsDependency({ path, line }: Mention): boolean {
    const sql = `SELECT 1 FROM imports JOIN files ON id = file
      WHERE files.path = ? AND line = ? AND status = 'external'`;
    if (this.graph.database.query(sql).get(path, line) === undefined) return false;
    return !this.imports.some((broken) => broken.path === path && broken.line === line);
  }

  #hasNamesake({ name }: Gone, family: Family): boolean {
    return selectSymbols(this.graph.database, "s.name = ? AND f.family = ?", name, family).length > 0;
  }
}

function ownerOf({ qualifiedName }: Gone): string | undefined {
  return qualifiedName.split(".").at(-2);
}

function placeOf({ source, line }: Link): string {
  return `${source}:${line}`;
}

/** A string of several words is prose, while one of a single word may well name a type. */
function isInCode({ name, text }: Mention): boolean {
  const code = text.replace(STRING, (string) => (string.includes(" ") ? "" : string));
  return !COMMENT_LINE.test(text) && wordsIn(code).includes(name);
}
