import type { Database } from "@amk/core/sqlite";
import { Model } from "../model/model.js";
import { revisionOf } from "../store/meta.js";

/** In the units of `Model.weight`. A model at this limit holds about 60 MB. */
const MAX_WEIGHT = 24_000_000;

/**
 * Lets questions share one model, with all that it has read, for as long as the index stays the same. Ask it only after
 * a refresh: a change to any file then shows as a new revision.
 */
export class KeptModel {
  #kept: { model: Model; revision: string } | undefined;

  constructor(private readonly root: string) {}

  read<Result>(database: Database, read: (model: Model) => Result): Result {
    const revision = revisionOf(database);
    const model = this.#kept?.revision === revision ? this.#kept.model : new Model(database, this.root, true);
    // A question that fails may leave a cache half filled.
    this.#kept = undefined;
    const result = read(model);
    if (model.weight <= MAX_WEIGHT) this.#kept = { model, revision };
    return result;
  }

  drop(): void {
    this.#kept = undefined;
  }
}
