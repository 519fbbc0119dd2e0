import {
  closeSync,
  constants,
  fstatSync,
  fsync,
  ftruncateSync,
  openSync,
  read,
  readSync,
  statSync,
  writeSync,
} from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { openDatabase, whileBusy, type Database as Native } from "@amk/core/sqlite";
import { elapsedMs, pace } from "../../pace.js";
import { inBatches } from "../database.js";
import { descriptorOf } from "./descriptors.js";
import { MAX_PAGES, tracesIn } from "./pages.js";
import { LIST_FLAGS, TraceList } from "./trace-list.js";

/** Runs `work` on the store's own connection, between its transactions. */
export type WithConnection = <Result>(work: (native: Native) => Result) => Promise<Result>;

/** The keys of the first and the last erasure whose traces remain. */
export interface Pending {
  first: number;
  last: number;
}

export function pendingIn(native: Native): Pending | undefined {
  const select = "SELECT min(key) AS first, max(key) AS last FROM pending_scrubs HAVING count(*) > 0";
  return native.query<Pending>(select).get();
}

const pragma = (native: Native, name: string) =>
  Object.values(native.query<Record<string, number | string>>(`PRAGMA ${name}`).get() ?? {})[0];

/** The size of a store's pages, if they are laid out as `wipe` expects. */
export function wipeablePageSize(native: Native): number | undefined {
  const isOrdinary =
    pragma(native, "journal_mode") === "wal" &&
    pragma(native, "auto_vacuum") === 0 &&
    Number(pragma(native, "page_count")) < MAX_PAGES;
  return isOrdinary ? Number(pragma(native, "page_size")) : undefined;
}

const inodeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.ino;

/** How long other writers are held back at a time, while readers finish with the log. */
const DRAIN_MS = 100;
/** After a scan, so many pages are wiped at a time, and then other writers get this long to take the lock. */
const PAGES_AT_ONCE = 1_000;
const WRITERS_TURN_MS = 16;
const SCAN_BYTES = 1 << 20;
/** On Windows, SQLite's locks keep anyone from reading the page at this offset, which holds nothing. */
const LOCK_OFFSET = 2 ** 30;

/** The path now names another file than the one whose writers are being kept out. */
class Replaced extends Error {}

/**
 * Zeroes the unused middle of each page that has traces, and empties the log. No reader of the file looks at those
 * bytes, and they are written only while nobody else can write to it, so it is valid at every moment.
 */
export class Wipe {
  readonly #path: string;
  readonly #inode: number | undefined;
  readonly #pageSize: number;
  readonly #withConnection: WithConnection;
  readonly #traces: TraceList;
  /** Pages with traces that the list does not name. */
  readonly #found = new Set<number>();
  /** The list, while it and `#found` are known to name every page with traces. */
  #list: number | undefined;

  constructor(path: string, pageSize: number, withConnection: WithConnection) {
    this.#path = path;
    this.#inode = inodeOf(path);
    this.#pageSize = pageSize;
    this.#withConnection = withConnection;
    this.#traces = new TraceList(path);
  }

