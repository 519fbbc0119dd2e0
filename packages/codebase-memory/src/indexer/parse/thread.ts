import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import { AmkError, messageOf } from "@amk/core";
import { skip, type SkippedFile } from "../../facts/parsed-file.js";
import { jobFor } from "./protocol.js";
import type { ParseRequest, ParserUnavailable, ParseResult, ParseSettings } from "./protocol.js";
import type { Queue } from "./queues.js";
import type { ParseWorker } from "./workers.js";

/** Requests sent ahead, so that a worker never waits while results are being stored. */
const LOOKAHEAD = 8;
/** The parser's own budget stops nearly everything sooner; this is for a loop that it cannot see. */
const STALL_SECONDS = 20;
/** A caller that blocks cannot hear that its worker has died, so it gives up early. */
const BLOCKING_MS = 3000;

/** A worker can also die of an earlier file or of a signal, so a file is blamed only for its second failure. */
const failedOnce = new WeakSet<ParseRequest>();

export type Receiver<Request> = (request: Request, result: ParseResult) => void;

/** One worker. It starts when it is made, and serves one queue at a time. */
export class ParseThread {
  /** False once the worker has failed or ended, or while it still owes answers to an earlier queue. */
  isUsable = true;
  /** Settles with the reason why the worker could not start, if it could not. */
  readonly #started: Promise<unknown>;
  #onError: ((error: unknown) => void) | undefined;

  constructor(readonly worker: ParseWorker) {
    this.#started = new Promise((resolve) => {
      worker.once("message", () => resolve(undefined));
      const fail = (error: unknown) => {
        this.isUsable = false;
        resolve(error);
        this.#onError?.(error);
      };
      worker.on("error", fail);
      worker.on("exit", (status) => fail(new Error(`it ended with ${status}`)));
    });
  }

  async ready(): Promise<void> {
    const startFailure = await this.#started;
    if (startFailure) throw cannotStart(startFailure);
  }

  /**
   * Blocks until a thread that is ready has parsed one file. After any failure it gives nothing and ends the worker,
   * because only `drain` can tell whether the file was to blame.
   */
  parseNow(request: ParseRequest, settings: ParseSettings): ParseResult | undefined {
    if (!this.isUsable) return undefined;
    const { port1, port2: port } = new MessageChannel();
    const signal = new Int32Array(new SharedArrayBuffer(4));
    this.worker.postMessage({ ...jobFor(request, settings), reply: { port, signal } }, [port]);
    Atomics.wait(signal, 0, 0, BLOCKING_MS);
    const result: ParseResult | ParserUnavailable | undefined = receiveMessageOnPort(port1)?.message;
    port1.close();
    if (result && result.outcome !== "unavailable") return result;
    this.end();
    return undefined;
  }

  /** Takes requests from `queue` until it is empty, or until a file brings the worker down. */
  async drain<Request extends ParseRequest>(
    queue: Queue<Request>,
    receive: Receiver<Request>,
    settings: ParseSettings,
  ): Promise<void> {
    await this.ready();
    const { worker } = this;
    const sent: Request[] = [];
    let watchdog: NodeJS.Timeout | undefined;

    const ended = new Promise<SkippedFile | undefined>((resolve, reject) => {
      const stopListening = () => {
        worker.removeAllListeners("message");
        this.#onError = undefined;
        this.isUsable &&= sent.length === 0;
      };
      const end = (failure?: SkippedFile) => {
        stopListening();
        resolve(failure);
      };
      const send = () => {
        while (sent.length < LOOKAHEAD) {
          const request = queue.take();
          if (!request) break;
          sent.push(request);
          worker.postMessage(jobFor(request, settings));
        }
      };

      // Ticks are counted in place of time. While this process is busy or suspended, answers cannot be received,
      // and one long timer would then fire before them.
      let silentTicks = 0;
      watchdog = setInterval(() => {
        if (++silentTicks >= STALL_SECONDS) end(skip("too-slow", "stalled the parser"));
      }, 1000);
      this.#onError = (error) => end(skip("parser-failed", `made the parser fail (${messageOf(error)})`));
      worker.on("message", (result: ParseResult | ParserUnavailable) => {
        const request = sent.shift();
        send();
        try {
          if (result.outcome === "unavailable") {
            // A worker remembers an import that failed, so it would fail again after the install is mended.
            this.isUsable = false;
            throw cannotStart(result.cause);
          }
          if (request) receive(request, result);
          silentTicks = 0;
          if (sent.length === 0) end();
        } catch (error) {
          stopListening();
          reject(error);
        }
      });
      send();
      if (sent.length === 0) end();
    });

    const failure = await ended.finally(() => clearInterval(watchdog));
    const culprit = sent.shift();
    for (const request of sent.reverse()) queue.putFirst(request);
    if (!failure || !culprit) return;
    if (failure.reason === "too-slow" || failedOnce.has(culprit)) return receive(culprit, failure);
    failedOnce.add(culprit);
    queue.putFirst(culprit);
  }

  end(): void {
    this.isUsable = false;
    this.worker.terminate();
  }
}

function cannotStart(cause: unknown): AmkError {
  return new AmkError("parser_unavailable", `The parser could not start: ${messageOf(cause)}`, {
    hint: "Reinstall @amk/codebase-memory. If you bundle your program, leave that package out of the bundle.",
    cause,
  });
}
