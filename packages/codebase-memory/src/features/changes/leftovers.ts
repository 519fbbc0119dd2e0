// The graph no longer knows what led to a symbol that is gone, so its uses are found by name and in the text.
import { tokenize } from "@amk/core/search";
import { REFERENCE_ROLES } from "../../facts/occurrences.js";
import { isType } from "../../facts/symbol-kinds.js";
import { conventionsOf, type Family } from "../../languages/catalog.js";
import { projectText, wordsIn } from "../../model/project-text.js";
import type { Link, ReverseGraph } from "../impact/reverse-graph.js";
import type { BrokenImport } from "./broken-imports.js";
import type { Edit, OldFile } from "./edits.js";
import { Importers } from "./importers.js";
import { TypeUses } from "./type-uses.js";

type Gone = NonNullable<Edit["before"]>;

/** The places that may still use a symbol or a file that was removed or renamed. */
export class Leftovers {
  readonly #goneTypes = new Set<string>();
  readonly #typeUses: TypeUses;
  readonly #importers: Importers;

  constructor(
    private readonly graph: ReverseGraph,
    files: readonly OldFile[],
    edits: readonly Edit[],
    readonly imports: readonly BrokenImport[],
  ) {
    for (const { before, now } of edits)
      if (before && isType(before) && before.name !== now?.name) this.#goneTypes.add(before.name);

    this.#typeUses = new TypeUses(graph, this.#goneTypes, imports);
    this.#importers = new Importers(graph.model, files, imports);
  }

  of(gone: Gone, family: Family): Link[] {
    const isLoneType = isType(gone) && !this.#hasNamesake(gone, family);
    return [
      ...this.#callsOf(gone, family),
      ...(isLoneType ? this.#typeUses.of(gone.name, family) : this.#referencesTo(gone)),
    ];
  }

  /** Untraced references are far more common than untraced calls, so they count only in the importers of a top-level name. */
  #referencesTo({ name, qualifiedName, path }: Gone): Link[] {
    if (name !== qualifiedName) return [];
    const references = this.graph.model.occurrences
      .untracedNamed(name, ["supertype", ...REFERENCE_ROLES])
      .filter(({ reason }) => reason === "unknown");
    if (references.length === 0) return [];

    const importers = this.#importers.ofExport(path, name);
    return references
      .filter(({ enclosing, hasReceiver }) => {
        const file = this.graph.fileOf(enclosing);
        // In the symbol's own file, `x.name` is a member of something else.
        return file && importers.has(file.id) && !(hasReceiver && file.path === path);
      })
      .map(({ enclosing, line }) => ({ source: enclosing, line, relation: "name" }));
  }

  /** `x.get()` could mean anything, so it counts only in a file that knows of the symbol's file or owner. */
  #callsOf(gone: Gone, family: Family): Link[] {
    const calls = this.graph.callsByName({ ...gone, family });
    if (calls.length === 0 || this.#hasDistinctiveName(gone, family)) return calls;

    const withReceiver = this.graph.callsByName({ ...gone, kind: "method", family });
    const doubtful = new Set(withReceiver.map(placeOf));
    if (doubtful.size === 0) return calls;

    const owner = ownerOf(gone);
    const importers =
      owner === undefined ? this.#importers.ofExport(gone.path, gone.name) : this.#importers.of(gone.path);
    // In a package that is a folder, one file's import can give a field its type, and the other files use that field.
    const packages = new Set(
      [...importers].flatMap((id) => {
        const file = this.graph.model.files.withId(id);
        return file && owner !== undefined && conventionsOf(file).importsFolders ? [file.unit] : [];
      }),
    );
    return calls.filter((call) => {
      const file = this.graph.fileOf(call.source);
      if (!file || !doubtful.has(placeOf(call))) return true;
      return importers.has(file.id) || packages.has(file.unit) || this.#names(file.path, owner);
    });
  }

  /** Whether the name has several words and no other symbol has it. Members of a removed type, such as `toString`, never do. */
  #hasDistinctiveName(gone: Gone, family: Family): boolean {
    if (this.#goneTypes.has(ownerOf(gone) ?? "")) return false;
    return tokenize(gone.name).length > 1 && !this.#hasNamesake(gone, family);
  }

  /** Whether a file has the owner's name. Only a type counts, because an object's name, such as `config`, is too common. */
  #names(path: string, owner: string | undefined): boolean {
    if (owner === undefined || !/^_*\p{Lu}/u.test(owner)) return false;
    return (projectText(this.graph.model).linesOf(path) ?? []).some(
      (line) => line.includes(owner) && wordsIn(line).includes(owner),
    );
  }

  #hasNamesake({ name }: Gone, family: Family): boolean {
    return this.graph.model.symbols.count({ name, family }) > 0;
  }
}

function ownerOf({ qualifiedName }: Gone): string | undefined {
  return qualifiedName.split(".").at(-2);
}

function placeOf({ source, line }: Link): string {
  return `${source}:${line}`;
}
