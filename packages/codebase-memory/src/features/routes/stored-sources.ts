import { parseFiles } from "../../indexer/parse/pool.js";
import type { Update } from "../../indexer/update-context.js";
import type { Family } from "../../languages/catalog.js";
import type { Link, Linker, Project, Units } from "../../languages/description.js";
import type { SemanticsOf } from "../../languages/semantics.js";
import { unitsOf } from "../../languages/units.js";
import { decodeJson, encodeJson } from "../../store/facts.js";
import { readSketch, writeSketch } from "../../store/routes.js";
import { unitsSharing } from "../../store/shared-names.js";
import { SymbolTable } from "../../store/symbols.js";
import { locate, type Located } from "./locate.js";
import type { SignedFile } from "./signs.js";
import { UNKNOWN, type Code } from "./sketch/code.js";
import type { Sources } from "./trace/modules.js";

/** One dialect's files, from the index. A file that has no sketch yet is noted, to be sketched in a batch. */
export class StoredSources implements Sources {
  readonly entries: ReadonlySet<string>;
  readonly #files: ReadonlyMap<string, SignedFile>;
  readonly #units: Units;
  readonly #sketches = new Map<string, Code>();
  readonly #wanted = new Set<SignedFile>();
  readonly #linkers = new Map<Family, Linker>();
  readonly #located = new Map<string, Located | undefined>();

  constructor(
    private readonly update: Update,
    readonly project: Project,
    files: readonly SignedFile[],
    private readonly semanticsOf: SemanticsOf,
  ) {
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#units = unitsOf(files);
    // Programs start near the top, and modules that import one another mind which comes first.
    const depthOf = (path: string) => path.split("/").length;
    const signed = files.filter(({ signs }) => signs.length > 0).map(({ path }) => path);
    this.entries = new Set(signed.sort((a, b) => depthOf(a) - depthOf(b)));
    for (const path of this.entries) this.sketch(path);
  }

  get wantsMore(): boolean {
    return this.#wanted.size > 0;
  }

  async sketchWanted(): Promise<void> {
    const { root, settings, database } = this.update;
    const requests = [...this.#wanted].map(({ id, path, language }) => {
      return { id, path, language, isTracked: true, isReincluded: true, toSketch: true };
    });
    this.#wanted.clear();
    await parseFiles({ root, ...settings }, requests, ({ id }, result) => {
      const encoded = result.outcome === "sketched" ? result.sketch : encodeJson(UNKNOWN);
      writeSketch(database, id, encoded);
    });
  }

  sketch(path: string): Code | undefined {
    const file = this.#files.get(path);
    if (!file || this.#sketches.has(path)) return this.#sketches.get(path);
    const encoded = readSketch(this.update.database, file.id);
    if (encoded) this.#sketches.set(path, decodeJson<Code>(encoded));
    else this.#wanted.add(file);
    return this.#sketches.get(path);
  }

  unitOf(path: string): string | undefined {
    return this.#files.get(path)?.unit;
  }

  filesOf(unit: string): readonly string[] {
    return this.#units.get(unit) ?? [];
  }

  link(specifier: string, importer: string): Link {
    const family = this.#files.get(importer)?.language.family;
    if (!family) return "missing";
    const sharers = (name: string) => unitsSharing(this.update.database, family, name);
    const linker =
      this.#linkers.get(family) ?? this.semanticsOf(family).linker(this.project, this.#units, sharers);
    this.#linkers.set(family, linker);
    return linker(specifier, importer);
  }

  locate(name: string, from: string): Located | undefined {
    const key = `${name}\n${from}`;
    if (!this.#located.has(key))
      this.#located.set(
        key,
        locate(new SymbolTable(this.update.database), name, from, (path) => this.#files.has(path)),
      );
    return this.#located.get(key);
  }
}
