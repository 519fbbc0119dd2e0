// The process that process-apart.ts starts. It parses in a thread, since only a thread's stack can be made
// deep enough on every platform. Its first message is the settings, and the rest are requests.
import type { ParseRequest, ParseSettings } from "./protocol.js";
import { startThread } from "./workers.js";

process.once("message", (settings: ParseSettings) => {
  const thread = startThread(settings);
  const report = (message: unknown) => process.send?.(message);
  thread.on("message", report);
  thread.on("error", report);
  process.on("message", (request: ParseRequest) => thread.postMessage(request));
});
process.on("disconnect", () => process.exit());
