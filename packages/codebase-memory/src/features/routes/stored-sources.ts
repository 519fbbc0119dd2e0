import { parseFiles } from "../../indexer/parse/pool.js";
import type { Family } from "../../languages/catalog.js";
import type { Link, Linker, Project, Semantics, Units } from "../../languages/description.js";
import { identify } from "../../languages/identify.js";
import type { Code } from "../../languages/sketch/code.js";
import { unitsOf } from "../../languages/units.js";
import type { FileRow, SymbolRow } from "../../model/model.js";
import type { Sources } from "../../tracer/modules.js";
import { locate } from "./locate.js";
import type { Tracing } from "./signs.js";

/** Each round reads the files that the one before it found to be needed. */
const MAX_ROUNDS = 40;

/** Gives the tracer one family's files. A file that has no sketch yet is recorded, to be sketched in a batch. */
export class StoredSources implements Sources {
  readonly project: Project;
  readonly entries: ReadonlySet<string>;
  readonly #files: ReadonlyMap<string, FileRow>;
  readonly #units: Units;
  readonly #sketches = new Map<string, Code>();
  readonly #wanted = new Set<FileRow>();
  readonly #located = new Map<string, SymbolRow | undefined>();
  #linker: Linker | undefined;

  constructor(
    private readonly tracing: Tracing,
    private readonly family: Family,
    private readonly semantics: Semantics,
    files: readonly FileRow[],
    entries: readonly string[],
  ) {
    this.project = tracing.project;
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#units = unitsOf(files);
    // Programs start near the top of a project, and the order matters to modules that import one another.
    const depthOf = (path: string) => path.split("/").length;
    this.entries = new Set(entries.toSorted((a, b) => depthOf(a) - depthOf(b)));
    for (const path of this.entries) this.sketch(path);
  }

  get wantsMore(): boolean {
    return this.#wanted.size > 0;
  }

  /** Runs `trace` again and again, until it has had all the files that it asked for. */
  async untilRead<Result>(trace: () => Result): Promise<Result> {
    for (let round = 1; ; round++) {
      await this.#sketchWanted();
      const result = trace();
      if (!this.wantsMore || round >= MAX_ROUNDS) return result;
    }
  }

  isTest(path: string): boolean {
    return Boolean(this.#files.get(path)?.isTest);
  }

  async #sketchWanted(): Promise<void> {
    const { model, cache, maxFileBytes } = this.tracing;
    const requests = [...this.#wanted].flatMap(({ id, path }) => {
      const language = identify(model.root, path);
      if (!language) cache.keepSketch(id);
      return language ? { id, path, language, isTracked: true, isReincluded: true, toSketch: true } : [];
    });
    this.#wanted.clear();
    await parseFiles({ root: model.root, maxFileBytes, calls: false }, requests, ({ id }, result) =>
      cache.keepSketch(id, result.outcome === "sketched" ? result.sketch : undefined),
    );
  }

  sketch(path: string): Code | undefined {
    const file = this.#files.get(path);
    if (!file) return undefined;
    const sketch = this.#sketches.get(path) ?? this.tracing.cache.sketch(file.id);
    if (sketch) this.#sketches.set(path, sketch);
    else this.#wanted.add(file);
    return sketch;
  }

  unitOf(path: string): string | undefined {
    return this.#files.get(path)?.unit;
  }

  filesOf(unit: string): readonly string[] {
    return this.#units.get(unit) ?? [];
  }

  /** The stored imports are not enough, because a framework may name a module in any string. */
  link(specifier: string, importer: string): Link {
    if (!this.#files.has(importer)) return "missing";
    const sharers = (name: string) => this.tracing.model.unitsSharing(this.family, name);
    this.#linker ??= this.semantics.linker(this.project, this.#units, sharers);
    return this.#linker(specifier, importer);
  }

  locate(name: string, from: string): SymbolRow | undefined {
    const key = `${name}\n${from}`;
    if (!this.#located.has(key))
      this.#located.set(
        key,
        locate(this.tracing.model, name, from, (path) => this.#files.has(path)),
      );
    return this.#located.get(key);
  }
}
