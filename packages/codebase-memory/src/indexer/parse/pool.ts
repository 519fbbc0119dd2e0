import { availableParallelism } from "node:os";
import type { ParseRequest, ParseSettings } from "./protocol.js";
import { ParseThread, type Receiver } from "./thread.js";
import { needsProcess, startProcess } from "./process-apart.js";
import { startThread } from "./workers.js";

/** Past this, the one thread that stores the results is the bottleneck, and each worker costs 100 MB. */
const MAX_WORKERS = 4;
/** A worker takes about as long to start as this many files take to parse. */
const FILES_PER_WORKER = 30;

/** Runs `work` with a pool whose threads are all gone when it settles. */
export async function withParsers<Result>(
  settings: ParseSettings,
  work: (pool: ParserPool) => Promise<Result>,
): Promise<Result> {
  const pool = new ParserPool(settings);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

export type { ParserPool };

/** Parses files in worker threads. */
class ParserPool {
  /** Started at once, so that it gets ready while the caller finds out what to parse. */
  #spare: ParseThread | undefined;
  readonly #ending: Promise<void>[] = [];

  constructor(private readonly settings: ParseSettings) {
    this.#spare = new ParseThread(startThread(settings));
  }

  /** Results come in no set order. */
  async parse<Request extends ParseRequest>(
    requests: readonly Request[],
    receive: Receiver<Request>,
  ): Promise<void> {
    const queue: Request[] = [];
    const apart: Request[] = [];
    for (const request of requests.toReversed())
      (needsProcess(request.language) ? apart : queue).push(request);

    const processes = workersFor(apart);
    const outcomes = await Promise.allSettled(
      Array.from({ length: workersFor(requests) }, async (_, position) => {
        try {
          if (position < processes)
            await this.#work(apart, receive, () => new ParseThread(startProcess(this.settings)));
          await this.#work(queue, receive, () => this.#takeThread());
        } catch (error) {
          // The others stop too.
          queue.length = apart.length = 0;
          throw error;
        }
      }),
    );
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#ending, this.#spare?.end()]);
  }

  #takeThread(): ParseThread {
    const thread = this.#spare ?? new ParseThread(startThread(this.settings));
    this.#spare = undefined;
    return thread;
  }

  async #work<Request extends ParseRequest>(
    queue: Request[],
    receive: Receiver<Request>,
    start: () => ParseThread,
  ): Promise<void> {
    while (queue.length > 0) {
      const thread = start();
      try {
        await thread.drain(queue, receive);
      } finally {
        this.#ending.push(thread.end());
      }
    }
  }
}

function workersFor(requests: readonly ParseRequest[]): number {
  return Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(requests.length / FILES_PER_WORKER));
}
