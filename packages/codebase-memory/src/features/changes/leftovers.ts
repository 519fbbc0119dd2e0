// The graph no longer knows what led to a symbol that is gone, so its uses are told by name and by text.
import { tokenize } from "@amk/core/search";
import { isType } from "../../facts/symbol-kinds.js";
import type { Link, ReverseGraph } from "../impact/reverse-graph.js";
import type { Family } from "../../languages/catalog.js";
import { ProjectText, wordsIn } from "../../model/project-text.js";
import { selectSymbols } from "../../model/symbols.js";
import { Acquaintances } from "./acquaintances.js";
import type { BrokenImport } from "./broken-imports.js";
import type { Edit, OldFile } from "./edits.js";
import { TypeUses } from "./type-uses.js";

type Gone = NonNullable<Edit["before"]>;

/** The places that may still use a symbol or a file that was removed or renamed. */
export class Leftovers {
  readonly #text: ProjectText;
  readonly #goneTypes = new Set<string>();
  readonly #typeUses: TypeUses;
  readonly #acquaintances: Acquaintances;

  constructor(
    private readonly graph: ReverseGraph,
    root: string,
    files: readonly OldFile[],
    edits: readonly Edit[],
    readonly imports: readonly BrokenImport[],
  ) {
    for (const { before, now } of edits)
      if (before && isType(before) && before.name !== now?.name) this.#goneTypes.add(before.name);
    this.#text = new ProjectText(graph.database, root);
    this.#typeUses = new TypeUses(graph, this.#text, this.#goneTypes, imports);
    this.#acquaintances = new Acquaintances(graph.database, files, imports);
  }

  of(gone: Gone, family: Family): Link[] {
    const isLoneType = isType(gone) && !this.#hasNamesake(gone, family);
    return [...this.#callsOf(gone, family), ...(isLoneType ? this.#typeUses.of(gone.name, family) : [])];
  }

  /** `x.get()` could mean anything, so it counts only in a file that knows of the symbol's file or owner. */
  #callsOf(gone: Gone, family: Family): Link[] {
    const calls = this.graph.callsByName({ ...gone, family });
    if (calls.length === 0 || this.#hasTellingName(gone, family)) return calls;

    const withReceiver = this.graph.callsByName({ ...gone, kind: "method", family });
    const doubtful = new Set(withReceiver.map(placeOf));
    if (doubtful.size === 0) return calls;

    const owner = ownerOf(gone);
    const acquainted =
      owner === undefined
        ? this.#acquaintances.ofExport(gone.path, gone.name)
        : this.#acquaintances.of(gone.path);
    return calls.filter((call) => {
      const file = this.graph.fileOf(call.source);
      if (!file || !doubtful.has(placeOf(call))) return true;
      return acquainted.has(file.id) || this.#names(file.path, owner);
    });
  }

  /** Several words that name nothing else. A type that goes whole takes `toString` and the like with it. */
  #hasTellingName(gone: Gone, family: Family): boolean {
    if (this.#goneTypes.has(ownerOf(gone) ?? "")) return false;
    return tokenize(gone.name).length > 1 && !this.#hasNamesake(gone, family);
  }

  /** Only a type's name counts: an object's, such as `config`, is too often just a word. */
  #names(path: string, owner: string | undefined): boolean {
    if (owner === undefined || !/^_*\p{Lu}/u.test(owner)) return false;
    return (this.#text.linesOf(path) ?? []).some(
      (line) => line.includes(owner) && wordsIn(line).includes(owner),
    );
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
