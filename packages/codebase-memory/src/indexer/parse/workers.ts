import type { EventEmitter } from "node:events";
import { Worker } from "node:worker_threads";
import type { ParseJob } from "./protocol.js";

/** It emits a `message` when it is ready and one for each job, or else an `error` or an `exit`. */
export interface ParseWorker extends EventEmitter {
  postMessage(job: ParseJob): void;
  /** Makes the worker keep this process alive, until `unref` is called. */
  ref(): void;
  unref(): void;
  terminate(): unknown;
}

export function startThread(): ParseWorker {
  return new Worker(new URL("./parse-worker.js", import.meta.url), {
    // The host's own flags, such as a loader or `--input-type`, are not meant for this script.
    execArgv: [],
    resourceLimits: { stackSizeMb: 16 },
  });
}
