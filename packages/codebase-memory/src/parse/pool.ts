import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { AmkError, messageOf } from "@amk/core";
import type { ParseRequest, ParseResult, ParseSettings, SkippedFile } from "./protocol.js";

/** Past this, the one thread that stores the results is the bottleneck, and each worker costs 100 MB. */
const MAX_WORKERS = 4;
/** A worker takes about as long to start as this many files take to parse. */
const FILES_PER_WORKER = 30;
/** Requests sent ahead, so that a worker never waits while results are being stored. */
const LOOKAHEAD = 8;
/** The parser's own budget stops nearly everything sooner; this is for a loop that it cannot see. */
const STALL_MS = 20_000;

type Receiver<Request> = (request: Request, result: ParseResult) => void;

/** Parses files in worker threads, which are gone when it settles. Results come in no set order. */
export async function parseInWorkers<Request extends ParseRequest>(
  requests: readonly Request[],
  settings: ParseSettings,
  receive: Receiver<Request>,
): Promise<void> {
  const queue = requests.toReversed();
  const count = Math.min(availableParallelism(), MAX_WORKERS, Math.ceil(requests.length / FILES_PER_WORKER));

  async function work(): Promise<void> {
    try {
      while (queue.length > 0) await runWorker(queue, settings, receive);
    } finally {
      // After a failure, the others stop too.
      queue.length = 0;
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: count }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
}

/** Runs one worker until the queue is empty, or until a file brings the worker down. */
async function runWorker<Request extends ParseRequest>(
  queue: Request[],
  settings: ParseSettings,
  receive: Receiver<Request>,
): Promise<void> {
  const worker = new Worker(new URL("./parse-worker.js", import.meta.url), {
    workerData: settings,
    // The host's own flags, such as a loader or `--input-type`, are not meant for this script.
    execArgv: [],
    resourceLimits: { stackSizeMb: 16 },
  });
  const sent: Request[] = [];
  let watchdog: NodeJS.Timeout | undefined;
  let hasEnded = false;

  const ended = new Promise<SkippedFile | undefined>((resolve, reject) => {
    const end = (failure?: SkippedFile) => {
      hasEnded = true;
      resolve(failure);
    };
    const send = () => {
      for (const request of queue.splice(Math.max(0, queue.length - (LOOKAHEAD - sent.length))).reverse()) {
        sent.push(request);
        worker.postMessage(request);
      }
      if (sent.length === 0) end();
    };

    worker.on("message", (message: ParseResult | "ready") => {
      if (hasEnded) return;
      watchdog ??= setTimeout(
        () => end({ outcome: "skipped", reason: "too-slow", detail: "stalled the parser" }),
        STALL_MS,
      );
      const request = message === "ready" ? undefined : sent.shift();
      try {
        send();
        if (request && message !== "ready") receive(request, message);
        watchdog.refresh();
      } catch (error) {
        hasEnded = true;
        reject(error);
      }
    });
    worker.on("error", (error) => {
      if (sent.length === 0) reject(cannotStart(error));
      else
        end({
          outcome: "skipped",
          reason: "parser-failed",
          detail: `made the parser fail (${messageOf(error)})`,
        });
    });
  });

  try {
    const failure = await ended;
    const culprit = sent.shift();
    queue.push(...sent.reverse());
    if (failure && culprit) receive(culprit, failure);
  } finally {
    clearTimeout(watchdog);
    await worker.terminate();
  }
}

function cannotStart(cause: unknown): AmkError {
  return new AmkError("parser_unavailable", `The parser could not start: ${messageOf(cause)}`, {
    hint: "Reinstall @amk/codebase-memory. If you bundle it, keep parse-worker.js and assets/ beside the bundle.",
    cause,
  });
}
