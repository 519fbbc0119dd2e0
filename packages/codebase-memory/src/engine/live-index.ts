import { AmkError, type Reporter } from "@amk/core";
import { sqliteFault, type Database } from "@amk/core/sqlite";
import { Disk } from "../indexer/disk.js";
import { isFresh, snapshotHolds, termsAreFresh, textsAreFresh } from "../indexer/freshness.js";
import type { Changes, UpdateOptions } from "../indexer/update-index.js";
import { Model, type ModelSource, type Needs } from "../model/model.js";
import { checkIntegrity, damaged, readRecord, revisionOf, type BuildSettings } from "../store/meta.js";
import { filesWithoutTerms } from "../store/terms.js";
import { isDamage, openIndex, type OpenIndex } from "../store/open-index.js";
import { KeptModel } from "./kept-model.js";
import { buildSettings, SETTINGS_PATHS } from "./settings.js";

const ATTEMPTS = 3;

/** A read-only index cannot answer, so the task starts again on one that is kept elsewhere. */
class NeedsWriteAccess extends Error {}

/** The index of one project, which is updated and repaired as it is used. */
export class LiveIndex implements ModelSource {
  #open: OpenIndex | undefined;
  #lastTask: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  readonly #disk: Disk;
  readonly #kept: KeptModel;
  /** The state of the files and of the index in which they were last found to match. */
  #fresh: { state: string; settings: BuildSettings } | undefined;

  constructor(
    readonly root: string,
    private readonly reporter: Reporter,
  ) {
    this.#disk = new Disk(root);
    this.#kept = new KeptModel(root);
  }

