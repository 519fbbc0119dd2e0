import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensurePrivateFolder } from "../project/layout.js";
import type { Embedder } from "../services/embedder.js";
import { VectorFile, type VectorLocation } from "./vector-file.js";
import { VectorSet } from "./vector-set.js";

/** Texts to search, each known by a whole number that never stands for another text. */
export interface Passages {
  /** Those most worth embedding come last. Giving the same list again, unchanged, saves looking its keys up. */
  keys: ArrayLike<number>;
  /** In the order of `keys`, with `undefined` for a text that is gone. */
  textsOf(keys: readonly number[]): Promise<(string | undefined)[]>;
}

/** A key for a text that has no number of its own. */
export function vectorKey(text: string): number {
  return createHash("sha256").update(text).digest().readUIntBE(0, 6);
}

/** A cache in one of amk's private folders. */
export function projectVectorCache(root: string, folder: string, name: string): VectorCache {
  return new VectorCache({
    path: join(root, folder, name),
    prepareFolder: () => void ensurePrivateFolder(root, folder),
  });
}

type Named = Pick<Embedder, "id">;

const KEYS_PER_READ = 8_192;

/** The vectors of one body of texts: on disk for every process, and in memory once a search has read them. */
export class VectorCache {
  readonly #location: VectorLocation;
  readonly #file: VectorFile;
  #loaded: { model: number; set: VectorSet } | undefined;
  /** The last list whose every key had a vector. */
  #complete: { keys: ArrayLike<number>; set: VectorSet; slots: Int32Array } | undefined;
  /** The last list to which the file was cut down. */
  #kept: ArrayLike<number> | undefined;

  constructor(location: VectorLocation) {
    this.#location = location;
    this.#file = new VectorFile(location);
  }

  /** The keys that have no vector in memory, after reading those that the file has. */
  load(embedder: Named, keys: ArrayLike<number>): number[] {
    if (keys.length === 0) return [];
    // The folder is part of what marks a vector, so it must be there before any is made.
    this.#location.prepareFolder();
    const { model, set } = this.#setOf(embedder);
    const unread = this.#missing(set, keys);
    for (let from = 0; from < unread.length; from += KEYS_PER_READ) {
      const found = this.#file.read(model, unread.slice(from, from + KEYS_PER_READ));
      set.add(found.keys, found.vectors, Math.max(0, unread.length - from - KEYS_PER_READ));
    }
    return unread.length === 0 ? unread : this.#missing(set, keys);
  }

  /** How many of `keys` have a vector on disk. */
  count(embedder: Named, keys: ArrayLike<number>): number {
    return this.#file.count(this.#modelOf(embedder), Array.from(keys));
  }

  async save(embedder: Named, rows: readonly { key: number; vector: Int8Array }[]): Promise<void> {
    const { model, set } = this.#setOf(embedder);
    for (const { key, vector } of rows) set.add([key], vector);
    await this.#file.write(model, rows);
  }

  assertComparable(embedder: Named, query: Int8Array): void {
    this.#setOf(embedder).set.checkedWidth(query.length);
  }

  /** See `VectorSet`. Only what has been loaded or saved counts. */
  similarities(
    embedder: Named,
    query: Int8Array,
    keys: ArrayLike<number>,
    needsExact: (at: number) => boolean,
  ): Float32Array {
    const { set } = this.#setOf(embedder);
    return set.similarities(query, this.#slotsOf(set, keys), needsExact);
  }

  /** Erases these vectors from disk. Returns false if traces may linger because another process is reading. */
  forget(keys: readonly number[]): boolean {
    return this.#file.delete("IN", keys);
  }

  /** Like `forget`, for every key but these. */
  keepOnly(keys: ArrayLike<number>): boolean {
    if (this.#kept !== keys && this.#file.delete("NOT IN", Array.from(keys))) this.#kept = keys;
    return this.#kept === keys;
  }

  erase(): void {
    this.close();
    this.#file.remove();
  }

  /** Lets go of the file and the memory, unless that would lose the vectors. Any later use takes them up again. */
  release(): void {
    if (this.#location.path !== ":memory:") this.close();
  }

  close(): void {
    this.#loaded = this.#complete = undefined;
    this.#file.close();
  }

  #missing(set: VectorSet, keys: ArrayLike<number>): number[] {
    const slots = this.#slotsOf(set, keys);
    const missing = new Set<number>();
    for (let at = slots.indexOf(-1); at >= 0; at = slots.indexOf(-1, at + 1)) missing.add(keys[at] ?? 0);
    return [...missing];
  }

  #slotsOf(set: VectorSet, keys: ArrayLike<number>): Int32Array {
    if (this.#complete?.keys === keys && this.#complete.set === set) return this.#complete.slots;
    const slots = set.slotsOf(keys);
    if (!slots.includes(-1)) this.#complete = { keys, set, slots };
    return slots;
  }

  #setOf(embedder: Named): { model: number; set: VectorSet } {
    const model = this.#modelOf(embedder);
    if (this.#loaded?.model !== model) this.#loaded = { model, set: new VectorSet() };
    return this.#loaded;
  }

  /** Includes the folder's inode, so that vectors that came with a clone or an archive are never believed. */
  #modelOf({ id }: Named): number {
    const { path } = this.#location;
    const folder = path === ":memory:" ? undefined : statSync(dirname(path), { throwIfNoEntry: false });
    return vectorKey(JSON.stringify([id, folder?.ino, this.#location.generation?.()]));
  }
}
