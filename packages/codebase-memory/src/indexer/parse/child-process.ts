// Some grammars have one huge function, on which V8's optimising compiler spends a minute (Node 20) or 3 GB
// (Node 24). Only flags can stop it, and they hold for a whole process. The host's are not ours to change, so
// these grammars get a process of their own.
import { fork } from "node:child_process";
import { EventEmitter } from "node:events";
import { isError } from "@amk/core";
import type { Language } from "../../languages/catalog.js";
import type { ParseJob } from "./protocol.js";
import { workerScript, type ParseWorker } from "./workers.js";

/** Under Yarn's Plug'n'Play, no package can be found without these options. */
const YARN_LOADER = /--(?:require|experimental-loader)[ =](?:"[^"]*\.pnp\.[^"]*"|\S*\.pnp\.\S*)/g;

export function needsProcess({ costlyFromNode = Infinity }: Language): boolean {
  return Number.parseInt(process.versions.node) >= costlyFromNode;
}

export function startProcess(): ParseWorker {
  const child = fork(workerScript("relay-worker.js"), {
    execArgv: ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
    // The host's other options, such as a loader or a debugger's port, are not meant for this script.
    env: { ...process.env, NODE_OPTIONS: process.env.NODE_OPTIONS?.match(YARN_LOADER)?.join(" ") ?? "" },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const worker = new EventEmitter();
  const fail = (error: unknown) => worker.emit("error", error);

  child.on("message", (message) => (isError(message) ? fail(message) : worker.emit("message", message)));
  child.on("error", fail);
  child.on("close", (code, signal) => worker.emit("exit", signal ?? code));

  return Object.assign(worker, {
    postMessage: (job: ParseJob) => void child.send(job),
    ref() {
      child.ref();
      // Bun has a channel, but not these methods.
      child.channel?.ref?.();
    },
    unref() {
      child.unref();
      child.channel?.unref?.();
    },
    terminate: () => child.kill(),
  });
}
