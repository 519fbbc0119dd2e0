import type { Database } from "@amk/core/sqlite";
import type { Outlined } from "../facts/describe-symbols.js";
import type { FileFacts } from "../facts/model.js";
import type { CallCounts } from "../facts/occurrences.js";
import type { LineAndColumn, Site } from "../facts/sites.js";
import type { FileTerms } from "../facts/passage-terms.js";
import { probesOf } from "../facts/word-filter.js";
import type { Family } from "../languages/catalog.js";
import { readFacts, readLocals, readSites } from "../store/facts.js";
import { FileTable } from "../store/files.js";
import { formerOutline, formerReading } from "../store/former-outlines.js";
import { ImportTable } from "../store/imports.js";
import { readRecord, revisionOf, type Listing, type RoutesState } from "../store/meta.js";
import { OccurrenceTable } from "../store/occurrences.js";
import { countCalls, familiesThatCall } from "../store/resolutions.js";
import { readRequests, type RequestRow } from "../store/requests.js";
import { readRoutes, type Route } from "../store/routes.js";
import { unitsSharing } from "../store/shared-names.js";
import { SymbolTable } from "../store/symbols.js";
import { readTerms } from "../store/terms.js";
import { parsedPaths, WordFilterTable } from "../store/word-filters.js";

export type { FileRow } from "../store/files.js";
export type { ImportRow } from "../store/imports.js";
export type { RouteSetting, UnlinkedRequest, UnreadRoutes } from "../store/meta.js";
export type { RequestRow, StoredRequest } from "../store/requests.js";
export type { Route, RouteCache, SignKind, TracedRoute } from "../store/routes.js";
export type { EmbeddedSymbol, SymbolRow } from "../store/symbols.js";

/** Gives a feature the model of a project, after bringing its index up to date. */
export interface ModelSource {
  readonly root: string;
  query<Result>(read: (model: Model) => Result, needs?: Needs): Promise<Result>;
}

/** The parts of the index that are brought up to date only for the questions that use them. */
export interface Needs {
  /** With `"table"`, the requests are not needed. */
  routes?: boolean | "table";
  /** The word filters of the files that are not parsed. Without them, a search opens each of those files. */
  text?: boolean;
  /** The search terms of the source files and documents. */
  terms?: boolean;
  /**
   * The question may get the model of an earlier one. It must read nothing but the index and the source files, or with
   * `text` the listed files, and its answer must share no object with the model's caches.
   */
  keptModel?: boolean;
}

/** What is costly to work out and small to keep. The next model of the same state may take it over. */
export interface Lasting {
  filters: WordFilterTable;
  weight: number;
}

/** The code of one project in one state. It caches what it reads, so it must not outlive that state. */
export class Model {
  readonly files: FileTable;
  readonly symbols: SymbolTable;
  readonly occurrences: OccurrenceTable;
  readonly imports: ImportTable;
  /** Roughly how many bytes the caches hold, apart from those in `lasting`. */
  weight = 0;
  readonly #database: Database;
  #listing: Listing | undefined;

  constructor(
    database: Database,
    readonly root: string,
    private readonly textsAreFresh = false,
    readonly lasting: Lasting = { filters: new WordFilterTable(database), weight: 0 },
  ) {
    this.#database = database;
    this.files = new FileTable(database);
    this.symbols = new SymbolTable(database, this.files);
    this.occurrences = new OccurrenceTable(database);
    this.imports = new ImportTable(database);
  }

  /** Every file that the ignore rules allow, source or not, and what they exclude. */
  get listing(): Listing {
    return (this.#listing ??= readRecord(this.#database, "listing") ?? {
      source: "walk",
      files: [],
      excluded: [],
    });
  }

  /** False when the user has turned calls off, so that the index has no occurrences. */
  get callsAreOn(): boolean {
    return readRecord(this.#database, "settings")?.calls ?? true;
  }

  /** Whether the limit on files, or a folder that could not be read, cut the listing short. */
  get hasUnlistedFiles(): boolean {
    return readRecord(this.#database, "listingIsCut") ?? false;
  }

  /** `undefined` unless the query asked for routes. */
  get routesState(): RoutesState | undefined {
    return readRecord(this.#database, "routes");
  }

  /** Two models with the same revision give the same answers from the index. */
  get revision(): string {
    return revisionOf(this.#database);
  }

  routes(filter?: { handledBySymbols: boolean }): Route[] {
    return readRoutes(this.#database, filter);
  }

  /** The requests that were linked to a route. There are none unless the query asked for routes. */
  requests(): RequestRow[] {
    return readRequests(this.#database);
  }

  /** By path. They are complete only if the query asked for terms. */
  terms(): Map<string, FileTerms> {
    return readTerms(this.#database);
  }

  countCalls(): CallCounts {
    return countCalls(this.#database);
  }

  familiesThatCall(): Family[] {
    return familiesThatCall(this.#database);
  }

  factsOf(file: number): FileFacts | undefined {
    return readFacts(this.#database, file);
  }

  sitesOf(file: number): Site[] {
    return readSites(this.#database, file);
  }

  localsOf(file: number): LineAndColumn[] {
    return readLocals(this.#database, file);
  }

  /** The listed files that may have one of these texts between word boundaries, in any case. By path. */
  filesThatMayHave(texts: readonly string[]): string[] {
    const probes = new Map(texts.map(probesOf).map((each) => [each.join(), each]));
    const paths = this.lasting.filters.pathsMatching([...probes.values()]);
    if (this.textsAreFresh) return paths.sort();
    const [parsed, matching] = [parsedPaths(this.#database), new Set(paths)];
    const listed = this.listing.files.map(({ path }) => path);
    return listed.filter((path) => !parsed.has(path) || matching.has(path)).sort();
  }

  /** The symbols that a file had when it had this digest, if the index still has them. */
  formerOutline(path: string, digest: string): Outlined[] | undefined {
    return formerOutline(this.#database, path, digest);
  }

  /** A file's symbols as earlier releases read them, if that differs from how they are read now. */
  formerReading(path: string): Outlined[] | undefined {
    return formerReading(this.#database, path);
  }

  /** The units in which some file declares a name that is found without an import. */
  unitsSharing(family: Family, name: string): string[] {
    return unitsSharing(this.#database, family, name);
  }
}
