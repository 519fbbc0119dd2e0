import type { Database } from "@amk/core/sqlite";
import type { Family } from "../languages/catalog.js";
import { readTraces, type StoredTrace } from "../store/resolutions.js";
import { shortHash } from "../syntax/hasher.js";
import type { Trace } from "./resolve/evaluator.js";

/** Collects what an update changed, and finds the files that must be resolved again. */
export class Invalidation {
  readonly #files = new Set<number>();
  readonly #namesByUnit = new Map<number, Set<number>>();

  /** The files that this update has resolved already. */
  readonly settled = new Set<number>();

  file(id: number): void {
    this.#files.add(id);
  }

  /** Records that a file has been resolved. A changed name that it looked at still affects it. */
  settle(id: number): void {
    this.#files.delete(id);
    this.settled.add(id);
  }

  names(family: Family, unit: string, names: readonly string[]): void {
    if (names.length === 0) return;
    const key = unitHash(family, unit);
    const hashes = this.#namesByUnit.get(key) ?? new Set();
    for (const name of names) hashes.add(shortHash(name));
    this.#namesByUnit.set(key, hashes);
  }

  /** Two names with one hash only cause needless work, never a missed file. */
  affectedFiles(database: Database): Set<number> {
    const affected = new Set(this.#files);
    if (this.#namesByUnit.size === 0) return affected;

    // Most updates follow the edit of one file, on which few others depend.
    const only = this.#namesByUnit.size === 1 ? encode([...this.#namesByUnit.keys()]) : undefined;
    for (const { file, units, names } of readTraces(database, only)) {
      const isAffected = (unit: number) => {
        const changed = this.#namesByUnit.get(unit);
        return changed !== undefined && decode(names).some((name) => changed.has(name));
      };
      if (decode(units).some(isAffected)) affected.add(file);
    }
    return affected;
  }
}

export function encodeTrace(family: Family, { units, names }: Trace): StoredTrace {
  return {
    units: encode([...units].map((unit) => unitHash(family, unit))),
    names: encode([...names].map(shortHash)),
  };
}

function unitHash(family: Family, unit: string): number {
  return shortHash(`${family} ${unit}`);
}

function encode(hashes: readonly number[]): Uint8Array {
  // The result is never empty, because one of the SQLite drivers would store that as NULL.
  return new Uint8Array(Uint32Array.from(hashes.length > 0 ? hashes : [0]).buffer);
}

function decode(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(Uint8Array.from(bytes).buffer);
}
