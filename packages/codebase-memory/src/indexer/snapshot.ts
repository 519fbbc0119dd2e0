// How a query knows, without opening a file or starting git, that nothing has changed.
import { hasStampAt, haveSameStamp, STAMP_LENGTH, stampNumbers } from "@amk/core/project";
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

const END_OF_TEXT = 0xff;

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
      if (!isMissing(stats)) stamps.set(stampNumbers(stats, since), position * STAMP_LENGTH);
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
    return this.paths.every((path, position) =>
      hasStampAt(this.stamps, position, keep ? disk.stampOf(path) : disk.glanceAt(path)),
    );
  }

  /** The paths that are new in this snapshot, or may have changed since `earlier`. */
  changedSince(earlier: Snapshot | undefined): Set<string> {
    const positions = new Map(earlier?.paths.map((path, position) => [path, position]));
    const isSame = (path: string, position: number) => {
      const before = positions.get(path);
      if (before === undefined || !earlier) return false;
      return haveSameStamp(earlier.stamps, before, this.stamps, position);
    };
    return new Set(this.paths.filter((path, position) => !isSame(path, position)));
  }
}
