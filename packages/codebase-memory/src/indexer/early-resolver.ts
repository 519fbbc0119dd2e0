// In a first build, the calling thread has little to do while the workers parse, and then resolves alone. This lets it
// resolve each file as soon as all the units that the file needs are stored. What it cannot finish is left to the usual
// steps, and so is a file that looked for a shared name, if any file shares that name.
import type { Import } from "../facts/model.js";
import { loadLibraries, loadLinking, type Library } from "../frameworks/libraries.js";
import type { Family } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";
import type { SemanticsOf } from "../languages/semantics.js";
import type { StoredFile } from "../store/files.js";
import { replaceImports } from "../store/imports.js";
import { storeAutoImports } from "./auto-imports.js";
import { ImportLinker } from "./import-linker.js";
import type { ParseRequest } from "./parse/protocol.js";
import type { Queues } from "./parse/queues.js";
import { resolveAndStore } from "./resolve-step.js";
import { StoredWorkspace } from "./stored-workspace.js";
import type { Update } from "./update-context.js";

/** A smaller build is over before this would gain anything. */
const MIN_FILES = 60;
/** The workers get new requests only between these. */
const FILES_PER_TURN = 3;
/** The work of an attempt is lost if it meets a unit that is not whole yet. */
const MAX_ATTEMPTS = 2;
/** Less than afterwards, because the workers need their memory too. */
const CACHE_BYTES = 4_000_000;

type ArrivedFile = Pick<StoredFile, "id" | "path" | "family" | "unit">;

interface Task {
  file: ArrivedFile;
  /** The units that it imports. */
  needs: string[];
  attempts: number;
}

/** A unit that has files still to come. */
interface OpenUnit {
  requests: ParseRequest[];
  missing: number;
  waiting: Task[];
  isHurried: boolean;
}

class UnitIsOpen extends Error {
  constructor(readonly unit: OpenUnit) {
    super();
  }
}

export class EarlyResolver {
  /** The files whose imports are stored already. */
  readonly linked = new Set<number>();
  readonly #open = new Map<string, OpenUnit>();
  readonly #ready: Task[] = [];
  readonly #workspace: StoredWorkspace;
  #next = 0;

  /** For the requests of a first build. It is `undefined` if too few of them could be resolved early. */
  static async create(
    update: Update,
    project: Project,
    queues: Queues<ParseRequest>,
    requests: readonly ParseRequest[],
    semanticsOf: SemanticsOf,
  ): Promise<EarlyResolver | undefined> {
    const suited = requests.filter(({ language }) => semanticsOf(language.family).linksByPaths);
    if (suited.length < MIN_FILES || !update.settings.calls || update.dryRun) return undefined;

    const languages = suited.map(({ language }) => language);
    const linking = await loadLinking(languages);
    const libraries = await loadLibraries(new Set(languages.map(({ family }) => family)));
    storeAutoImports(update, languages, (family) => linking.settingsOf(family, project));
    const linker = new ImportLinker(update.database, project, [], linking.semanticsOf);
    return new EarlyResolver(update, queues, linker, semanticsOf, libraries, suited);
  }

  private constructor(
    private readonly update: Update,
    private readonly queues: Queues<ParseRequest>,
    private readonly linker: ImportLinker,
    private readonly semanticsOf: SemanticsOf,
    libraries: readonly Library[],
    requests: readonly ParseRequest[],
  ) {
    this.#workspace = new StoredWorkspace(update.database, semanticsOf, libraries, {
      cacheBytes: CACHE_BYTES,
      beforeLoad: (family, name) => {
        const unit = this.#open.get(keyOf(family, name));
        if (unit) throw new UnitIsOpen(unit);
      },
    });
    for (const request of requests) {
      const { family } = request.language;
      const key = keyOf(family, semanticsOf(family).unitOf(request.path));
      const unit = this.#open.get(key) ?? { requests: [], missing: 0, waiting: [], isHurried: false };
      unit.missing = unit.requests.push(request);
      this.#open.set(key, unit);
    }
  }

  /** Takes a file that has just been stored. `imports` is `undefined` if it was skipped. */
  add(file: ArrivedFile, imports: readonly Import[] | undefined): void {
    const key = keyOf(file.family, file.unit);
    const unit = this.#open.get(key);
    if (!unit) return;

    const rows = this.linker.rowsOf(file, imports ?? []);
    replaceImports(this.update.database, file.id, rows);
    this.linked.add(file.id);
    if (imports) {
      const needs = rows.flatMap((row) => (row.unit === null ? [] : keyOf(file.family, row.unit)));
      for (const need of needs) this.#hurry(this.#open.get(need));
      unit.waiting.push({ file, needs, attempts: 0 });
    }
    if (--unit.missing > 0) return;
    this.#open.delete(key);
    for (const task of unit.waiting) this.#schedule(task);
  }

  /** Resolves a few of the files that are ready. The preludes must be stored by now. */
  work(): void {
    for (let count = 0, task; count < FILES_PER_TURN && (task = this.#ready[this.#next]); count++) {
      this.#next++;
      try {
        resolveAndStore(this.update.database, this.#workspace, this.semanticsOf, task.file);
        this.update.invalidation.settle(task.file.id);
      } catch (error) {
        if (!(error instanceof UnitIsOpen)) throw error;
        this.#hurry(error.unit);
        if (++task.attempts < MAX_ATTEMPTS) error.unit.waiting.push(task);
      }
    }
  }

  #schedule(task: Task): void {
    const awaited = task.needs.find((need) => this.#open.has(need));
    (this.#open.get(awaited ?? "")?.waiting ?? this.#ready).push(task);
  }

  /** Has a unit parsed next, since other files wait for it. */
  #hurry(unit: OpenUnit | undefined): void {
    if (!unit || unit.isHurried) return;
    unit.isHurried = true;
    this.queues.hurry(unit.requests);
  }
}

function keyOf(family: Family, unit: string): string {
  return `${family} ${unit}`;
}
