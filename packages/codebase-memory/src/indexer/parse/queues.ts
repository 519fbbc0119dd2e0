import { needsProcess } from "./child-process.js";
import type { ParseRequest } from "./protocol.js";

/** A worker takes about as long to start, or to get ready for a language, as this many files take to parse. */
export const FILES_PER_WORKER = 30;

export interface Queue<Request> {
  /** The next one is at the end. */
  requests: Request[];
  needsProcess: boolean;
  workers: number;
}

/** One queue for each family. Each worker loads and optimises a family's readers for itself, so few should share one. */
export class Queues<Request extends ParseRequest> {
  readonly #all: Queue<Request>[];

  constructor(requests: readonly Request[]) {
    const byFamily = new Map<string, Queue<Request>>();
    for (const request of requests.toReversed()) {
      const isCostly = needsProcess(request.language);
      const key = `${request.language.family} ${isCostly}`;
      const queue = byFamily.get(key) ?? { requests: [], needsProcess: isCostly, workers: 0 };
      queue.requests.push(request);
      byFamily.set(key, queue);
    }
    this.#all = [...byFamily.values()];
  }

  /** A queue that has no worker yet, or else one that is long enough to share. Its taker must empty it. */
  next(): Queue<Request> | undefined {
    const share = ({ requests, workers }: Queue<Request>) => requests.length / (workers + 1);
    const [queue] = this.#all
      .filter(({ requests, workers }) => requests.length > workers * FILES_PER_WORKER)
      .sort(
        (a, b) =>
          Math.sign(a.workers) - Math.sign(b.workers) ||
          Number(b.needsProcess) - Number(a.needsProcess) ||
          share(b) - share(a),
      );
    if (queue) queue.workers++;
    return queue;
  }

  empty(): void {
    for (const { requests } of this.#all) requests.length = 0;
  }
}
