// How a query knows, without opening a file or starting git, that nothing has changed.
import type { Database } from "@amk/core/sqlite";
import { damaged, readBytes, writeBytes } from "../store/meta.js";
import type { Disk } from "./disk.js";
import { isMissing } from "./stamp.js";

/**
 * `listing` has the folders and ignore files, `sources` the source files, `manifests` the files that imports depend on,
 * `route settings` the other files that routes depend on, `texts` the files that are searched and not parsed,
 * and `documents` those of them that are ranked.
 */
export type Watched = "listing" | "sources" | "manifests" | "route settings" | "texts" | "documents";

/** Time of last write, time of last change of any kind, size, inode. */
const STAMP_LENGTH = 4;
const END_OF_TEXT = 0xff;

// A second change within one tick of the file system's clock would leave the same stamp, so a stamp that
// recent is not trusted. Whole seconds mean a coarse clock.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2_000;

/** Paths, each with the state that it was in. */
export class Snapshot {
  private constructor(
    readonly paths: readonly string[],
    private readonly stamps: Float64Array,
  ) {}

  /** Stamps paths whose contents were, or will be, read at some time after `since`. */
  static take(disk: Disk, paths: readonly string[], since: number): Snapshot {
    const stamps = new Float64Array(paths.length * STAMP_LENGTH);
    for (const [position, path] of paths.entries()) {
      const stats = disk.stampOf(path);
      if (isMissing(stats)) continue;
      const tick = stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
      const written = stats.ctimeMs + tick < since ? stats.mtimeMs : Number.NaN;
      stamps.set([written, stats.ctimeMs, stats.size, stats.ino], position * STAMP_LENGTH);
    }
    return new Snapshot(paths, stamps);
  }

  static read(database: Database, watched: Watched): Snapshot | undefined {
    const bytes = readBytes(database, `snapshot of ${watched}`);
    if (!bytes) return undefined;
    // The stamps come last, so the text ends at the first byte that UTF-8 never has.
    const divide = bytes.indexOf(END_OF_TEXT);
    const paths = Buffer.from(bytes.buffer, bytes.byteOffset, Math.max(0, divide))
      .toString()
      .split("\0")
      .slice(1);
    const stamps = new Uint8Array(paths.length * STAMP_LENGTH * Float64Array.BYTES_PER_ELEMENT);
    if (bytes.length - divide - 1 !== stamps.length) throw damaged();
    stamps.set(bytes.subarray(divide + 1));
    return new Snapshot(paths, new Float64Array(stamps.buffer));
  }

  write(database: Database, watched: Watched): void {
    const text = Buffer.from(["", ...this.paths].join("\0"));
    const bytes = Buffer.concat([text, Buffer.of(END_OF_TEXT), new Uint8Array(this.stamps.buffer)]);
    writeBytes(database, `snapshot of ${watched}`, bytes);
  }

  /** Whether every path is as it was. With `keep`, an update that follows need not read the same stamps again. */
  holds(disk: Disk, { keep = false } = {}): boolean {
    const { stamps } = this;
    return this.paths.every((path, position) => {
      const stats = keep ? disk.stampOf(path) : disk.glanceAt(path);
      const at = position * STAMP_LENGTH;
      return (
        stats.mtimeMs === stamps[at] &&
        stats.ctimeMs === stamps[at + 1] &&
        stats.size === stamps[at + 2] &&
        stats.ino === stamps[at + 3]
      );
    });
  }

  /** The paths that are new in this snapshot, or may have changed since `earlier`. */
  changedSince(earlier: Snapshot | undefined): Set<string> {
    const positions = new Map(earlier?.paths.map((path, position) => [path, position]));
    const isSame = (path: string, position: number) => {
      const before = positions.get(path);
      if (before === undefined || !earlier) return false;
      const stamp = this.#stampAt(position);
      return earlier.#stampAt(before).every((part, index) => part === stamp[index]);
    };
    return new Set(this.paths.filter((path, position) => !isSame(path, position)));
  }

  #stampAt(position: number): Float64Array {
    return this.stamps.subarray(position * STAMP_LENGTH, (position + 1) * STAMP_LENGTH);
  }
}
