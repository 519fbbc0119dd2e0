import { lstatSync, readFileSync, rmSync, type Stats } from "node:fs";
import { dirname, isAbsolute, join, sep } from "node:path";
import { assertNoLinks } from "../paths.js";
import { ensurePrivateFolder } from "./layout.js";
import { replaceFile } from "./replace-file.js";
import { hasStampAt, haveSameStamp, STAMP_LENGTH, stampNumbers } from "./stamp-list.js";

const NO_THROW = { throwIfNoEntry: false };
const NO_STAMP = [NaN, NaN, NaN, NaN];

// Most programs that import this never read a table, and so need not load zlib.
const checksumOf = (bytes: Buffer) => process.getBuiltinModule("node:zlib").crc32(bytes);

/**
 * A cache of one row of text for each of many files and folders, good while that one stays as it was. Its stamps hold
 * inodes and times of change, so a table that comes with a clone matches nothing.
 */
export class FileTable {
  paths: string[] = [];
  /** None holds a line break. */
  rows: string[] = [];
  #stamps: number[] | Float64Array = [];
  #positions: Map<string, number> | undefined;

  /** `file` is where the table is kept. It and the paths are relative to `base`. A table of another `version` is ignored. */
  constructor(
    private readonly base: string,
    private readonly file: string,
    private readonly version: string,
  ) {}

  /** Fills the table from its file. One that is missing or damaged leaves it empty. */
  load(): this {
    try {
      assertNoLinks(this.base, this.file);
      if (!lstatSync(join(this.base, this.file), NO_THROW)?.isFile()) return this;
      const bytes = readFileSync(join(this.base, this.file));
      const start = bytes.indexOf("\n") + 1;
      const [version, count, checksum]: unknown[] = JSON.parse(bytes.toString("utf8", 0, start));
      if (version !== this.version || typeof count !== "number") return this;
      if (checksum !== checksumOf(bytes.subarray(start))) return this;
      const end = start + count * STAMP_LENGTH * Float64Array.BYTES_PER_ELEMENT;
      const divide = bytes.indexOf("\0\0", end);
      const paths = bytes.toString("utf8", end, divide).split("\0");
      const rows = bytes.toString("utf8", divide + 2).split("\n");
      if (paths.length !== count || rows.length !== count) return this;
      this.#stamps = new Float64Array(new Uint8Array(bytes.subarray(start, end)).buffer);
      [this.paths, this.rows] = [paths, rows];
    } catch {
      // It is made again.
    }
    return this;
  }

  /** A table that cannot be written, as on a read-only disk, only makes the next call slower. */
  save(): void {
    const text = Buffer.from(`${this.paths.join("\0")}\0\0${this.rows.join("\n")}`);
    const stamps = new Uint8Array(Float64Array.from(this.#stamps).buffer);
    const body = Buffer.concat([stamps, text]);
    const head = `${JSON.stringify([this.version, this.paths.length, checksumOf(body)])}\n`;
    try {
      ensurePrivateFolder(this.base, dirname(this.file));
      assertNoLinks(this.base, this.file);
      replaceFile(join(this.base, this.file), Buffer.concat([Buffer.from(head), body]), { sync: false });
    } catch {
      // Nothing that the user asked for is lost.
    }
  }

  remove(): void {
    assertNoLinks(this.base, this.file);
    rmSync(join(this.base, this.file), { force: true });
  }

  /** Whether the table starts with `folder`, and each of its paths is as it was. */
  isCurrent(folder: string): boolean {
    return (
      this.paths[0] === folder &&
      this.paths.every((path, position) => {
        const stats = this.#stat(path);
        return stats !== undefined && hasStampAt(this.#stamps, position, stats);
      })
    );
  }

  /** Stamps `path` before it is read. Its row is the one in `earlier` if it has not changed, or else what `derive` gives. */
  add(path: string, derive = () => "", earlier?: FileTable): void {
    const now = Date.now();
    const stats = this.#stat(path);
    const stamp = stats ? stampNumbers(stats, now) : NO_STAMP;
    const row = (earlier && earlier.#rowIf(path, stamp, 0)) ?? derive();
    if (!Array.isArray(this.#stamps)) this.#stamps = [...this.#stamps];
    this.#stamps.push(...stamp);
    this.paths.push(path);
    this.rows.push(row);
  }

  /** Takes the paths and stamps of `current`, and derives the rows of those that differ. Returns whether any did. */
  follow(current: FileTable, derive: (position: number) => string): boolean {
    const stamps = current.#stamps;
    const own = this.#stamps;
    const isSame = own.length === stamps.length && stamps.every((part, at) => part === own[at]);
    if (isSame && this.paths.join("\0") === current.paths.join("\0")) return false;
    this.rows = current.paths.map((path, at) => this.#rowIf(path, stamps, at) ?? derive(at));
    [this.paths, this.#stamps, this.#positions] = [current.paths, stamps, undefined];
    return true;
  }

  #rowIf(path: string, stamps: ArrayLike<number>, at: number): string | undefined {
    this.#positions ??= new Map(this.paths.map((each, position) => [each, position]));
    const position = this.#positions.get(path);
    if (position === undefined || !haveSameStamp(this.#stamps, position, stamps, at)) return undefined;
    return this.rows[position];
  }

  #stat(path: string): Stats | undefined {
    try {
      // `join` takes as long as the system call.
      return lstatSync(isAbsolute(path) ? path : this.base + sep + path, NO_THROW);
    } catch {
      return undefined;
    }
  }
}