  /** Returns the key of the last erasure that has left the files, or `undefined` if other processes prevented that. */
  async run(waitMs: number, { isThorough }: { isThorough: boolean }): Promise<number | undefined> {
    const holder = await whileBusy(waitMs, () =>
      openDatabase(this.#path, { busyTimeoutMs: 0, mustExist: true }),
    );
    /** Keeps other writers out. The connection that holds the lock cannot also move the log into the file. */
    const holding = async <Result>(work: () => Promise<Result>) => {
      await whileBusy(waitMs, () => holder.exec("BEGIN IMMEDIATE"));
      try {
        return await work();
      } finally {
        holder.rollBack();
      }
    };
    try {
      if (isThorough) this.#traces.discard();
      let deadline: number | undefined;
      for (let round = 0; deadline === undefined || elapsedMs() < deadline; round++) {
        if (!this.#hasList && !(await holding(() => this.#openList()))) await this.#scan();
        for (const pages of this.#found.size > PAGES_AT_ONCE
          ? inBatches([...this.#found], PAGES_AT_ONCE)
          : []) {
          await holding(async () => (await this.#drainLog()) && this.#wipe(pages));
          await sleep(WRITERS_TURN_MS);
        }
        deadline ??= elapsedMs() + waitMs;
        const last = await holding(() => this.#wipeListed(round));
        if (last !== undefined && (await this.#withConnection((native) => this.#emptyLog(native))))
          return last;
        // After a reader that would not finish, the writers who were held back get their turn.
        if (last === undefined) await sleep(DRAIN_MS);
      }
      return undefined;
    } catch (error) {
      if (error instanceof Replaced) return undefined;
      throw error;
    } finally {
      if (this.#list !== undefined) closeSync(this.#list);
      holder.close();
    }
  }

  /** Take it anew after each `await`: once the store is replaced, the number may be closed and given to any file. */
  get #file(): number {
    if (inodeOf(this.#path) !== this.#inode) throw new Replaced();
    const file = descriptorOf(this.#path);
    if (fstatSync(file).ino !== this.#inode) throw new Replaced();
    return file;
  }

  get #hasList(): boolean {
    return this.#list !== undefined && fstatSync(this.#list).nlink > 0;
  }

  /** Returns whether the list goes back to this very store's last scrub. From now on, every write adds to it. */
  async #openList(): Promise<boolean> {
    const earlier = this.#list;
    this.#list = openSync(this.#traces.path, LIST_FLAGS | constants.O_CREAT, 0o600);
    if (earlier !== undefined) closeSync(earlier);
    for (const page of this.#traces.pagesInLog()) this.#found.add(page);
    const pending = await this.#withConnection(pendingIn);
    // Without one, another process has just done the work.
    if (!pending) return true;
    const { heading } = this.#readList();
    const key = Number(heading?.split(" ").at(-1));
    return heading === this.#headingFor(key) && key >= pending.first - 1 && key <= pending.last;
  }

  #headingFor(key: number): string {
    return `# file ${this.#inode} since scrub ${key}`;
  }

  #readList(): { heading: string | undefined; pages: number[] } {
    const list = this.#list ?? -1;
    const bytes = Buffer.alloc(fstatSync(list).size);
    readSync(list, bytes, 0, bytes.length, 0);
    const lines = bytes.toString().split("\n");
    return { heading: lines[0], pages: lines.filter((line) => /^[1-9]\d{0,8}$/.test(line)).map(Number) };
  }

  /** Needs no lock: a page that changes meanwhile is listed by whoever changes it. */
  async #scan(): Promise<void> {
    const size = this.#pageSize;
    const bytes = Buffer.alloc(SCAN_BYTES);
    for (let start = 0; ; start += SCAN_BYTES) {
      const skipped = start === LOCK_OFFSET ? size : 0;
      const { bytesRead } = await promisify(read)(
        this.#file,
        bytes,
        skipped,
        SCAN_BYTES - skipped,
        start + skipped,
      );
      if (bytesRead === 0) return;
      for (let at = skipped; at + size <= skipped + bytesRead; at += size)
        if (tracesIn(bytes.subarray(at, at + size))) this.#found.add((start + at) / size + 1);
    }
  }

  async #wipeListed(round: number): Promise<number | undefined> {
    if (!(await this.#drainLog()) || !this.#hasList) return undefined;
    const last = (await this.#withConnection(pendingIn))?.last;
    if (last === undefined) return 0;

    await this.#wipe(new Set([...this.#found, ...this.#readList().pages]));
    ftruncateSync(this.#list ?? -1);
    writeSync(this.#list ?? -1, `${this.#headingFor(last)}\n`);
    // The last round failed because someone was still reading the log, and such readers can only get fewer now.
    if (round > 0) await sleep(Math.min(2 ** round, DRAIN_MS));
    return last;
  }

  /** Call it holding the lock, with the whole log in the file. */
  async #wipe(pages: Iterable<number>): Promise<void> {
    const page = Buffer.alloc(this.#pageSize);
    let [file, isChanged] = [this.#file, false];
    for (const number of pages) {
      const pause = pace();
      if (pause) {
        await pause;
        file = this.#file;
      }
      const offset = (number - 1) * page.length;
      const traces = readSync(file, page, 0, page.length, offset) === page.length && tracesIn(page);
      this.#found.delete(number);
      if (!traces) continue;
      const { start, end } = traces;
      writeSync(file, page.fill(0, start, end), start, end - start, offset + start);
      isChanged = true;
    }
    if (isChanged) await promisify(fsync)(file);
  }

  /** Moves the whole log into the file, as soon as no reader needs the file as it was. */
  async #drainLog(): Promise<boolean> {
    for (const deadline = elapsedMs() + DRAIN_MS; elapsedMs() < deadline; await sleep(1)) {
      const result = await this.#withConnection((native) =>
        native
          .query<{ busy: number; log: number; checkpointed: number }>("PRAGMA wal_checkpoint(PASSIVE)")
          .get(),
      );
      if (result && !result.busy && result.log === result.checkpointed) return true;
    }
    return false;
  }

  /**
   * Emptying the log makes other connections drop the pages that they have cached with the traces in. One that wrote
   * such a page back first has listed it.
   */
  #emptyLog(native: Native): boolean {
    native.exec("PRAGMA shrink_memory");
    return native.tryCheckpoint() && this.#hasList && this.#readList().pages.length === 0;
  }
}