  /** Runs `read` on an index that matches the files. */
  query<Result>(read: (model: Model) => Result, needs: Needs = {}): Promise<Result> {
    return this.#run(async (database) => {
      const settings = await this.#refresh(database);
      const hasTexts = needs.text === true && (await this.#refreshTexts(database));
      if (needs.terms && !database.read(() => termsAreFresh(database, this.#disk)))
        await this.#indexTerms(database);
      const answer = () => {
        if (needs.terms && filesWithoutTerms(database).length > 0) return undefined;
        const traced = needs.routes && readRecord(database, "routes");
        if (needs.routes && (!traced || (needs.routes === true && !traced.unlinked))) return undefined;
        const textsHold = hasTexts && readRecord(database, "textsAreListed");
        if (needs.keptModel && (textsHold || !needs.text)) return { result: this.#kept.read(database, read) };
        return { result: read(new Model(database, this.root, textsHold)) };
      };
      const settingsHold = () => !needs.routes || snapshotHolds(database, this.#disk, "route settings");
      let found = database.read(() => (settingsHold() ? answer() : undefined));
      // Another process's update can drop terms or routes after they are written here and before they are read.
      while (!found) {
        if (this.#open?.isReadOnly) throw new NeedsWriteAccess();
        if (needs.terms) await this.#indexTerms(database);
        if (needs.routes) {
          const { rebuildRoutes } = await import("./rebuild-routes.js");
          await rebuildRoutes(database, this.root, settings, this.reporter, needs.routes === true);
        }
        found = database.read(answer);
      }
      return found.result;
    });
  }

  /** Updates on request. Unlike a query, this also searches the whole file for damage. */
  update<Result>(
    { calls, ...options }: { full?: boolean; dryRun?: boolean; calls?: boolean },
    report: (model: Model, changes: Changes) => Result,
  ): Promise<Result> {
    return this.#run(async (database) => {
      checkIntegrity(database);
      this.#disk.forget();
      const settings = await buildSettings(database, this.root, this.reporter, calls);
      const changes = await this.#update(database, settings, {
        ...options,
        rememberCalls: calls !== undefined,
      });
      return database.read(() => report(new Model(database, this.root), changes));
    });
  }

  /** Lets work that has begun finish first. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#lastTask;
    this.#disk.close();
    this.#release();
  }

  async #refresh(database: Database): Promise<BuildSettings> {
    await this.#disk.refresh();
    const epoch = this.#disk.epochWith(SETTINGS_PATHS);
    let state = epoch === undefined ? undefined : `${epoch} ${revisionOf(database)}`;
    if (this.#fresh && this.#fresh.state === state) return this.#fresh.settings;

    const settings = await buildSettings(database, this.root, {
      onWarning: (message) => {
        // Each answer repeats the warning, so each reads the settings again.
        state = undefined;
        this.reporter.onWarning?.(message);
      },
    });
    if (!database.read(() => isFresh(database, this.#disk, settings)))
      await this.#update(database, settings, {});
    else if (state !== undefined) this.#fresh = { state, settings };
    return settings;
  }

  /** False if the filters are stale and cannot be written. A search is then slower, and as complete. */
  async #refreshTexts(database: Database): Promise<boolean> {
    if (database.read(() => textsAreFresh(database, this.#disk))) return true;
    if (this.#open?.isReadOnly) return false;
    const { filterTexts } = await import("../indexer/filter-texts.js");
    await filterTexts(database, this.#disk, this.reporter);
    return true;
  }

  async #indexTerms(database: Database): Promise<void> {
    if (this.#open?.isReadOnly) throw new NeedsWriteAccess();
    const { indexTerms } = await import("../indexer/index-terms.js");
    await indexTerms(database, this.#disk, this.reporter);
  }

  async #update(database: Database, settings: BuildSettings, options: UpdateOptions): Promise<Changes> {
    if (this.#open?.isReadOnly) throw new NeedsWriteAccess();
    this.#kept.drop();
    // Most queries find the index fresh, and never load the code that builds it.
    const { updateIndex } = await import("../indexer/update-index.js");
    return updateIndex(database, this.#disk, settings, { ...this.reporter, ...options });
  }

  /** One task at a time: an update holds a transaction open on the one connection while it waits for workers. */
  #run<Result>(task: (database: Database) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) {
      const hint = "Open another with openCodebaseMemory.";
      return Promise.reject(
        new AmkError("engine_closed", "This codebase memory is closed.", { kind: "usage", hint }),
      );
    }
    const result = this.#lastTask.then(() => this.#withRepair(task));
    this.#lastTask = result.catch(() => {});
    return result;
  }

  async #withRepair<Result>(task: (database: Database) => Promise<Result>): Promise<Result> {
    let toUpdate = false;
    let wasDamaged = false;
    for (let attempt = 1; ; attempt++) {
      try {
        if (this.#open && !this.#open.isCurrent()) this.#release();
        const open = (this.#open ??= openIndex(this.root, this.reporter, { toUpdate }));
        // Damage may have come with rows from another index, and would then come again.
        const result = await (wasDamaged ? alone(open.database, task) : task(open.database));
        // Without write access there may be no lock, so an update by another process spoils the answer.
        if (open.isReadOnly && !open.isCurrent()) throw new NeedsWriteAccess();
        return result;
      } catch (error) {
        if (this.#open?.isReadOnly && (error instanceof NeedsWriteAccess || isDamage(error))) {
          toUpdate = true;
          this.#release();
          continue;
        }
        // An I/O error also occurs when another process replaces a damaged index while it is open here.
        const canRetry = isDamage(error) || sqliteFault(error) === "io";
        if (!canRetry || attempt === ATTEMPTS) throw explained(error);
        wasDamaged ||= isDamage(error);
        if (isDamage(error)) this.#open?.discard();
        this.#release();
      }
    }
  }

  #release(): void {
    this.#kept.drop();
    this.#open?.database.close();
    this.#open = undefined;
  }
}

async function alone<Result>(database: Database, task: (database: Database) => Promise<Result>) {
  const { withoutOtherIndexes } = await import("../store/other-indexes.js");
  return withoutOtherIndexes(database, () => task(database));
}

function explained(error: unknown): unknown {
  const fault = sqliteFault(error);
  if (fault === undefined) return error;
  if (fault === "damaged") return damaged(error);
  const hint =
    fault === "full"
      ? "Free some disk space."
      : "Check that .agent/memory/graph can be written, and try again.";
  return new AmkError("index_unavailable", `The index cannot be used (${String(error)}).`, {
    hint,
    cause: error,
  });
}
