import type { MessagePort } from "node:worker_threads";

export interface WatchSetUp {
  root: string;
  /** A path to the marker file. */
  marker: string;
  /** It brings lists of paths to the worker, and takes `News` back. */
  port: MessagePort;
  /** Shared memory, with the slots `ASKED` and `ANSWERED`. */
  tickets: Int32Array;
}

/** The engine stores a new ticket here, and then writes to the marker. */
export const ASKED = 0;
/** The worker copies the ticket here once it has posted all the changes that came before the marker's event. */
export const ANSWERED = 1;

/** What `ANSWERED` holds before the first ticket, and after the last. Tickets are greater than both. */
export const STARTING = 0;
export const READY = 1;
export const STOPPED = -1;

/** A path that has changed is not reported again until it is asked for again. */
export interface News {
  kind: "watched" | "changed";
  paths: string[];
}
