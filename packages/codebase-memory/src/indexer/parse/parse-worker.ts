import { parentPort, workerData } from "node:worker_threads";
import { SourceParser } from "../../syntax/parser.js";
import { FileParser } from "./parse-file.js";
import type { ParseRequest, ParseSettings } from "./protocol.js";

const settings: ParseSettings = workerData;
const parser = new FileParser(
  await SourceParser.create(new URL("./assets/grammars/", import.meta.url)),
  settings,
);

// Answers keep the order of the requests. A failure ends the thread, and the pool starts another.
let previous = Promise.resolve();
parentPort?.on("message", (request: ParseRequest) => {
  previous = previous.then(async () => parentPort?.postMessage(await parser.parse(request)));
});
parentPort?.postMessage("ready");
