import { needsProcess } from "./child-process.js";
import type { ParseRequest } from "./protocol.js";

/** A worker takes about as long to start, or to get ready for a language, as this many files take to parse. */
export const FILES_PER_WORKER = 30;

export class Queue<Request> {
  workers = 0;
  readonly #waiting = new Set<Request>();
  /** The next one is at the end. A request that was moved there also keeps its old place, where it is passed over. */
  readonly #order: Request[] = [];

  constructor(readonly needsProcess: boolean) {}

  get size(): number {
    return this.#waiting.size;
  }

  take(): Request | undefined {
    let request = this.#order.pop();
    while (request && !this.#waiting.delete(request)) request = this.#order.pop();
    return request;
  }

  putFirst(request: Request): void {
    this.#waiting.add(request);
    this.#order.push(request);
  }

  /** Does nothing if the request has been taken. */
  moveFirst(request: Request): void {
    if (this.#waiting.has(request)) this.#order.push(request);
  }

  empty(): void {
    this.#waiting.clear();
  }
}

/** One queue for each family. Each worker loads and optimises a family's readers for itself, so few should share one. */
export class Queues<Request extends ParseRequest> {
  readonly total: number;
  readonly #byKind = new Map<string, Queue<Request>>();

  constructor(requests: readonly Request[]) {
    this.total = requests.length;
    for (const request of requests.toReversed()) this.#queueOf(request).putFirst(request);
  }

  /** A queue that has no worker yet, or else one that is long enough to share. Its taker must empty it. */
  next(): Queue<Request> | undefined {
    const share = ({ size, workers }: Queue<Request>) => size / (workers + 1);
    const [queue] = [...this.#byKind.values()]
      .filter(({ size, workers }) => size > workers * FILES_PER_WORKER)
      .sort(
        (a, b) =>
          Math.sign(a.workers) - Math.sign(b.workers) ||
          Number(b.needsProcess) - Number(a.needsProcess) ||
          share(b) - share(a),
      );
    if (queue) queue.workers++;
    return queue;
  }

  hurry(requests: readonly Request[]): void {
    for (const request of requests) this.#queueOf(request).moveFirst(request);
  }

  empty(): void {
    for (const queue of this.#byKind.values()) queue.empty();
  }

  #queueOf({ language }: Request): Queue<Request> {
    const isCostly = needsProcess(language);
    const kind = `${language.family} ${isCostly}`;
    let queue = this.#byKind.get(kind);
    if (!queue) this.#byKind.set(kind, (queue = new Queue(isCostly)));
    return queue;
  }
}
