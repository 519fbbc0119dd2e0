import { parseFiles, withBlockingParser, type BlockingParser } from "../../indexer/parse/pool.js";
import type { ParseRequest, ParseResult, ParseSettings } from "../../indexer/parse/protocol.js";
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

/**
 * Gives the tracer one family's files. A file that has no sketch yet is sketched while the tracer waits, if a parser is at
 * hand. Otherwise it is recorded, and the trace is run again once it has been sketched.
 */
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
  #parse: BlockingParser | undefined;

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
      // Most traces after an edit lack no sketch, and need not start a parser.
      const needsParser = this.wantsMore;
      await this.sketchWanted();
      const result = needsParser ? await this.#withParser(trace) : trace();
      if (!this.wantsMore || round >= MAX_ROUNDS) return result;
    }
  }

  #withParser<Result>(work: () => Result): Promise<Result> {
    return withBlockingParser(this.#settings, (parse) => {
      this.#parse = parse;
      try {
        return work();
      } finally {
        this.#parse = undefined;
      }
    });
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
    if (!this.wantsMore) return;
    // One parser that stays warm is quicker at so few files than several that must each get ready.
    await this.#withParser(() => {
      for (const file of this.#wanted) if (this.#sketchNow(file)) this.#wanted.delete(file);
    });
    const requests = [...this.#wanted].flatMap((file) => {
      const request = this.#requestFor(file);
      if (!request) this.tracing.cache.keepSketch(file.id);
      return request ?? [];
    });
    this.#wanted.clear();
    await parseFiles(this.#settings, requests, (request, result) => this.#keep(request, result));
  }

  #sketchNow(file: FileRow): Code | undefined {
    const request = this.#parse && this.#requestFor(file);
    const result = request && this.#parse?.(request);
    if (!result) return undefined;
    this.#keep(file, result);
    return this.tracing.cache.sketch(file.id);
  }

  get #settings(): ParseSettings {
    return { root: this.tracing.model.root, maxFileBytes: this.tracing.maxFileBytes, calls: false };
  }

  #requestFor({ id, path }: FileRow): (ParseRequest & { id: number }) | undefined {
    const language = identify(this.tracing.model.root, path);
    return language && { id, path, language, isTracked: true, isReincluded: true, toSketch: true };
  }

  #keep({ id }: { id: number }, result: ParseResult): void {
    this.tracing.cache.keepSketch(id, result.outcome === "sketched" ? result.sketch : undefined);
  }

  sketch(path: string): Code | undefined {
    const file = this.#files.get(path);
    if (!file) return undefined;
    const sketch = this.#sketches.get(path) ?? this.tracing.cache.sketch(file.id) ?? this.#sketchNow(file);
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
