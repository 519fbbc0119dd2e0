// Loaded before amk. V8's own cap leaves out buffers, SQLite and WebAssembly, so a thread watches the whole process.
const { isMainThread, Worker, workerData } = require("node:worker_threads");

if (isMainThread) {
  const maxBytes = Number(process.env.MEMORY_CAP_MB) * 2 ** 20;
  new Worker(__filename, { workerData: { maxBytes }, env: {}, execArgv: [] }).unref();
} else if (workerData?.maxBytes) {
  setInterval(() => {
    if (process.memoryUsage.rss() > workerData.maxBytes) process.kill(process.pid, "SIGKILL");
  }, 20);
}
