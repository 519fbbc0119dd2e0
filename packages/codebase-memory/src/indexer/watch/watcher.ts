// The engine's side of the watcher. Linux queues an event within the system call that makes the change, and one queue
// serves all of a thread's watches. So once a marker's event has come through, so has that of every earlier change.
import { randomUUID } from "node:crypto";
import { closeSync, openSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from "node:worker_threads";
import { workerScript } from "../parse/workers.js";
import { ANSWERED, ASKED, READY, STARTING, STOPPED, type News, type WatchSetUp } from "./protocol.js";

/** After this long, checking every file is the quicker way to an answer. */
const MARKER_TIMEOUT_MS = 50;
const MAX_TIMEOUTS_IN_A_ROW = 5;
/** The kernel's watches are shared by all of the user's programs, so an idle engine gives them back. */
const IDLE_MS = 30 * 60_000;
/** Each takes a thread, and one of the user's 128 event queues. */
const MAX_WATCHERS = 8;
const MAX_TICKET = 2 ** 30;

let running = 0;

export class Watcher {
  #hasStopped = false;
  /** Each path that was asked for, and whether its watch has begun. */
  readonly #paths = new Map<string, boolean>();
  readonly #tickets = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  readonly #port: MessagePort;
  readonly #worker: Worker;
  readonly #idle: NodeJS.Timeout;
  #ticket = READY;
  #timeouts = 0;

  /** `undefined` where the order of events is not guaranteed, or no watcher can be had. */
  static start(root: string): Watcher | undefined {
    if (process.platform !== "linux" || "bun" in process.versions || "deno" in process.versions)
      return undefined;
    if (running >= MAX_WATCHERS) return undefined;
    let marker: number | undefined;
    try {
      // The marker loses its name at once, so that even a killed process leaves nothing behind.
      const path = join(tmpdir(), `amk-marker-${randomUUID()}`);
      marker = openSync(path, "wx", 0o600);
      unlinkSync(path);
      return new Watcher(root, marker);
    } catch {
      if (marker !== undefined) closeSync(marker);
      return undefined;
    }
  }

  private constructor(
    root: string,
    private readonly marker: number,
  ) {
    const { port1, port2: port } = new MessageChannel();
    const setUp: WatchSetUp = { root, marker: `/proc/self/fd/${marker}`, port, tickets: this.#tickets };
    this.#port = port1;
    // A thread has its own queue, which the host program's watches cannot fill, and reads it while the host is busy.
    this.#worker = new Worker(workerScript("watch-worker.js"), {
      workerData: setUp,
      transferList: [port],
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
    this.#worker.on("error", () => this.stop()).on("exit", () => this.stop());
    this.#worker.unref();
    this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    running++;
  }

  get hasStopped(): boolean {
    return this.#hasStopped;
  }

  get size(): number {
    return this.#paths.size;
  }

  /** Whether `changes` will report the next change of a path. */
  covers(path: string): boolean {
    return this.#paths.get(path) === true;
  }

  /** Asks for watches, which begin later. Some paths never get one, such as those on a network file system. */
  add(paths: Iterable<string>): void {
    const added = [...paths].filter((path) => !this.#paths.has(path));
    for (const path of added) this.#paths.set(path, false);
    if (added.length > 0) this.#port.postMessage(added);
  }

  /** Lets `add` ask again for a path that got no watch. A link may since have become a file. */
  reconsider(path: string): void {
    if (!this.covers(path)) this.#paths.delete(path);
  }

  /** The covered paths that have changed, up to this moment. `undefined` if that cannot be known. */
  changes(): string[] | undefined {
    if (this.#hasStopped || !this.#passMarker()) return undefined;
    this.#idle.refresh();
    const changed: string[] = [];
    for (let received; (received = receiveMessageOnPort(this.#port));) {
      const { kind, paths }: News = received.message;
      for (const path of paths) {
        if (kind === "watched") this.#paths.set(path, true);
        else if (this.#paths.delete(path)) changed.push(path);
      }
    }
    return changed;
  }

  stop(): void {
    if (this.#hasStopped) return;
    this.#hasStopped = true;
    running--;
    clearTimeout(this.#idle);
    this.#paths.clear();
    this.#port.close();
    closeSync(this.marker);
    void this.#worker.terminate();
  }

  #passMarker(): boolean {
    const tickets = this.#tickets;
    let answered = Atomics.load(tickets, ANSWERED);
    if (answered === STARTING) return false;

    const ticket = (this.#ticket = (this.#ticket % MAX_TICKET) + 2);
    Atomics.store(tickets, ASKED, ticket);
    if (!this.#writeMarker()) answered = STOPPED;
    while (answered !== ticket && answered !== STOPPED) {
      if (Atomics.wait(tickets, ANSWERED, answered, MARKER_TIMEOUT_MS) === "timed-out") break;
      answered = Atomics.load(tickets, ANSWERED);
    }

    this.#timeouts = answered === ticket ? 0 : this.#timeouts + 1;
    if (answered === STOPPED || this.#timeouts >= MAX_TIMEOUTS_IN_A_ROW) this.stop();
    return answered === ticket;
  }

  #writeMarker(): boolean {
    try {
      return writeSync(this.marker, ".", 0) > 0;
    } catch {
      return false;
    }
  }
}
