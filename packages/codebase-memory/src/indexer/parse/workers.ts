import type { EventEmitter } from "node:events";
import { Worker, type MessagePort } from "node:worker_threads";
import { shippedFile } from "@amk/core";
import type { ParseJob } from "./protocol.js";

/** It emits a `message` when it is ready and one for each job, or else an `error` or an `exit`. */
export interface ParseWorker extends EventEmitter {
  postMessage(job: ParseJob, transferred?: MessagePort[]): void;
  /** Makes the worker keep this process alive, until `unref` is called. */
  ref(): void;
  unref(): void;
  terminate(): unknown;
}

export const workerScript = (name: string) =>
  shippedFile("@amk/codebase-memory", import.meta.url, name, "parser_unavailable");

export function startThread(role?: "relayed"): ParseWorker {
  return new Worker(workerScript("parse-worker.js"), {
    // The host's own flags, such as a loader or `--input-type`, are not meant for this script.
    execArgv: [],
    workerData: role,
    // Under a limit of 2 GB, V8 lets garbage pile up to twice the live heap, and not four times.
    resourceLimits: { stackSizeMb: 16, maxOldGenerationSizeMb: 2000 },
  });
}
