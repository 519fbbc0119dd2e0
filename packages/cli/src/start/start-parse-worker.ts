// The kit's parser thread. A command that follows an edit waits for it to start.
import { workerData } from "node:worker_threads";
import { Loader } from "./loader.js";

/** The file that the entry point became. */
declare const FIRST_CHUNK: string;

interface ParseWorker {
  onNewLanguage(listener: (extension: string) => void): void;
}

// A relayed thread runs under other flags, and V8 refuses code that was compiled under those.
const loader = new Loader(workerData === "relayed" ? "parse-relayed" : "parse");
const worker: ParseWorker = loader.require(`./${FIRST_CHUNK}`, __filename);
worker.onNewLanguage((extension) => loader.keep(extension));
