import { parentPort } from "node:worker_threads";
import { SourceParser } from "../../syntax/parser.js";
import { FileParser } from "./parse-file.js";
import type { ParseJob } from "./protocol.js";

const parsedExtensions = new Set<string>();
let newLanguageListener: ((extension: string) => void) | undefined;

/** The kit keeps this thread's compiled code. The listener runs before the answer, after which the thread may be ended. */
export function onNewLanguage(listener: (extension: string) => void): void {
  newLanguageListener = listener;
}

async function answer(parser: FileParser, job: ParseJob): Promise<void> {
  const result = await parser.parse(job);
  if (result.outcome === "parsed" && !parsedExtensions.has(job.extension)) {
    parsedExtensions.add(job.extension);
    newLanguageListener?.(job.extension);
  }
  if (!job.reply) return parentPort?.postMessage(result);
  const { port, signal } = job.reply;
  port.postMessage(result);
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
}

async function serve(): Promise<void> {
  const parser = new FileParser(await SourceParser.create(new URL("./assets/grammars/", import.meta.url)));
  // Answers keep the order of the requests. A failure ends the thread, and the pool starts another.
  let previous = Promise.resolve();
  parentPort?.on("message", (job: ParseJob) => {
    previous = previous.then(() => answer(parser, job));
  });
  parentPort?.postMessage("ready");
}

void serve();
