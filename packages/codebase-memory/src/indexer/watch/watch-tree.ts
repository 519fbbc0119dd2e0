import { lstatSync, statfsSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";
import { systemErrorCode } from "@amk/core";

/** The file systems that only this kernel can change, by the numbers that `statfs` gives them. */
const LOCAL_FILE_SYSTEMS = new Set(
  Object.values({
    bcachefs: 0xca451a4e,
    btrfs: 0x9123683e,
    ext: 0xef53,
    f2fs: 0xf2f52010,
    overlay: 0x794c7630,
    tmpfs: 0x01021994,
    xfs: 0x58465342,
    zfs: 0x2fc12fc1,
  }),
);

const PATH_FAULTS = new Set(["EACCES", "ELOOP", "ENAMETOOLONG", "ENOENT", "ENOTDIR", "EPERM"]);

interface Entry {
  path: string;
  parent: Entry | undefined;
  children?: Map<string, Entry>;
  isFile?: boolean;
  /** A path that does not exist has none: its parent's watch reports its coming. */
  watch?: FSWatcher;
  /** The spellings under which its next change is reported. */
  keys: string[];
}

export interface TreeListener {
  /** Called for every event, whether or not it concerns a watched path. */
  onEvent(): void;
  onChange(keys: readonly string[]): void;
}

/**
 * Watches paths and all the folders above them, since any of those can be renamed. A file has a watch of its own,
 * because its folder hears nothing of a write through another hard link.
 */
export class WatchTree {
  readonly #entries = new Map<string, Entry>();
  readonly #isLocal = new Map<number, boolean>();
  /** The watches of paths that are gone. Their events still count until they are closed. */
  readonly #retired: FSWatcher[] = [];
  #watches = 0;

  constructor(
    private readonly maxWatches: number,
    private readonly listener: TreeListener,
  ) {}

  /** Returns whether the next change of an absolute path will be reported. Throws if the kernel has no watch left. */
  add(path: string, key: string): boolean {
    return this.#entryAt(path)?.keys.push(key) !== undefined;
  }

  get hasRetired(): boolean {
    return this.#retired.length > 0;
  }

  /** Closing a watch queues an event, so only some are closed at a time. */
  closeRetired(most: number): void {
    for (const retired of this.#retired.splice(-most)) {
      retired.close();
      this.#watches--;
    }
  }

  #entryAt(path: string): Entry | undefined {
    const known = this.#entries.get(path);
    if (known) return known;
    const isTop = dirname(path) === path;
    // The parent is watched first, so that it reports whatever replaces this path from here on.
    const parent = isTop ? undefined : this.#entryAt(dirname(path));
    if (!isTop && !parent) return undefined;

    const entry: Entry = { path, parent, keys: [] };
    if (!this.#watch(entry)) return undefined;
    this.#entries.set(path, entry);
    if (parent) (parent.children ??= new Map()).set(basename(path), entry);
    return entry;
  }

  #watch(entry: Entry): boolean {
    try {
      const stats = lstatSync(entry.path, { throwIfNoEntry: false });
      if (!stats) return true;
      // A link's target can change with no event on the way to the link.
      if (!stats.isFile() && !stats.isDirectory()) return false;
      if (this.#watches >= this.maxWatches || !this.#isOnLocalDisk(entry.path, stats.dev)) return false;
      entry.isFile = stats.isFile();
      entry.watch = watch(entry.path, (type, name) => this.#onEvent(entry, type, name));
      this.#watches++;
      return true;
    } catch (error) {
      if (PATH_FAULTS.has(systemErrorCode(error) ?? "")) return false;
      throw error;
    }
  }

  #isOnLocalDisk(path: string, device: number): boolean {
    const isLocal = this.#isLocal.get(device) ?? LOCAL_FILE_SYSTEMS.has(statfsSync(path).type >>> 0);
    this.#isLocal.set(device, isLocal);
    return isLocal;
  }

  /** An event about the watched path itself has that path's own name, as if it were about a child of that name. */
  #onEvent(entry: Entry, type: "rename" | "change", name: string | null): void {
    this.listener.onEvent();
    // Node names a file's events after the first path under which it was watched: another link, or its name before a move.
    const isOwn = entry.isFile || name === null || name === basename(entry.path);
    if (type === "change") {
      if (isOwn) this.#report(entry);
      return;
    }
    if (isOwn) return this.#remove(entry);
    this.#report(entry);
    const child = entry.children?.get(name);
    if (child) this.#remove(child);
  }

  #report(entry: Entry): void {
    if (entry.keys.length > 0) this.listener.onChange(entry.keys.splice(0));
  }

  #remove(entry: Entry): void {
    if (this.#entries.get(entry.path) !== entry) return;
    this.#entries.delete(entry.path);
    entry.parent?.children?.delete(basename(entry.path));
    if (entry.watch) this.#retired.push(entry.watch);
    this.#report(entry);
    for (const child of entry.children?.values() ?? []) this.#remove(child);
  }
}
