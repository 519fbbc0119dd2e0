// The process that child-process.ts starts. It parses in a thread, since only a thread's stack can be made
// deep enough on every platform.
import type { ParseJob } from "./protocol.js";
import { startThread } from "./workers.js";

const thread = startThread("relayed");
const report = (message: unknown) => process.send?.(message);
thread.on("message", report);
thread.on("error", report);
process.on("message", (job: ParseJob) => thread.postMessage(job));
process.on("disconnect", () => process.exit());
