import { availableParallelism } from "node:os";
import { needsProcess, startProcess } from "./child-process.js";
import type { ParseRequest, ParseResult, ParseSettings } from "./protocol.js";
import { FILES_PER_WORKER, Queues } from "./queues.js";
import { ParseThread, type Receiver } from "./thread.js";
import { startThread, type ParseWorker } from "./workers.js";

/** With more workers, the one thread that stores the results is the bottleneck, and each worker costs 100 MB. */
const MAX_WORKERS = 4;
/** An agent's next edit usually comes within this time. */
const IDLE_MS = 120_000;

/** Starts workers of one kind, and keeps one of them between jobs. A kept worker never keeps the process alive. */
class WorkerPool {
  #idle: { thread: ParseThread; timer: NodeJS.Timeout } | undefined;

  constructor(private readonly start: () => ParseWorker) {}

  take(): ParseThread {
    const idle = this.#idle;
    this.#idle = undefined;
    clearTimeout(idle?.timer);
    const thread = idle?.thread.isUsable ? idle.thread : new ParseThread(this.start());
    thread.worker.ref();
    return thread;
  }

  release(thread: ParseThread): void {
    if (this.#idle || !thread.isUsable) return thread.end();
    thread.worker.unref();
    const close = () => {
      this.#idle = undefined;
      thread.end();
    };
    this.#idle = { thread, timer: setTimeout(close, IDLE_MS).unref() };
  }
}

// Workers hold nothing of any project, so all the engines of a process share them.
const threads = new WorkerPool(startThread);
const processes = new WorkerPool(startProcess);

/** Starts a worker if none is waiting, so that it gets ready while the caller finds out what to parse. */
export function prepareParser(): void {
  threads.release(threads.take());
}

/** Parses files in workers. Results come in no set order. */
export function parseFiles<Request extends ParseRequest>(
  settings: ParseSettings,
  requests: readonly Request[],
  receive: Receiver<Request>,
): Promise<void> {
  return parseQueues(settings, new Queues(requests), receive);
}

/** Gives nothing for a file that must be left to `parseFiles`. */
export type BlockingParser = (request: ParseRequest) => ParseResult | undefined;

/** Lends a parser to work that learns which files it needs only as it goes, and that cannot await them. */
export async function withBlockingParser<Result>(
  settings: ParseSettings,
  work: (parse: BlockingParser) => Result,
): Promise<Result> {
  const thread = threads.take();
  try {
    await thread.ready();
    return work((request) =>
      needsProcess(request.language) ? undefined : thread.parseNow(request, settings),
    );
  } finally {
    threads.release(thread);
  }
}

/** Like `parseFiles`, for a caller that changes the order as results come in. */
export async function parseQueues<Request extends ParseRequest>(
  settings: ParseSettings,
  queues: Queues<Request>,
  receive: Receiver<Request>,
): Promise<void> {
  async function work(): Promise<void> {
    let held: { pool: WorkerPool; thread: ParseThread } | undefined;
    function letGo(): void {
      // WebAssembly memory never shrinks, and after a large job the resolver needs that memory.
      if (queues.total > FILES_PER_WORKER) held?.thread.end();
      else held?.pool.release(held.thread);
      held = undefined;
    }
    try {
      for (let queue; (queue = queues.next());) {
        const pool = queue.needsProcess ? processes : threads;
        while (queue.size > 0) {
          if (held?.pool !== pool || !held.thread.isUsable) {
            letGo();
            held = { pool, thread: pool.take() };
          }
          await held.thread.drain(queue, receive, settings);
        }
      }
    } catch (error) {
      // Emptying the queues stops the other workers too.
      queues.empty();
      throw error;
    } finally {
      letGo();
    }
  }

  const outcomes = await Promise.allSettled(Array.from({ length: workersFor(queues.total) }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

function workersFor(files: number): number {
  return Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(files / FILES_PER_WORKER));
}
