// What an engine knows of the files' stamps. With a watcher, it reads a stamp again only after a change.
import { isLeftOn } from "@amk/core/project";
import { isSameStamp, readStamp, type Stamp } from "./stamp.js";
import type { Watcher } from "./watch/watcher.js";

/** Starting to watch costs about as much as this many checks, so a short-lived engine never starts. */
const CHECKS_BEFORE_WATCHING = 4;
/** A command seldom waits this long between two of its queries, so such a pause counts for as much. */
const PAUSE_BEFORE_WATCHING_MS = 2_000;
/** Fewer paths than this are checked as quickly as a watcher is asked. */
const MIN_WATCHED_PATHS = 100;
/** The kernel reports neither a write through a memory map nor a new mount, so all stamps are read again this often. */
const MAX_STAMP_AGE_MS = 60_000;

export class Disk {
  readonly #stamps = new Map<string, Stamp>();
  /** The paths in `#stamps` that could change without the watcher reporting it. */
  readonly #unwatched = new Set<string>();
  readonly #conclusions = new Map<string, { version: string; value: boolean }>();
  #epoch = 0;
  #glances = 0;
  #clearedAt = 0;
  #watcher: Watcher | undefined;
  #checks = 0;
  #checksBeforeWatching = CHECKS_BEFORE_WATCHING;

  constructor(readonly root: string) {}

  /** The stamp that a path had at some time since the last `refresh` began. */
  stampOf(path: string): Stamp {
    let stamp = this.#stamps.get(path);
    if (!stamp) {
      this.#stamps.set(path, (stamp = readStamp(this.root, path)));
      if (this.#watcher && !this.#watcher.covers(path)) this.#unwatched.add(path);
    }
    return stamp;
  }

  /** `stampOf`, for a path that this query will probably not ask about again. Keeping a stamp takes time too. */
  glanceAt(path: string): Stamp {
    if (this.#watcher) return this.stampOf(path);
    this.#glances++;
    return readStamp(this.root, path);
  }

  /** Runs a test of stamps, unless it has run for this `version` and no stamp has changed since. */
  conclude(name: string, version: string, test: () => boolean): boolean {
    const known = this.#conclusions.get(name);
    if (known?.version === version) return known.value;
    const value = test();
    this.#conclusions.set(name, { version, value });
    return value;
  }

  /** A number that stays the same while no stamp changes. `undefined` unless the watcher covers all of `paths`. */
  epochWith(paths: readonly string[]): number | undefined {
    if (!this.#watcher) return undefined;
    for (const path of paths) this.stampOf(path);
    return paths.some((path) => this.#unwatched.has(path)) ? undefined : this.#epoch;
  }

  /** Forgets every stamp that may be out of date. */
  async refresh(): Promise<void> {
    if (!this.#watcher && this.#isWorthWatching()) {
      const { Watcher } = await import("./watch/watcher.js");
      this.#watcher = Watcher.start(this.root);
      this.#watcher?.add(this.#stamps.keys());
      // After a storm, or where watching cannot work, each new attempt waits longer.
      this.#checksBeforeWatching *= 2;
      this.#checks = 0;
      return this.forget();
    }

    const watcher = this.#watcher;
    const changed = watcher?.changes();
    if (watcher?.hasStopped) this.close();
    if (!watcher || !changed) return this.forget();
    if (performance.now() - this.#clearedAt > MAX_STAMP_AGE_MS) return this.#renew(watcher);

    for (const path of changed) {
      this.#stamps.delete(path);
      this.#unwatched.delete(path);
    }
    if (this.#checkUnwatched(watcher) || changed.length > 0) this.#advance();
  }

  /** Makes the next questions read the disk, whatever the watcher says. */
  forget(): void {
    this.#stamps.clear();
    this.#unwatched.clear();
    this.#glances = 0;
    this.#advance();
    this.#clearedAt = performance.now();
  }

  close(): void {
    this.#watcher?.stop();
    this.#watcher = undefined;
    this.forget();
  }

  #advance(): void {
    this.#epoch++;
    this.#conclusions.clear();
  }

  #isWorthWatching(): boolean {
    if (this.#stamps.size + this.#glances < MIN_WATCHED_PATHS || !isLeftOn(process.env.AMK_WATCH))
      return false;
    const hasPaused = performance.now() - this.#clearedAt > PAUSE_BEFORE_WATCHING_MS;
    this.#checks += hasPaused ? CHECKS_BEFORE_WATCHING : 1;
    return this.#checks >= this.#checksBeforeWatching;
  }

  /** Returns whether any has changed. A path is read once more after its watch has begun, and then no longer. */
  #checkUnwatched(watcher: Watcher): boolean {
    if (this.#unwatched.size === 0) return false;
    let hasChanged = false;
    watcher.add(this.#unwatched);
    for (const path of this.#unwatched) {
      const [before, now] = [this.#stamps.get(path), readStamp(this.root, path)];
      if (watcher.covers(path)) this.#unwatched.delete(path);
      if (before && isSameStamp(before, now)) continue;
      hasChanged = true;
      this.#stamps.set(path, now);
      watcher.reconsider(path);
    }
    return hasChanged;
  }

  #renew(watcher: Watcher): void {
    // This watcher has lasted, so the next one need not wait long.
    this.#checksBeforeWatching = CHECKS_BEFORE_WATCHING;
    // Deleted and ignored files stay watched, so a watcher that holds mostly those is replaced.
    if (watcher.size > 2 * this.#stamps.size) this.close();
    else this.forget();
  }
}
