import { parseFiles } from "../../indexer/parse/pool.js";
import type { Family } from "../../languages/catalog.js";
import type { Link, Linker, Project, Semantics, Units } from "../../languages/description.js";
import { identify } from "../../languages/identify.js";
import type { Code, FunctionCode } from "../../languages/sketch/code.js";
import { unitsOf } from "../../languages/units.js";
import { cached } from "../../model/lists.js";
import type { FileRow, SymbolRow } from "../../model/model.js";
import type { Sources } from "../../tracer/modules.js";
import type { Place } from "../../tracer/table.js";
import { Enclosing } from "./enclosing.js";
import { locate } from "./locate.js";
import type { Tracing } from "./signs.js";

/** Each round reads the files that the one before it found to be needed. */
const MAX_ROUNDS = 40;
/** Gives the tracer one family's files. A file that has no sketch yet is recorded, to be sketched in a batch. */
export abstract class StoredSources implements Sources {
  abstract readonly project: Project;
  entries: Set<string>;
  readonly followed = new Set<string>();
  readonly #withSigns: readonly string[];
  readonly #enclosing: Enclosing;
  readonly #files: ReadonlyMap<string, FileRow>;
  readonly #units: Units;
  readonly #sketches = new Map<string, Code>();
  readonly #wanted = new Set<FileRow>();
  readonly #located = new Map<string, SymbolRow | undefined>();
  readonly #declaring = new Map<string, Map<string, string[]>>();
  #linker: Linker | undefined;

  constructor(
    protected readonly tracing: Tracing,
    protected readonly family: Family,
    private readonly semantics: Semantics,
    files: readonly FileRow[],
    entries: readonly string[],
  ) {
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#enclosing = new Enclosing(tracing.model, this.#files);
    this.#units = unitsOf(files);
    // Programs start near the top of a project, and the order matters to modules that import one another.
    const depthOf = (path: string) => path.split("/").length;
    this.#withSigns = entries.toSorted((a, b) => depthOf(a) - depthOf(b));
    this.entries = new Set(this.#withSigns);
  }

  abstract noteRun(code: FunctionCode): void;

  get wantsMore(): boolean {
    return this.#wanted.size > 0;
  }

  /** Runs `trace` again and again, until it has had all the files that it asked for. */
  async untilRead<Result>(trace: () => Result): Promise<Result> {
    for (const path of this.entries) this.sketch(path);
    for (let round = 1; ; round++) {
      await this.sketchWanted();
      const result = trace();
      if (!this.wantsMore || round >= MAX_ROUNDS) return result;
    }
  }

  addCallers(places: readonly Place[]): boolean {
    const before = this.entries.size + this.followed.size;
    for (const { name, callers } of places.map((place) => this.functionAt(place))) {
      if (callers.length > 0) this.followed.add(name);
      for (const path of callers) this.entries.add(path);
    }
    return this.entries.size + this.followed.size > before;
  }

  /** The function around a place, and the files that call it. */
  functionAt(place: Place): { name: string; callers: string[] } {
    const symbol = this.#enclosing.functionAt(place);
    const callers = symbol ? this.#enclosing.callersOf(symbol).filter((path) => this.#files.has(path)) : [];
    return { name: symbol?.name ?? "", callers };
  }

  digestOf(path: string): string | undefined {
    return this.#files.get(path)?.digest ?? undefined;
  }

  /** A trace that adds callers as it goes must start from the same files each time, to give the same result. */
  forgetCallers(): void {
    this.entries = new Set(this.#withSigns);
    this.followed.clear();
  }

  isTest(path: string): boolean {
    return Boolean(this.#files.get(path)?.isTest);
  }

  protected async sketchWanted(): Promise<void> {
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

  filesDeclaring(unit: string, name: string): readonly string[] {
    const byName = cached(this.#declaring, unit, () => new Map<string, string[]>());
    return cached(byName, name, () => {
      const symbols = this.tracing.model.symbols.where({ name, unit, isLocal: false });
      return [...new Set(symbols.map(({ path }) => path))].filter((path) => this.#files.has(path));
    });
  }

  /** The stored imports are not enough, because a framework may name a module in any string. */
  link(specifier: string, importer: string): Link {
    if (!this.#files.has(importer)) return "missing";
    const sharers = (name: string) => this.tracing.model.unitsSharing(this.family, name);
    this.#linker ??= this.semantics.linker(this.tracing.project, this.#units, sharers);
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
