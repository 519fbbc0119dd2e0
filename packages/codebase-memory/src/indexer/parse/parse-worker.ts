import { parentPort } from "node:worker_threads";
import { SourceParser } from "../../syntax/parser.js";
import { FileParser } from "./parse-file.js";
import type { ParseJob } from "./protocol.js";

const parser = new FileParser(await SourceParser.create(new URL("./assets/grammars/", import.meta.url)));

// Answers keep the order of the requests. A failure ends the thread, and the pool starts another.
let previous = Promise.resolve();
parentPort?.on("message", (job: ParseJob) => {
  previous = previous.then(async () => parentPort?.postMessage(await parser.parse(job)));
});
parentPort?.postMessage("ready");
