import type { Database } from "@amk/core/sqlite";
import { Model } from "../model/model.js";
import { revisionOf } from "../store/meta.js";

const MAX_BYTES = { model: 60_000_000, lasting: 12_000_000 };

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
    const { lasting, weight } = model;
    if (lasting.weight > MAX_BYTES.lasting) return result;
    const next = weight > MAX_BYTES.model ? new Model(database, this.root, true, lasting) : model;
    this.#kept = { model: next, revision };
    return result;
  }

  drop(): void {
    this.#kept = undefined;
  }
}
