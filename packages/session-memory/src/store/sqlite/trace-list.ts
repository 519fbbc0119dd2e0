import { closeSync, constants, existsSync, fstatSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { FRAME_HEADER_LENGTH, LOG_HEADER_LENGTH, readFrame, readLogHeader, tracesIn } from "./pages.js";

export const TRACES_SUFFIX = "-traces";
export const LIST_FLAGS = constants.O_RDWR | constants.O_APPEND | (constants.O_NOFOLLOW ?? 0);

/** After so many writes without a scrub, reading the whole store once costs less than keeping the list. */
const MAX_LIST_BYTES = 1_000_000;

/**
 * A file beside a store, with a line for each page that has had traces since the last scrub. The first scrub reads
 * the whole store and starts the list. Until then, no write pays for it.
 */
export class TraceList {
  readonly path: string;
  readonly #log: string;
  /** How far the log has been looked through. */
  #seen = { salt: 0n, offset: 0 };

  constructor(store: string) {
    this.path = store + TRACES_SUFFIX;
    this.#log = `${store}-wal`;
  }

  get isKept(): boolean {
    return existsSync(this.path);
  }

  /** Call it while the log cannot be emptied. It never fails: a list that may have a gap is deleted. */
  addFromLog(): void {
    try {
      const pages = this.pagesInLog();
      if (pages.length === 0) return;
      const size = withFile(this.path, LIST_FLAGS, (list) => {
        writeSync(list, `${pages.join("\n")}\n`);
        return fstatSync(list).size;
      });
      if (size > MAX_LIST_BYTES) this.discard();
    } catch {
      this.discard();
    }
  }

  /** The pages with traces in what the log has gained since the last call. */
  pagesInLog(): number[] {
    // SQLite has no locks on the log, which closing a descriptor would drop.
    return withFile(this.#log, constants.O_RDONLY, (log) => {
      const header = Buffer.alloc(LOG_HEADER_LENGTH);
      if (readSync(log, header, 0, header.length, 0) < header.length) return [];
      const { pageSize, salt } = readLogHeader(header);
      if (salt !== this.#seen.salt) this.#seen = { salt, offset: LOG_HEADER_LENGTH };

      const pages = new Set<number>();
      const bytes = Buffer.alloc(FRAME_HEADER_LENGTH + pageSize);
      for (let at = this.#seen.offset; readSync(log, bytes, 0, bytes.length, at) === bytes.length;) {
        const frame = readFrame(bytes);
        if (frame.salt !== salt) break;
        if (tracesIn(frame.page)) pages.add(frame.number);
        at += bytes.length;
        // The frames of an unfinished transaction may yet be overwritten.
        if (frame.endsCommit) this.#seen.offset = at;
      }
      return [...pages];
    });
  }

  discard(): void {
    try {
      rmSync(this.path, { force: true });
    } catch {
      // Whoever cannot delete it cannot write to the store either.
    }
  }
}

function withFile<Result>(path: string, flags: number, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(path, flags);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
