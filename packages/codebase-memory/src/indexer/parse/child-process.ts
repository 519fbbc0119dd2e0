// Some grammars have one huge function, on which V8's optimising compiler spends a minute (Node 20) or 3 GB
// (Node 24). Only flags can stop it, and they hold for a whole process. The host's are not ours to change, so
// these grammars get a process of their own.
import { fork } from "node:child_process";
import { EventEmitter } from "node:events";
import { fileURLToPath } from "node:url";
import type { Language } from "../../languages/catalog.js";
import type { ParseJob } from "./protocol.js";
import type { ParseWorker } from "./workers.js";

export function needsProcess({ costlyFromNode = Infinity }: Language): boolean {
  return Number.parseInt(process.versions.node) >= costlyFromNode;
}

export function startProcess(): ParseWorker {
  const child = fork(fileURLToPath(new URL("./relay-worker.js", import.meta.url)), {
    execArgv: ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering"],
    // The host's options, such as a loader or a debugger's port, are not meant for this script.
    env: { ...process.env, NODE_OPTIONS: "" },
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const worker = new EventEmitter();
  const fail = (error: unknown) => worker.emit("error", error);

  child.on("message", (message) =>
    message instanceof Error ? fail(message) : worker.emit("message", message),
  );
  child.on("error", fail);
  child.on("close", (code, signal) => worker.emit("exit", signal ?? code));

  return Object.assign(worker, {
    postMessage: (job: ParseJob) => void child.send(job),
    ref() {
      child.ref();
      child.channel?.ref();
    },
    unref() {
      child.unref();
      child.channel?.unref();
    },
    terminate: () => child.kill(),
  });
}
