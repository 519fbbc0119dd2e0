import type { EventEmitter } from "node:events";
import { Worker } from "node:worker_threads";
import type { ParseRequest, ParseSettings } from "./protocol.js";

/** It emits a `message` when it is ready and one for each request, or else an `error`. */
export interface ParseWorker extends EventEmitter {
  postMessage(request: ParseRequest): void;
  terminate(): Promise<unknown>;
}

export function startThread(settings: ParseSettings): ParseWorker {
  return new Worker(new URL("./parse-worker.js", import.meta.url), {
    workerData: settings,
    // The host's own flags, such as a loader or `--input-type`, are not meant for this script.
    execArgv: [],
    resourceLimits: { stackSizeMb: 16 },
  });
}
